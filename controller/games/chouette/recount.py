"""Scores each game again, checks each settling, and totals the places without the postings."""

from collections import Counter

from controller.games.backgammon.stakes import restaked, score_game, score_ruling, score_settlement
from controller.games.backgammon.state import Cube, Result, Sitting
from controller.games.chouette import events as e
from controller.games.chouette.evolve import evolve, replay
from controller.games.chouette.scoring import net_cents, record
from controller.games.chouette.state import Chouette, ChouetteLine, Club
from controller.games.records import Replayed, require


class ChouetteRecount:
    def __init__(self) -> None:
        self._won: Counter[str] = Counter()

    def enter(self, event: e.Event, row: Replayed[Club]) -> None:
        chouette = row.before.running
        if isinstance(event, e.Reopened):
            closed, now = replay(row.past()), evolve(None, event)
            same = closed and _kept(closed) == _kept(now)
            require(same, f"chouette {event.chouette} was not reopened as it was closed")
        if chouette is None:
            return
        match event:
            case e.GameRecorded(line):
                as_played = chouette.is_decided and record(chouette) == event
                require(as_played or not row.same_edition, f"game {line.game} ended otherwise")
                self._add(chouette, line, row)
            case e.GameVoided(line):
                require(not any(line.net_cents.values()), f"void game {line.game} has a score")
            case e.LineCorrected(was, now_line):
                require(chouette.sheet[now_line.game - 1] == was, "the game had another result")
                self._won.subtract(_by_account(was))
                if (after := row.after.running) and after.terms != chouette.terms:
                    due = {name: restaked(after.board, it) for name, it in was.results.items()}
                    as_due = now_line.results == due or not row.same_edition
                    require(as_due, f"game {was.game} is not at the corrected stake")
                self._add(after or chouette, now_line, row)
            case e.Left(name):
                settled = not evolve(chouette, event).balance_cents[name]
                require(settled, f"the payments do not settle {name}")
            case e.Closed():
                settled = not any(evolve(chouette, event).balance_cents.values())
                require(settled, "the payments do not settle the sheet")

    def _add(self, chouette: Chouette, line: ChouetteLine, row: Replayed[Club]) -> None:
        if row.same_edition:
            results = {name: _again(chouette.board, it) for name, it in line.results.items()}
            net = net_cents(line.lineup, results, chouette.terms.stake_cents)
            as_due = (results, net) == (line.results, line.net_cents)
            require(as_due, f"game {line.game} was not settled on the chouette's terms")
        self._won.update(_by_account(line))

    def balances(self, state: Club) -> Counter[str]:
        return self._won


def _kept(chouette: Chouette) -> tuple[object, ...]:
    return chouette.terms, chouette.customs, chouette.sheet, chouette.settlings


def _by_account(line: ChouetteLine) -> dict[str, int]:
    return {e.account(place): line.net_cents[name] for place, name in enumerate(line.lineup.order)}


def _again(sitting: Sitting, result: Result) -> Result:
    """A cube that was played out is checked against the game itself, when that is recorded."""
    winner, cube = result.winner, Cube(result.cube)
    match result.ending:
        case "drop":
            return score_game(sitting, winner, "drop", "single", cube)
        case "settlement":
            return score_settlement(sitting.terms, winner, cube, result.gross_cents)
        case "ruling":
            return score_ruling(sitting, winner, result.level, result.cube, not result.automatic)
    return result
