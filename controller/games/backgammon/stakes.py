"""What a game pays: stake x cube x gammon, then the loss limit, then the commission."""

from msgspec.structs import replace

from controller.games.backgammon.board import MULTIPLIER, Level, facing, worst_level
from controller.games.backgammon.state import Cube, Ending, Result, Sitting, SittingGame
from controller.games.backgammon.terms import BASIS_POINTS, Terms


def multiplier(level: Level, cube: Cube, jacoby: bool) -> int:
    # Only a player's double gives the cube an owner; an automatic one leaves it centred.
    return 1 if jacoby and cube.owner is None else MULTIPLIER[level]


def is_dead(cube: Cube, points: int, match_length: int) -> bool:
    """For a player with these points, whom the cube's value would already give the match."""
    return 0 < match_length <= points + cube.value


def score_game(sitting: Sitting, winner: int, ending: Ending, level: Level, cube: Cube) -> Result:
    terms = sitting.terms
    times = multiplier(level, cube, terms.options.jacoby)
    gross_cents = _gross_cents(sitting, winner, cube.value * times)
    return _result(terms, winner, ending, level, cube.value, times, gross_cents)


def score_ruling(sitting: Sitting, winner: int, level: Level, cube: int, doubled: bool) -> Result:
    """`sitting` is as it stood before the game."""
    automatic = cube > 1 and not doubled
    held = Cube(cube, winner if cube > 1 and doubled else None)
    return replace(score_game(sitting, winner, "ruling", level, held), automatic=automatic)


def score_time_out(sitting: Sitting, winner: int, cube: Cube) -> Result:
    """It loses a match. For money it loses the level that was agreed, Jacoby or not."""
    terms = sitting.terms
    if length := terms.options.match_length:
        result = _result(terms, winner, "time", "single", cube.value, 0, terms.stake_cents)
        return replace(result, points=length - sitting.score[winner])
    level = sitting.clock_terms.time_out if sitting.clock_terms else "single"
    return score_game(sitting, winner, "time", level, Cube(cube.value, winner))


def score_settlement(terms: Terms, winner: int, cube: Cube, amount_cents: int) -> Result:
    return _result(terms, winner, "settlement", "single", cube.value, 0, amount_cents)


def restaked(sitting: Sitting, result: Result) -> Result:
    """The same play at this sitting's stake. `sitting` is as it stood before the game."""
    if result.ending == "settlement":
        return result  # it was agreed as an amount
    gross_cents = _gross_cents(sitting, result.winner, result.points)
    play = result.winner, result.ending, result.level, result.cube, result.multiplier
    paid = _result(sitting.terms, *play, gross_cents)
    return replace(paid, points=result.points, automatic=result.automatic)


def _gross_cents(sitting: Sitting, winner: int, points: int) -> int:
    terms = sitting.terms
    if length := terms.options.match_length:
        return terms.stake_cents if sitting.score[winner] + points >= length else 0
    return terms.stake_cents * points


def _result(
    terms: Terms, winner: int, ending: Ending, level: Level, cube: int, times: int, gross_cents: int
) -> Result:
    debit_cents = limited(terms, gross_cents)
    commission_cents = _commission(terms, debit_cents)
    return Result(
        winner=winner,
        ending=ending,
        level=level,
        cube=cube,
        multiplier=times,
        points=cube * times,
        gross_cents=gross_cents,
        debit_cents=debit_cents,
        commission_cents=commission_cents,
        credit_cents=debit_cents - commission_cents,
    )


def limited(terms: Terms, cents: int) -> int:
    limit = terms.options.loss_limit_cents
    return cents if limit is None else min(cents, limit)


def _commission(terms: Terms, win_cents: int) -> int:
    cents = win_cents * terms.commission_basis_points // BASIS_POINTS
    if terms.commission_cap_cents is not None:
        cents = min(cents, terms.commission_cap_cents)
    return cents - cents % terms.smallest_chip_cents


def level_at_risk(game: SittingGame, player: int) -> Level:
    return worst_level(*facing(game.board, player)) if game.board else "backgammon"


def at_risk_cents(sitting: Sitting, game: SittingGame, player: int) -> int:
    """The most he could lose with the cube where it is, or where an open offer would put it."""
    terms = sitting.terms
    if terms.options.match_length:
        return terms.stake_cents
    cube = Cube(game.offer.value, player) if game.offer else game.cube
    times = multiplier(level_at_risk(game, player), cube, terms.options.jacoby)
    return limited(terms, terms.stake_cents * cube.value * times)
