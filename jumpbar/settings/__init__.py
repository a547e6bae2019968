"""The settings file: commented TOML, with a default for everything."""

import logging
from pathlib import Path

from msgspec.structs import asdict

from controller.refusal import Refused
from controller.settings import BadSetting, Values
from controller.table.house import House
from hardware.camera.settings import SourceSettings
from jumpbar.formats.toml import TomlFile
from jumpbar.settings.reading import SettingsRead, read_settings
from jumpbar.settings.sections import Sections
from jumpbar.settings.writing import assignment, template

__all__ = ["FILE_NAME", "Settings", "load_settings", "settings_from", "template"]

FILE_NAME = "jumpbar.toml"

log = logging.getLogger(__name__)


class Settings(Sections, frozen=True, kw_only=True):
    """The file's sections, and what follows from them."""

    folder: Path
    """Where the file is; its relative paths start here."""

    data: Path
    photo_cap_bytes: int
    house: House

    @property
    def cameras(self) -> dict[str, SourceSettings]:
        """Those that it has, by their sections."""
        return {key: it for key, it in asdict(self).items() if isinstance(it, SourceSettings)}


def load_settings(path: Path | None) -> Settings:
    """Read and check a settings file; with None, give the defaults. Raises Refused."""
    if path is None:
        return _settings(read_settings({}), Path())
    return settings_from(TomlFile(path), warn=True)


def settings_from(file: TomlFile, *, warn: bool = False) -> Settings:
    read = read_settings(file.values)
    if read.problem:
        raise _complaint(read.problem, read, file)
    if read.slip and warn:
        log.warning("%s", _complaint(read.slip, read, file))
    return _settings(read, file.path.parent)


def _settings(read: SettingsRead, folder: Path) -> Settings:
    table = read.sections.rules.table
    return Settings(
        **asdict(read.sections),
        folder=folder,
        data=folder / table.data,
        photo_cap_bytes=table.photo_store_mb * 2**20,
        house=read.house,
    )


def _complaint(problem: BadSetting, read: SettingsRead, file: TomlFile) -> Refused:
    cures = map(_in_words, problem.cures)
    advice = [f"So would {it}." if at else f"{it} would work." for at, it in enumerate(cures)]
    return file.refusal(read.blamed(problem), " ".join([str(problem), *advice]))


def _in_words(cure: Values) -> str:
    return " and ".join(assignment(key, value) for key, value in cure.items())
