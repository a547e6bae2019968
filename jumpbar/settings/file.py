"""The settings file of a running table, which the screen may change."""

import logging
import threading
from collections.abc import Callable, Iterable
from pathlib import Path

from controller.files.disk import replace_durably
from controller.refusal import Refused, Stale
from controller.settings import Values
from controller.table.house import House
from dealer_ui.floor.settings import Draft, Picture
from jumpbar.formats.toml import TomlFile
from jumpbar.settings import FILE_NAME, form, logo, settings_from, template
from jumpbar.settings.reading import read_settings, values_of
from jumpbar.settings.writing import as_written

LOGO = "table.logo"
MAX_LOGOS_OFFERED = 11
MAX_PASSES = 3

log = logging.getLogger(__name__)


def last_good(path: Path) -> Path:
    """Where a copy is kept of the settings that the table last ran on."""
    return path.with_name(f"{path.name}.worked")


def create(path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    replace_durably(path, template().encode(), 0o600)  # it may come to hold the pit's password


class SettingsFile:
    """`sticks` gives the folders of any USB sticks, from which a logo may be taken."""

    def __init__(self, path: Path, sticks: Callable[[], Iterable[Path]] = tuple) -> None:
        self._path = path
        self._sticks = sticks
        self._lock = threading.RLock()

    def draft(self, changes: Values, in_force: House) -> Draft:
        written = self._read().values | form.for_file(changes)
        written = {key: value for key, value in written.items() if value is not None}
        read = read_settings(written)
        problem = f"{form.label_of(read.blamed)}: {read.problem}" if read.problem else None
        try:
            if picture := self._logo_chosen(changes):
                logo.load_logo(picture)
        except Refused as refusal:
            problem = str(refusal)
        house = None if problem else read.house
        pages = form.pages_of(form.for_screen(values_of(house or in_force)), written)
        return Draft(house, problem, pages, [*self._logos()])

    def save(self, changes: Values, record: Callable[[House], object]) -> None:
        """The file goes first: should the power fail, the next start records the change."""
        with self._lock:
            before = self._read()
            after = before.changed(form.for_file(changes))
            house = settings_from(after).house
            if picture := self._logo_chosen(changes):
                self._take_logo(picture)
            if after.lines != before.lines:
                self._store(after)
            try:
                record(house)
            except Refused:
                self._store(before)
                raise
            self.keep_copy()

    def save_values(self, values: Values) -> None:
        """For what is no house rule, such as a device. None takes a key or a section out."""
        with self._lock:
            after = self._read().changed(as_written(values))
            settings_from(after)
            self._store(after)
            self.keep_copy()

    def save_host(self, host: str) -> None:
        self.save_values({"screen.host": host})

    def save_house(self, house: House) -> None:
        """Make the file give these rules, and leave its other settings. It may be a new file."""
        if not self._path.exists():
            create(self._path)
        file, wanted = self._read(), values_of(house)
        # A limit that is left out follows the chips, so one change can call for another.
        for _ in range(MAX_PASSES):
            read = read_settings(file.values)
            now = {
                k: it
                for k, it in values_of(read.house).items()
                if k in read.values or k not in file.values
            }
            differs = {key: it for key, it in wanted.items() if key not in now or now[key] != it}
            file = file.changed(as_written(differs))
        settings_from(file)
        self._store(file)

    def logo(self, name: str) -> Picture:
        return logo.load_logo(self._path.parent / name)

    def keep_copy(self) -> None:
        try:
            content, copy = self._path.read_bytes(), last_good(self._path)
            if not copy.exists() or copy.read_bytes() != content:
                replace_durably(copy, content, 0o600)
        except OSError as error:
            log.warning("No copy of the settings was kept: %s", error)

    def _read(self) -> TomlFile:
        """Someone may have edited the file since the table started."""
        try:
            return TomlFile(self._path)
        except OSError as error:
            raise Refused(f"{self._path} cannot be read: {error.strerror}.") from error

    def _store(self, file: TomlFile) -> None:
        try:
            path = self._path.resolve()
            newline = "\r\n" if b"\r" in path.read_bytes() else "\n"
            replace_durably(path, newline.join(file.lines).encode(), path.stat().st_mode & 0o777)
        except OSError as error:
            raise Refused(f"{self._path} cannot be written: {error.strerror}.") from error

    def _logos(self) -> dict[str, Path]:
        folders = [*self._sticks(), self._path.parent]
        found = [each for folder in folders for each in logo.pictures_in(folder)]
        return {each.name: each for each in reversed(found[:MAX_LOGOS_OFFERED])}

    def _logo_chosen(self, changes: Values) -> Path | None:
        """The screen may only choose among those that it was offered."""
        if not (name := changes.get(LOGO)):
            return None
        if (path := self._logos().get(str(name))) is None:
            raise Stale(f"The picture {str(name)[:40]} is no longer there: choose the logo again.")
        return path

    def _take_logo(self, picture: Path) -> None:
        logo.load_logo(picture)
        try:
            if picture.parent != self._path.parent:
                replace_durably(self._path.with_name(picture.name), picture.read_bytes())
        except OSError as error:
            raise Refused(f"{picture.name} cannot be copied: {error.strerror}.") from error


class ScratchSettings(SettingsFile):
    """The demo's: changes last until it stops, and the file that it was given is left alone."""

    def __init__(self, path: Path | None) -> None:
        super().__init__(path or Path(FILE_NAME))
        self._file = TomlFile(self._path, None if path else template().split("\n"))

    def keep_copy(self) -> None:
        pass

    def _read(self) -> TomlFile:
        return self._file

    def _store(self, file: TomlFile) -> None:
        self._file = file
