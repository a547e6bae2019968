"""How a game ends, what it comes to for each player, and who is in the box next."""

from collections.abc import Mapping

from controller.games.backgammon.board import Level
from controller.games.backgammon.endings import resign
from controller.games.backgammon.stakes import score_game
from controller.games.backgammon.state import Result
from controller.games.chouette import events as e
from controller.games.chouette.checkers import check_answered, live_cubes
from controller.games.chouette.lineup import BOX, TEAM, Lineup
from controller.games.chouette.state import Chouette, ChouetteLine, Customs, Duel
from controller.refusal import Refused


def declare(chouette: Chouette, winner: int, level: Level) -> e.ResultDeclared:
    """Where moves are entered this is a resignation, so the position must allow it."""
    check_answered(chouette, live_cubes(chouette))
    resign(chouette.checkers, 1 - winner, level)  # for its refusals
    return e.ResultDeclared(winner, level)


def record(chouette: Chouette) -> e.GameRecorded:
    if not chouette.is_decided:
        raise Refused("There is no result to record.")
    line = line_in_play(chouette, results_so_far(chouette))
    return e.GameRecorded(line, next_lineup(line, chouette.customs))


def results_so_far(chouette: Chouette) -> dict[str, Result]:
    duels = chouette.cubes.duels if chouette.cubes else ()
    results = {duel.member: duel.result or _played_out(chouette, duel) for duel in duels}
    return {member: result for member, result in results.items() if result}


def _played_out(chouette: Chouette, duel: Duel) -> Result | None:
    board, cube = chouette.board, chouette.cube_of(duel)
    if declared := chouette.cubes and chouette.cubes.declared:
        return score_game(board, declared.winner, "declared", declared.level, cube)
    if borne_off := board.game and board.game.result:
        return score_game(board, borne_off.winner, "bear_off", borne_off.level, cube)
    return None


def line_in_play(chouette: Chouette, results: dict[str, Result]) -> ChouetteLine:
    lineup, game = chouette.lineup, chouette.board.game
    net = net_cents(lineup, results, chouette.terms.stake_cents)
    centred = game.centred if game else 1
    return ChouetteLine(
        game=chouette.game, lineup=lineup, results=results, net_cents=net, centred=centred
    )


def net_cents(lineup: Lineup, results: Mapping[str, Result], stake_cents: int) -> dict[str, int]:
    """A partner has half of the box's whole points, won or lost. The box has what is left."""
    net = dict.fromkeys(lineup.order, 0)
    net |= {member: result.net_cents(TEAM) for member, result in results.items()}
    in_the_box = -sum(net.values())
    share = 0
    if lineup.partner:
        half = abs(in_the_box) // (2 * stake_cents) * stake_cents
        share = net[lineup.partner] = half if in_the_box > 0 else -half
    return net | {lineup.box: in_the_box - share}


def next_lineup(line: ChouetteLine, customs: Customs) -> Lineup:
    """A void game is played again by the same box and captain."""
    lineup = line.lineup
    if not line.results:
        return lineup
    return lineup.after_game(
        captain_lost=line.results[lineup.captain].net_cents(BOX) > 0,
        box_may_stay=line.net_cents[lineup.box] >= 0 or not customs.profit_keeps_box,
    )
