"""One review: each change is followed through, saved, and written to the match file."""

import threading

from msgspec import Struct
from msgspec.structs import replace

from controller.games.backgammon.camera.film import FollowedFilm
from controller.games.backgammon.review.changes import ReviewChange, SetDetails, changed
from controller.games.backgammon.review.folder import ReviewFolder
from controller.games.backgammon.review.sheet import (
    Corrections,
    MatchDetails,
    ReviewRow,
    ReviewSheet,
)
from controller.refusal import Refused, Stale

MAX_UNDOS = 100


class ReviewState(Struct):
    version: int
    file: str
    details: MatchDetails
    rows: list[ReviewRow]
    near: int  # whose home is at the bottom of the picture
    home_left: bool
    length_s: float
    may_undo: bool
    may_redo: bool
    shows_cube: bool
    damage: str | None  # of the video
    unwritten: str | None  # why the match file is behind


class Review:
    """Any thread may call it. `version` is that of the state which the caller was looking at."""

    def __init__(
        self, film: FollowedFilm, folder: ReviewFolder, length_s: float, damage: str | None = None
    ) -> None:
        self._folder, self._length_s, self._damage = folder, length_s, damage
        self._lock, self._version = threading.RLock(), 0
        self.sheet = _as_it_was_left(film, folder)
        self._unwritten = self._write()

    def state(self) -> ReviewState:
        with self._lock:
            sheet, saved = self.sheet, self._folder.saved
            near, home_left = sheet.seating or (0, False)
            return ReviewState(
                version=self._version,
                file=self._folder.output.name,
                details=sheet.corrections.details,
                rows=sheet.rows,
                near=near,
                home_left=home_left,
                length_s=self._length_s,
                may_undo=len(saved.history) > 1,
                may_redo=bool(saved.undone),
                shows_cube=sheet.film.shows_cube,
                damage=self._damage,
                unwritten=self._unwritten,
            )

    def change(self, version: int, change: ReviewChange) -> None:
        with self._lock:
            self._check(version)
            sheet = changed(self.sheet, change)
            if sheet.corrections != self.sheet.corrections:
                self._keep(sheet, self._folder.saved.history[-MAX_UNDOS:], [])

    def take_options(self, names: tuple[str, str] | None, length: int | None) -> None:
        """Each counts once, so that the same command does not undo what the page has changed."""
        with self._lock:
            saved, details = self._folder.saved, self.sheet.corrections.details
            if names and names != saved.names:
                saved.names, details = names, replace(details, names=names)
            if length is not None and length != saved.length:
                saved.length, details = length, replace(details, length=length)
            self.change(self._version, SetDetails(details))
            self._folder.save()

    def undo(self, version: int) -> None:
        with self._lock:
            self._check(version)
            *earlier, last = self._folder.saved.history
            if not earlier:
                raise Refused("There is nothing to undo.")
            undone = [*self._folder.saved.undone, last]
            self._keep(ReviewSheet(self.sheet.film, earlier[-1]), earlier[:-1], undone)

    def redo(self, version: int) -> None:
        with self._lock:
            self._check(version)
            saved = self._folder.saved
            if not saved.undone:
                raise Refused("There is nothing to redo.")
            self._keep(
                ReviewSheet(self.sheet.film, saved.undone[-1]), saved.history, saved.undone[:-1]
            )

    def _check(self, version: int) -> None:
        if version != self._version:
            raise Stale("This was changed in another window. Look again.")

    def _keep(
        self, sheet: ReviewSheet, earlier: list[Corrections], undone: list[Corrections]
    ) -> None:
        saved = self._folder.saved
        before = saved.history, saved.undone
        saved.history, saved.undone = [*earlier, sheet.corrections], undone
        try:
            self._folder.save()
        except Refused:
            saved.history, saved.undone = before
            raise
        self.sheet, self._version = sheet, self._version + 1
        self._unwritten = self._write()

    def _write(self) -> str | None:
        if (text := self.sheet.mat()) is None:
            return f"No turn could be followed, so {self._folder.output.name} was not written."
        try:
            self._folder.write_match(text)
        except Refused as refusal:
            return str(refusal)
        return None


def _as_it_was_left(film: FollowedFilm, folder: ReviewFolder) -> ReviewSheet:
    """One search through it all may settle a close call otherwise than the search round each
    change did. Then the changes are made again, one by one.
    """
    history = folder.saved.history
    sheet = ReviewSheet(film, history[-1])
    if len(history) > 1 and not folder.has_written(sheet.mat() or ""):
        for corrections in history:
            sheet = ReviewSheet(film, corrections)
            film = sheet.film
    return sheet
