"""Backgammon in a report: its games, and its rulings in words."""

from functools import partial

from controller.games.backgammon import events as e
from controller.games.backgammon.commands import COLOURS
from controller.games.backgammon.wording import clock_time, differences, payment_between
from controller.games.records import Totals
from controller.journal.notes import Kind, Note
from controller.money.currency import Currency
from controller.words import roll_text, sentences


class BackgammonTally:
    def __init__(self) -> None:
        self._games = 0

    def enter(self, event: e.Event) -> None:
        self._games += isinstance(event, e.GamePaid)

    def totals(self) -> Totals:
        return Totals(games=self._games)


def note_on(event: e.Event, money: Currency) -> Note | None:
    match event:
        case e.GameVoided(game, reason):
            return Note(Kind.VOID, sentences(f"Game {game}, before any payment", reason))
        case e.ResultCorrected(game=game, now=now, difference_cents=owed, reason=reason):
            kind, what = (Kind.CORRECTION, "'s result") if now else (Kind.VOID, "")
            moved = ", ".join(differences(COLOURS, owed)) or "no money moves"
            said = sentences(f"Game {game}{what}: {moved}", reason)
            return Note(kind, said, looks_back=True, began=partial(_starts, game))
        case e.GameEnded(game, result, reason) if reason:
            what = f"Game {game}'s result, before payment: {payment_between(COLOURS, result)}"
            return Note(Kind.CORRECTION, sentences(what, reason))
        case e.TakenBack(reason=reason, to=to):
            kind = Kind.NO_ROLL if to == "throw" else Kind.CORRECTION
            return Note(kind, sentences(ruled(event), reason))
        case e.PositionSet(reason=reason):
            return Note(Kind.CORRECTION, sentences("Position set", reason))
        case e.SittingReopened(sitting=number, reason=reason):
            reopened = sentences(f"Sitting {number} reopened", reason)
            return Note(Kind.CORRECTION, reopened, looks_back=True)
        case e.ClockAdjusted(reason=reason):
            return Note(Kind.CORRECTION, sentences(ruled(event), reason))
    return None


def _starts(game: int, event: object) -> bool:
    return isinstance(event, e.GameStarted) and event.game == game


def ruled(event: e.TakenBack | e.ClockAdjusted) -> str:
    if isinstance(event, e.ClockAdjusted):
        return f"Clocks set to {' and '.join(map(clock_time, event.clock.reserve_ms))}"
    if event.faces is None:
        return "Taken back"
    faces = roll_text(event.faces)
    return {
        "roll": f"Taken back to the roll of {faces}",
        "play": f"The play of {faces} is taken back",
        "throw": f"The roll of {faces} is struck out",
    }[event.to]
