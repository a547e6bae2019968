"""One round of Casino Backgammon, step by step, from the rows that are filed under it."""

from collections.abc import Sequence
from datetime import datetime

from msgspec import Struct
from msgspec.structs import replace

from controller import throw, words
from controller.devices.ports import Mark
from controller.dice import Roll
from controller.games.casino import events
from controller.games.casino.dealing import after_roll, before_last_roll
from controller.games.casino.felt import BetsPhoto
from controller.games.casino.layout import name_of
from controller.games.casino.report import amendment_text, camera_text, resolution_text
from controller.games.casino.round import Round, Status
from controller.journal.recorded import Recorded, local_time, signers
from controller.journal.row import Row
from controller.messages import Message
from controller.money.currency import Currency
from controller.refusal import Refused


class Dice(Struct, frozen=True):
    faces: Roll | None = None
    photo: str | None = None
    marks: tuple[Mark, ...] = ()


class RecallStep(Struct, frozen=True):
    """`round` is as this step left it, and `dice` are the latest thrown."""

    at: datetime
    signed_by: tuple[str, ...]
    title: str
    detail: str
    round: Round
    dice: Dice
    late_photo: BetsPhoto | None = None
    ruling: events.RoundAmended | None = None


def recall_round(rows: Sequence[Recorded], number: int, money: Currency) -> list[RecallStep]:
    steps: list[RecallStep] = []
    throws, round_ = _Throws(), None
    for row, recorded in rows:
        for event in recorded:
            throws.see(event)
            round_ = _after(round_, event)
            if round_ and (told := _tell(event, round_, throws.account, money)):
                step = _step(row, *told, round_, throws.dice)
                ruling = event if isinstance(event, events.RoundAmended) else None
                late = event.photo if isinstance(event, events.LateChipsSeen) else None
                steps.append(replace(step, ruling=ruling, late_photo=late))
    if round_ is None:
        raise Refused(f"There is no round {number}.")
    if throws.waiting:
        steps.append(_step(rows[-1].row, "Not yet confirmed", throws.account, round_, throws.dice))
    return steps


def _step(row: Row, title: str, detail: str, round_: Round, dice: Dice) -> RecallStep:
    return RecallStep(local_time(row), signers(row), title, detail, round_, dice)


class _Throws:
    """Follows the dice through the rows, and keeps an account of how each throw was read."""

    def __init__(self) -> None:
        self.waiting: throw.Throw | None = None
        self.account = ""
        self.dice = Dice()

    def see(self, event: Message) -> None:
        match event:
            case throw.ThrowReported(reported):
                self.waiting, self.account = reported, words.seen_text(reported)
                self.dice = _dice_of(reported)
            case throw.NoRollCalled(reason, called_off):
                self.waiting, self.account = None, words.no_roll_text(reason, called_off)
                self.dice = _dice_of(called_off)
            case throw.DiceAccepted(faces, source, photo):
                keyed = "Keyed by hand" if source is throw.Source.MANUAL else None
                self.account = words.sentences(keyed, words.seen_text(self.waiting))
                self.waiting, self.dice = None, Dice(faces, photo, _dice_of(self.waiting).marks)
            case events.RollWithdrawn(faces, no_roll=False):
                self.account = f"Corrected from {words.roll_text(faces)}."
            case events.Rolled(faces):
                self.dice = replace(self.dice, faces=faces)


def _dice_of(thrown: throw.Throw | None) -> Dice:
    if thrown is None:
        return Dice()
    marks = thrown.readings[0].marks if thrown.readings else ()
    return Dice(thrown.faces, thrown.photo, marks)


def _after(round_: Round | None, event: Message) -> Round | None:
    match event:
        case events.RoundBegan(now) | events.RoundFinished(now) | events.RoundAmended(now):
            return now
        case events.Rolled() if round_:
            return after_roll(round_, event)
        case events.RollWithdrawn() if round_:
            return before_last_roll(round_, event)
    return round_


def _tell(event: Message, round_: Round, account: str, money: Currency) -> tuple[str, str] | None:
    match event:
        case events.RoundBegan():
            return "No more bets", f"Seat {round_.shooter} shoots from point {round_.point}."
        case throw.NoRollCalled():
            return "No roll", account
        case events.Rolled(faces, results):
            won = {result.wager: result.cents > 0 for result in results}
            calls = [f"{name_of(it)} {'wins' if won[it] else 'loses'}" for it in won]
            title = f"Roll {len(round_.rolls)}: {words.roll_text(faces)}"
            return title, words.sentences(*calls, account)
        case events.PayoutMade() if not round_.outcome.over:
            return f"Roll {len(round_.rolls)} paid and taken", ""
        case events.RoundFinished():
            return f"Roll {len(round_.rolls)} paid and taken", "The round is over."
        case events.RoundAmended():
            title = "Voided" if round_.status is Status.VOID else "Corrected"
            return title, amendment_text(event, money)
        case events.DifferenceResolved():
            return "Difference settled", resolution_text(event, money)
        case events.CameraOverruled() | events.LateChipsSeen() | events.BetsStood():
            return _tell_of_camera(event, money)
    return None


def _tell_of_camera(
    event: events.CameraOverruled | events.LateChipsSeen | events.BetsStood, money: Currency
) -> tuple[str, str]:
    if isinstance(event, events.BetsStood):
        return "The bets stand", "The round is paid on its stakes as they were."
    late = isinstance(event, events.LateChipsSeen)
    return "Late chips" if late else "Keyed over the camera", camera_text(event, money)


def as_it_ended(rows: list[Recorded]) -> tuple[Round, Row] | None:
    """A round that is over, with its corrections applied, and the row of its "no more bets"."""
    round_ = events.latest_round(event for each in rows for event in each.events)
    if round_ is None or round_.status is Status.OPEN:
        return None
    return round_, next(it.row for it in rows if events.RoundBegan in map(type, it.events))
