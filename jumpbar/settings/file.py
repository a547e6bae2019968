"""The settings file of a running table, which the screen may change."""

import logging
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from controller.files.disk import replace_durably, sync
from controller.files.text import assumed
from controller.records.history import state_in
from controller.refusal import Refused, Stale
from controller.settings import Values
from controller.table.house import House
from dealer_ui.floor.settings import Draft, DraftProblem, Picture
from jumpbar.formats.toml import TomlFile
from jumpbar.settings import FILE_NAME, Settings, form, logo, settings_from, template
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
        self.path = path
        self._sticks = sticks
        self._lock = threading.RLock()

    def draft(self, changes: Values) -> Draft:
        file = self._read()
        draft = form.draft_of(file.values, changes)._replace(logos=[*self._logos()])
        if file.code_page:
            advice = "If a name looks wrong, key it again."
            draft = draft._replace(notice=f"{assumed(file.code_page, 'The file')} {advice}")
        try:
            if picture := self._logo_chosen(changes):
                logo.load_logo(picture)
        except Refused as refusal:
            return draft._replace(problem=DraftProblem(str(refusal), LOGO, [{LOGO: ""}]))
        return draft

    def save(self, changes: Values, record: Callable[[House], object]) -> None:
        with self._lock:
            before = self._read()
            after = before.changed(form.for_file(changes))
            house, problem, *_ = form.draft_of(after.values, {})
            if problem:
                raise Refused(problem.words)
            if picture := self._logo_chosen(changes):
                self._take_logo(picture)
            with self._saving(before, after):
                record(house)
            self.keep_copy()

    def finish_saving(self) -> None:
        """After a power cut in mid change, the journal says whether that change was signed."""
        waiting = self._waiting()
        if not waiting.exists():
            return
        try:
            signed = settings_from(TomlFile(self.path, TomlFile(waiting).lines))
            in_force = state_in(signed.data).house
        except Refused as refusal:  # the table's own start says what is wrong with its journal
            log.warning("%s is left as it is: %s", waiting, refusal)
            return
        if signed.house == in_force:
            self._set_aside()  # it may have been edited since
            waiting.replace(self.path.resolve())
        waiting.unlink(missing_ok=True)

    def save_values(self, values: Values, use: Callable[[Settings], None] = lambda _: None) -> None:
        """For what is no house rule, such as a device. None takes a key or a section out.

        Nothing is saved if `use` refuses.
        """
        with self._lock:
            before = self._read()
            after = before.changed(as_written(values))
            with self._saving(before, after):
                use(settings_from(after))
            self.keep_copy()

    def save_host(self, host: str) -> None:
        self.save_values({"screen.host": host})

    def save_house(self, house: House) -> None:
        """Make the file give these rules, and leave its other settings. It may be a new file."""
        if not self.path.exists():
            create(self.path)
        before, wanted = self._read(), values_of(house)
        file = before
        # A limit that is left out follows the chips, so one change can call for another.
        for _ in range(MAX_PASSES):
            read = read_settings(file.values)
            now, unread = values_of(read.house), file.values.keys() - read.values.keys()
            differs = {key: it for key, it in wanted.items() if key in unread or now[key] != it}
            file = file.changed(as_written(differs))
        with self._saving(before, file):
            settings_from(file)

    def logo(self, name: str) -> Picture:
        return logo.load_logo(self.path.parent / name)

    def keep_copy(self) -> None:
        try:
            content, copy = self.path.read_bytes(), last_good(self.path)
            if not copy.exists() or copy.read_bytes() != content:
                replace_durably(copy, content, 0o600)
        except OSError as error:
            log.warning("No copy of the settings was kept: %s", error)

    def _read(self) -> TomlFile:
        """Someone may have edited the file since the table started."""
        try:
            return TomlFile(self.path)
        except OSError as error:
            raise Refused(f"{self.path} cannot be read: {error.strerror}.") from error

    def _waiting(self) -> Path:
        return self.path.resolve().with_name(f"{self.path.name}.waiting")

    def _set_aside(self) -> None:
        replace_durably(self.path.with_name(f"{self.path.name}.old"), self.path.read_bytes(), 0o600)

    @contextmanager
    def _saving(self, before: TomlFile, file: TomlFile) -> Iterator[None]:
        """The new file waits beside the old until the block has ended without a refusal.

        Putting it in place then needs no free space, so a full disk changes both or neither.
        """
        path, waiting = self.path.resolve(), self._waiting()
        if file.lines == before.lines:
            yield
            return
        try:
            try:
                if before.code_page != file.code_page:
                    self._set_aside()  # the guess may have been wrong
                newline = "\r\n" if b"\r" in path.read_bytes() else "\n"
                content = newline.join(file.lines).encode(file.code_page or "utf-8")
                replace_durably(waiting, content, path.stat().st_mode & 0o777)
            except OSError as error:
                raise Refused(f"{self.path} cannot be written: {error.strerror}.") from error
            yield
        except Refused:
            with suppress(OSError):
                waiting.unlink()
            raise
        try:
            waiting.replace(path)
            sync(path.parent)
        except OSError as error:
            log.error("%s is brought up to date at the next start: %s", self.path, error)

    def _logos(self) -> dict[str, Path]:
        folders = [*self._sticks(), self.path.parent]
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
            if picture.parent != self.path.parent:
                replace_durably(self.path.with_name(picture.name), picture.read_bytes())
        except OSError as error:
            raise Refused(f"{picture.name} cannot be copied: {error.strerror}.") from error


class ScratchSettings(SettingsFile):
    """The demo's: changes last until it stops, and the file that it was given is left alone."""

    def __init__(self, path: Path | None) -> None:
        super().__init__(path or Path(FILE_NAME))
        self._file = TomlFile(self.path, None if path else template().split("\n"))

    def keep_copy(self) -> None:
        pass

    def _read(self) -> TomlFile:
        return self._file

    @contextmanager
    def _saving(self, before: TomlFile, file: TomlFile) -> Iterator[None]:
        yield
        self._file = file
