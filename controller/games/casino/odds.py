"""Exact returns, found by rolling every sequence through the code that settles real bets."""

from collections import Counter
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement

from msgspec.structs import replace

from controller.dice import FACES, Roll, is_double
from controller.games.casino.layout import JUMP, MAX_ROLLS, OUT, Outcome, outcome
from controller.games.casino.paytable import PayTable
from controller.games.casino.stakes import Wager

SEQUENCES = 36**MAX_ROLLS

# The rules never ask which die is which, so 21 rolls stand for the 36.
_ROLLS = {(a, b): 1 if is_double((a, b)) else 2 for a, b in combinations_with_replacement(FACES, 2)}


def expected_return(
    point: int, pay_table: PayTable, wager: Wager, stake_cents: int | None = None
) -> Fraction:
    """The player's mean net result for each unit staked; with no stake, before any rounding."""
    if stake_cents is None:
        pay_table, stake_cents = replace(pay_table, round_down_to_cents=0), 1
    endings = _endings(point, wager)
    total = sum(ways * pay_table.net_cents(wager, ending, stake_cents) for ending, ways in endings)
    return Fraction(total, SEQUENCES * stake_cents)


def chance(point: int, wager: Wager) -> Fraction:
    wins = sum(ways for ending, ways in _endings(point, wager) if ending.won[wager])
    return Fraction(wins, SEQUENCES)


def house_edge(point: int, pay_table: PayTable, stake_cents: int | None = None) -> Fraction:
    """The house's share of all that is staked on Jump and Out together."""
    returns = (expected_return(point, pay_table, wager, stake_cents) for wager in (JUMP, OUT))
    return -sum(returns) / Fraction(2)


def theoretical_win_cents(point: int, pay_table: PayTable, stakes: Mapping[Wager, int]) -> Fraction:
    """What the house expects to win from these stakes."""
    returns = (cents * expected_return(point, pay_table, it, cents) for it, cents in stakes.items())
    return -sum(returns, Fraction())


@cache
def _endings(point: int, wager: Wager) -> list[tuple[Outcome, int]]:
    """Each way that a wager can end, and how many of the sequences end so."""
    ways: Counter[tuple[object, ...]] = Counter()
    endings: dict[tuple[object, ...], Outcome] = {}
    for ending, count in _roll_on(point, wager, (), SEQUENCES):
        kind = ending.won[wager], ending.lines.get(wager)
        endings[kind] = ending
        ways[kind] += count
    return [(endings[kind], count) for kind, count in ways.items()]


def _roll_on(
    point: int, wager: Wager, rolls: tuple[Roll, ...], ways: int
) -> Iterator[tuple[Outcome, int]]:
    # No wager is changed by a third roll that another has earned, so each is rolled alone.
    so_far = outcome(point, rolls, side_bets={wager} - {JUMP, OUT})
    if wager in so_far.won:
        yield so_far, ways
        return
    for roll, count in _ROLLS.items():
        yield from _roll_on(point, wager, (*rolls, roll), ways * count // 36)
