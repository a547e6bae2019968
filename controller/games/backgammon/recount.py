"""Scores each game again, and totals the players without the ledger's postings."""

from collections import Counter

from msgspec.structs import replace

from controller.games.backgammon import events as e
from controller.games.backgammon.evolve import last_open
from controller.games.backgammon.stakes import (
    restaked,
    score_game,
    score_ruling,
    score_settlement,
    score_time_out,
)
from controller.games.backgammon.state import Backgammon, Cube, Result, Sitting
from controller.games.records import Replayed, Unbalanced, require
from controller.money.ledger import player_account


class BackgammonRecount:
    def __init__(self) -> None:
        self._won: Counter[int] = Counter()  # by player, in sittings that are closed

    def enter(self, event: e.Event, row: Replayed[Backgammon]) -> None:
        sitting = row.before.sitting
        if isinstance(event, e.SittingReopened):
            self._reopen(event, row)
        if sitting is None:
            return
        match event:
            case e.GameEnded(game, result) if row.same_edition:
                _check_result(sitting, game, result)
            case e.GamePaid(game, result):
                as_ended = sitting.game and sitting.game.result == result
                require(as_ended, f"game {game} was not paid as it ended")
            case e.StakeCorrected(on_show=result) if row.same_edition:
                shown = sitting.game and sitting.game.result
                due = shown and restaked(replace(sitting, terms=event.terms), shown)
                require(result == due, "the result on show is not at the corrected stake")
            case e.ResultCorrected(game, was, now):
                require(sitting.sheet[game - 1].result == was, f"game {game} had another result")
                if now and row.same_edition:
                    _check_correction(sitting, event, now, row)
            case e.SittingClosed(net_cents):
                require(net_cents == sitting.net_cents, "the sitting's total is not its games'")
                self._won.update(dict(enumerate(net_cents)))

    def _reopen(self, event: e.SittingReopened, row: Replayed[Backgammon]) -> None:
        closed = last_open(each for each in row.past() if isinstance(each, e.Event))
        results = [line.result for line in event.sheet if line.result]
        if closed is None or (closed.terms, closed.results) != (event.terms, results):
            raise Unbalanced(f"sitting {event.sitting} was not reopened as it was closed")
        self._won.subtract(dict(enumerate(closed.net_cents)))

    def balances(self, state: Backgammon) -> dict[str, int]:
        sitting = enumerate(state.sitting.net_cents if state.sitting else (0, 0))
        return {player_account(player): self._won[player] + cents for player, cents in sitting}


def _check_correction(
    sitting: Sitting, event: e.ResultCorrected, now: Result, row: Replayed[Backgammon]
) -> None:
    after = row.after.sitting
    if event.was and after and after.terms != sitting.terms:
        due = restaked(after.before_game(event.game), event.was)
        require(now == due, f"game {event.game} is not at the corrected stake")
    else:
        _check_result(sitting, event.game, now)


def _check_result(sitting: Sitting, game: int, result: Result) -> None:
    cube = sitting.game.cube if sitting.game else Cube(result.cube)
    winner, at_its_start = result.winner, sitting.before_game(game)
    if result.ending == "ruling":
        due = score_ruling(at_its_start, winner, result.level, result.cube, not result.automatic)
    elif result.ending == "settlement":
        due = score_settlement(sitting.terms, winner, cube, result.gross_cents)
    elif result.ending == "time":
        due = score_time_out(at_its_start, winner, Cube(result.cube))
    else:
        due = score_game(at_its_start, winner, result.ending, result.level, cube)
    require(result == due, f"game {game} was not settled on the sitting's terms")
