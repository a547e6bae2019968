"""Backgammon in a report: its games, and its rulings in words."""

from functools import partial

from controller.games.backgammon import events as e
from controller.games.backgammon.clock import MatchClock
from controller.games.backgammon.commands import COLOURS
from controller.games.backgammon.wording import clock_time, differences, payment
from controller.games.records import Totals
from controller.journal.notes import Kind, Note
from controller.money.currency import Currency
from controller.words import roll_text, sentences


class BackgammonTally:
    def __init__(self) -> None:
        self._games = 0

    def enter(self, event: e.Event) -> None:
        self._games += isinstance(event, e.GamePaid)
        if isinstance(event, e.ResultCorrected):
            self._games += bool(event.now) - bool(event.was)

    def totals(self) -> Totals:
        return Totals(games=self._games)


def note_on(event: e.Event, money: Currency) -> Note | None:
    match event:
        case e.GameVoided(game, reason):
            return Note(Kind.VOID, sentences(f"Game {game}, before any payment", reason))
        case e.ResultCorrected(game, _, now, owed, reason, names) if reason:
            kind = Kind.CORRECTION if now else Kind.VOID
            result = f"now: {payment(names or COLOURS, now, money)}" if now else "void"
            moved = ", ".join(differences(names or COLOURS, owed, money)) or "no money moves"
            said = sentences(f"Game {game} is {result}", f"The difference: {moved}", reason)
            return Note(kind, said, looks_back=True, began=partial(_starts, game))
        case e.GameEnded(game, result, reason, names) if reason:
            paid = payment(names or COLOURS, result, money)
            what = f"Game {game}'s result, before payment: {paid}"
            return Note(Kind.CORRECTION, sentences(what, reason))
        case e.StakeCorrected(was_cents, terms, _, reason):
            what = stake_corrected(was_cents, terms.stake_cents, money)
            return Note(Kind.CORRECTION, sentences(what, reason), looks_back=True)
        case e.ClockSet(clock=clock, reason=reason) if reason:
            what = _clocks_set(clock) if clock else "The clock is taken away"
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


def stake_corrected(was_cents: int, now_cents: int, money: Currency) -> str:
    return f"The stake is {money.write(now_cents)}, not {money.write(was_cents)}, for every game"


def _clocks_set(clock: MatchClock) -> str:
    return f"Clocks set to {' and '.join(map(clock_time, clock.reserve_ms))}"


def ruled(event: e.TakenBack | e.ClockAdjusted) -> str:
    if isinstance(event, e.ClockAdjusted):
        return _clocks_set(event.clock)
    if event.faces is None:
        return "Taken back"
    faces = roll_text(event.faces)
    return {
        "roll": f"Taken back to the roll of {faces}",
        "play": f"The play of {faces} is taken back",
        "throw": f"The roll of {faces} is struck out",
    }[event.to]
