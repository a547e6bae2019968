"""One game of backgammon, step by step, from the rows that are filed under its sitting."""

from collections.abc import Iterator
from typing import NamedTuple

from controller import backgammon
from controller.backgammon import events
from controller.backgammon.notation import write_steps
from controller.backgammon.state import Result, Sitting
from controller.journal.reader import Reader
from controller.journal.row import Row
from controller.money import dollars
from controller.refusal import Refused
from controller.reports import words
from controller.reports.recall import Step, Throws
from controller.table.history import events_of
from controller.table.messages import Event
from controller.table.throw import NoRollCalled

Told = tuple[str, str]


class RecalledGame(NamedTuple):
    """Each step has the sitting as the game then stood in it."""

    number: int
    games: int
    steps: list[tuple[Step, Sitting]]


def recall_game(journal: Reader, sitting: int, number: int | None = None) -> RecalledGame:
    """The sitting's latest game, unless `number` names another."""
    rows = journal.about(f"sitting:{sitting}")
    games = sum(isinstance(event, events.GameStarted) for row in rows for event in events_of(row))
    number = games if number is None else number
    if not 1 <= number <= games:
        raise Refused(f"Sitting {sitting} has no game{f' {number}' if number else ''}.")
    return RecalledGame(number, games, list(_steps(rows, number)))


def _steps(rows: list[Row], number: int) -> Iterator[tuple[Step, Sitting]]:
    throws, sitting, shown = Throws(), None, None
    for row in rows:
        for event in events_of(row):
            throws.see(event)
            about = _game_of(event, sitting)
            if isinstance(event, backgammon.Event):
                sitting = backgammon.evolve(sitting, event)
            if about != number or sitting is None:
                continue
            # Once it is paid the game leaves the sitting, but its last position stays on show.
            in_game = sitting.game is not None and sitting.game.number == number
            shown = sitting if in_game or shown is None else shown
            if told := _tell(event, sitting.names, throws.account):
                yield throws.step(row, *told), shown


def _game_of(event: Event, before: Sitting | None) -> int | None:
    if isinstance(event, events.ResultCorrected):
        return event.game
    return len(before.sheet) + 1 if before else None


def _tell(event: Event, names: tuple[str, str], account: str) -> Told | None:
    match event:
        case NoRollCalled():
            return "No roll", account
        case events.OpeningTied(faces, cube):
            turned = f"The cube is at {cube}" if cube > 1 else None
            return f"Opening roll tied: {words.roll_text(faces)}", words.sentences(turned, account)
        case events.Rolled(player, faces):
            return f"{names[player]} rolls {words.roll_text(faces)}", account
        case events.Played(player, steps):
            return f"{names[player]} {'plays' if steps else 'cannot move'}", write_steps(steps)
    return _tell_offer(event, names) or _tell_ending(event, names)


def _tell_offer(event: Event, names: tuple[str, str]) -> Told | None:
    match event:
        case events.CubeOffered(player, kind, value):
            return f"{names[player]} {kind}s to {value}", ""
        case events.CubeTaken(player, cube):
            return f"{names[player]} takes", f"The cube is at {cube.value}."
        case events.CubeDropped(player):
            return f"{names[player]} drops", ""
        case events.ResignationOffered(player, level):
            return f"{names[player]} offers to resign", f"For a {level}."
        case events.SettlementOffered(player, cents):
            return f"{names[player]} offers to settle", f"By paying {dollars(cents)}."
        case events.Declined(player):
            return f"{names[player]} declines", ""
    return None


def _tell_ending(event: Event, names: tuple[str, str]) -> Told | None:
    match event:
        case events.GameEnded(result=result, reason=reason):
            return f"{names[result.winner]} wins", words.sentences(_result_text(result), reason)
        case events.GamePaid(result=result):
            return "Paid", _payment_text(result, names)
        case events.TakenBack(faces, reason):
            return f"Taken back to before {words.roll_text(faces)}", words.sentences(reason)
        case events.PositionSet(reason=reason):
            return "Position set", words.sentences(reason)
        case events.GameVoided(reason=reason) | events.ResultCorrected(now=None, reason=reason):
            return "Voided", words.sentences(reason)
        case events.ResultCorrected(now=Result() as result, reason=reason):
            return "Corrected", words.sentences(reason, _payment_text(result, names))
    return None


def _result_text(result: Result) -> str:
    how = result.ending.replace("_", " ").capitalize()
    return f"{how}: a {result.level}, with the cube at {result.cube}"


def _payment_text(result: Result, names: tuple[str, str]) -> str:
    return words.sentences(
        f"{names[1 - result.winner]} pays {dollars(result.debit_cents)}",
        f"{names[result.winner]} gets {dollars(result.credit_cents)}",
        f"Commission {dollars(result.commission_cents)}" if result.commission_cents else None,
    )
