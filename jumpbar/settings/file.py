"""The settings file of a running table, which the screen may change."""

import logging
import threading
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from controller.files.disk import replace_durably
from controller.refusal import Refused, Stale
from controller.table.house import House
from dealer_ui.floor.settings import Draft, Picture
from jumpbar.formats.lines import read_lines
from jumpbar.formats.toml import MAX_BYTES, BadSetting, Source
from jumpbar.formats.toml_edit import with_values
from jumpbar.settings import TEMPLATE, form, logo, settings_from

LOGO = "table.logo"
MAX_LOGOS_OFFERED = 11

log = logging.getLogger(__name__)


def last_good(path: Path) -> Path:
    """Where a copy is kept of the settings that the table last ran on."""
    return path.with_name(f"{path.name}.worked")


class SettingsFile:
    """`sticks` gives the folders of any USB sticks, from which a logo may be taken."""

    def __init__(self, path: Path, sticks: Callable[[], Iterable[Path]] = tuple) -> None:
        self._path = path
        self._sticks = sticks
        self._lock = threading.RLock()

    def draft(self, changes: Mapping[str, object], in_force: House) -> Draft:
        source = Source(self._path, with_values(self._read_checked(), form.as_written(changes)))
        house, problem = None, None
        try:
            house = settings_from(source, self._path.parent).house
            if picture := self._logo_chosen(changes):
                logo.load_logo(picture)
        except Refused as refusal:
            house, problem = None, _in_the_screens_words(refusal)
        pages = form.pages_of(source, house or in_force)
        return Draft(house, problem, pages, [*self._logos()])

    def save(self, changes: Mapping[str, object], record: Callable[[House], object]) -> None:
        """The file goes first: should the power fail, the next start records the change."""
        with self._lock:
            before = self._read_checked()
            after = with_values(before, form.as_written(changes))
            house = settings_from(Source(self._path, after), self._path.parent).house
            if picture := self._logo_chosen(changes):
                self._take_logo(picture)
            if after != before:
                self._store(after)
            try:
                record(house)
            except Refused:
                self._store(before)
                raise
            self.keep_copy()

    def save_host(self, host: str) -> None:
        with self._lock:
            lines = with_values(self._read_checked(), {"screen.host": host})
            settings_from(Source(self._path, lines), self._path.parent)
            self._store(lines)
            self.keep_copy()

    def logo(self, name: str) -> Picture:
        return logo.load_logo(self._path.parent / name)

    def keep_copy(self) -> None:
        try:
            content, copy = self._path.read_bytes(), last_good(self._path)
            if not copy.exists() or copy.read_bytes() != content:
                replace_durably(copy, content, 0o600)
        except OSError as error:
            log.warning("No copy of the settings was kept: %s", error)

    def _read_checked(self) -> list[str]:
        """Someone may have edited the file since the table started."""
        try:
            lines = self._read()
        except OSError as error:
            raise Refused(f"{self._path} cannot be read: {error.strerror}.") from error
        settings_from(Source(self._path, lines), self._path.parent)
        return lines

    def _read(self) -> list[str]:
        return read_lines(self._path, MAX_BYTES)

    def _store(self, lines: list[str]) -> None:
        try:
            path = self._path.resolve()
            newline = "\r\n" if b"\r" in path.read_bytes() else "\n"
            replace_durably(path, newline.join(lines).encode(), path.stat().st_mode & 0o777)
        except OSError as error:
            raise Refused(f"{self._path} cannot be written: {error.strerror}.") from error

    def _logos(self) -> dict[str, Path]:
        folders = [*self._sticks(), self._path.parent]
        found = [each for folder in folders for each in logo.pictures_in(folder)]
        return {each.name: each for each in reversed(found[:MAX_LOGOS_OFFERED])}

    def _logo_chosen(self, changes: Mapping[str, object]) -> Path | None:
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
        super().__init__(path or TEMPLATE)
        self._lines = super()._read()

    def keep_copy(self) -> None:
        pass

    def _read(self) -> list[str]:
        return self._lines

    def _store(self, lines: list[str]) -> None:
        self._lines = lines


def _in_the_screens_words(refusal: Refused) -> str:
    if isinstance(refusal, BadSetting):
        return f"{form.label_of(refusal.key) or refusal.key}: {refusal.cause}"
    return str(refusal)
