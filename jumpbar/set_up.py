"""A table's set-up, as a backup carries it: the settings file, and the files that it names."""

import tempfile
from collections.abc import Mapping
from itertools import count
from pathlib import Path

from controller.files.disk import replace_durably
from controller.refusal import Refused
from controller.settings import Values
from controller.table.changes import changes
from controller.table.house import House
from jumpbar.formats.toml import TomlFile
from jumpbar.settings import FILE_NAME, Settings, settings_from, template
from jumpbar.settings.file import LOGO, SettingsFile


def files_of(config: Path | None) -> dict[str, Path]:
    """The others go by their settings' keys, which any stick can spell. Some may not exist."""
    if config is None or (settings := settings_if_sound(config)) is None:
        return {}
    named = {key: config.parent / name for key, name in _named_files(settings).items()}
    return {FILE_NAME: config} | named


def settings_if_sound(config: Path) -> Settings | None:
    try:
        return _read(config)
    except (Refused, OSError):
        return None


def put_back(config: Path, data: Path, house: House, saved: Mapping[str, bytes]) -> list[str]:
    """Makes `config` run the journal in `data` by these rules. Gives a line on each thing done.

    The other settings come from `saved`, or else stay as they are. No file is lost.
    """
    was = settings_if_sound(config)
    start = saved.get(FILE_NAME) or (config.read_bytes() if was else template().encode())
    folder = config.parent.resolve()
    with tempfile.TemporaryDirectory() as scratch:
        draft = Path(scratch, FILE_NAME)
        draft.write_bytes(start)
        # The rules go first, as they name the logo.
        if _read(draft).house != house:
            SettingsFile(draft).save_house(house)
        paths = _paths_in(folder, data.resolve(), _read(draft), saved)
        SettingsFile(draft).save_values(paths)
        named = _named_files(_read(draft))
        contents = {folder / name: saved[key] for key, name in named.items() if key in saved}
        contents[config] = draft.read_bytes()
    said = [line for path, content in contents.items() for line in _replace(path, content)]
    SettingsFile(config).keep_copy()  # or the trouble page would offer the settings from before
    if was:
        said += [f"As its journal has it, {line}." for line in changes(was.house, house)]
    if FILE_NAME not in saved:
        said.append(f"Only its rules came back, from its journal: check the devices in {config}.")
    return said


def _read(config: Path) -> Settings:
    """Without the warnings that a table gives as it starts."""
    return settings_from(TomlFile(config))


def _named_files(settings: Settings) -> dict[str, str]:
    """The logo, and the rig file of every camera."""
    rigs = {f"{name}.rig": getattr(it, "rig", "") for name, it in settings.cameras.items()}
    return {key: name for key, name in (rigs | {LOGO: settings.house.logo}).items() if name}


def _paths_in(folder: Path, data: Path, settings: Settings, saved: Mapping[str, bytes]) -> Values:
    """The paths that must change in their new folder. A backup never writes outside that."""
    moved = {
        key: f"{key}{Path(name).suffix}"
        for key, name in _named_files(settings).items()
        if key in saved and not (folder / name).resolve().is_relative_to(folder)
    }
    there = data.relative_to(folder) if data.is_relative_to(folder) else data
    return {"table.data": there.as_posix(), **moved}


def _replace(path: Path, content: bytes) -> list[str]:
    said = []
    if path.exists() and (before := path.read_bytes()) != content:
        places = (path.with_name(f"{path.name}.replaced-{number}") for number in count(1))
        aside = next(place for place in places if not place.exists())
        replace_durably(aside, before, 0o600)
        said.append(f"The {path.name} that was there is kept as {aside.name}.")
    path.parent.mkdir(parents=True, exist_ok=True)
    replace_durably(path.resolve(), content, 0o600)
    return said
