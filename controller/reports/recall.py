"""What a step of recall is, and the throw of the dice that goes with it, for either game."""

from datetime import datetime

from msgspec import Struct
from msgspec.structs import replace

from controller.backgammon import events as backgammon
from controller.casino import events as casino
from controller.dice import Roll
from controller.journal.row import Row
from controller.ports import Mark
from controller.reports import words
from controller.reports.shifts import local_time
from controller.table import throw
from controller.table.messages import Event


class Dice(Struct, frozen=True):
    faces: Roll | None = None
    photo: str | None = None
    marks: tuple[Mark, ...] = ()


class Step(Struct, frozen=True):
    at: datetime
    signed_by: tuple[str, ...]
    title: str
    detail: str
    dice: Dice


class Throws:
    """Follows the dice through a run of rows, so that each step shows its own throw."""

    def __init__(self) -> None:
        self.waiting: throw.Throw | None = None
        self.account = ""
        self._dice = Dice()
        self._taken_back: Roll | None = None

    def see(self, event: Event) -> None:
        match event:
            case throw.ThrowReported(reported):
                self.waiting, self.account = reported, words.seen_text(reported)
                self._dice = _dice_of(reported)
            case throw.NoRollCalled(reason, called_off):
                self.waiting, self.account = None, words.no_roll_text(reason, called_off)
                self._dice = _dice_of(called_off)
            case throw.DiceAccepted(faces, source, photo):
                keyed = "Keyed by hand" if source is throw.Source.MANUAL else None
                self.account = words.sentences(keyed, words.seen_text(self.waiting))
                self._dice = Dice(faces, photo, _dice_of(self.waiting).marks)
                self.waiting = None
            case casino.RollWithdrawn(faces) | backgammon.TakenBack(faces):
                self._taken_back = faces
            case (
                casino.Rolled(faces=faces)
                | backgammon.Rolled(faces=faces)
                | backgammon.OpeningTied(faces=faces)
            ) if self._taken_back:
                # It is the same throw, so it keeps its photograph.
                self.account = f"First taken as {words.roll_text(self._taken_back)}."
                self._dice, self._taken_back = replace(self._dice, faces=faces), None

    def step(self, row: Row, title: str, detail: str = "") -> Step:
        signed_by = tuple(filter(None, [row.actor, row.witness]))
        return Step(local_time(row), signed_by, title, detail, self._dice)


def _dice_of(thrown: throw.Throw | None) -> Dice:
    if thrown is None:
        return Dice()
    marks = thrown.readings[0].marks if thrown.readings else ()
    return Dice(thrown.faces, thrown.photo, marks)
