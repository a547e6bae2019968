"""A chouette in a report: its games, its payments, and its rulings in words."""

from functools import partial

from controller.games.backgammon import report as backgammon
from controller.games.backgammon.wording import cube_text
from controller.games.chouette import events as e
from controller.games.chouette import wording
from controller.games.records import Totals
from controller.journal.notes import Kind, Note
from controller.money.currency import Currency
from controller.words import sentences


class ChouetteTally:
    def __init__(self) -> None:
        self._games = 0

    def enter(self, event: e.Event) -> None:
        self._games += isinstance(event, e.GameRecorded)
        if isinstance(event, e.LineCorrected):
            self._games += bool(event.now.results) - bool(event.was.results)

    def totals(self) -> Totals:
        return Totals(games=self._games)


def note_on(event: e.Event, money: Currency) -> Note | None:
    match event:
        case e.OnBoard(happened):
            return backgammon.note_on(happened, money)
        case e.GameVoided(line, reason):
            return Note(Kind.VOID, sentences(f"Game {line.game}, before it was recorded", reason))
        case e.LineCorrected(was, now, reason=reason) if reason:
            kind = Kind.CORRECTION if now.results else Kind.VOID
            what = sentences(wording.corrected(was, now, money), reason)
            return Note(kind, what, looks_back=True, began=partial(_starts, now.game))
        case e.StakeCorrected(was_cents, terms, reason=reason):
            what = backgammon.stake_corrected(was_cents, terms.stake_cents, money)
            return Note(Kind.CORRECTION, sentences(what, reason), looks_back=True)
        case e.Left(name, payments):
            return Note(Kind.SETTLED, sentences(wording.settled(name, payments, money)))
        case e.Closed(payments):
            return Note(Kind.SETTLED, sentences(wording.settled(None, payments, money)))
        case e.Reopened(chouette=number, reason=reason):
            reopened = sentences(f"Chouette {number} reopened", reason)
            return Note(Kind.CORRECTION, reopened, looks_back=True)
    said = _ruled(event, money)
    return Note(Kind.CORRECTION, sentences(*said)) if said else None


def _starts(game: int, event: object) -> bool:
    return isinstance(event, e.GameStarted) and event.game == game


def _ruled(event: e.Event, money: Currency) -> tuple[str, str] | None:
    """What was ruled, and why."""
    match event:
        case e.TakenBack(reason) if reason:
            return "The last cube action or result is taken back", reason
        case e.CubeSet(member, cube, reason):
            return f"{member}'s cube is set to {cube_text(('the box', member), cube)}", reason
        case e.ResultsRuled(game, results, reason):
            return (
                f"Game {game}, before it was recorded: {wording.member_amounts(results, money)}",
                reason,
            )
        case e.OrderSet(lineup, reason):
            return f"The order is set: {wording.order(lineup)}", reason
        case e.SettlingCancelled(_, payments, reason):
            return f"Not paid after all: {', '.join(wording.payments(payments, money))}", reason
    return None
