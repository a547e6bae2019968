"""Exact returns, found by rolling every sequence through the code that settles real bets."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement

from controller.casino.layout import MAX_ROLLS, Outcome, Wager, outcome
from controller.casino.paytable import PayTable
from controller.casino.round import Round
from controller.dice import FACES, Roll, is_double

SEQUENCES = 36**MAX_ROLLS

# The rules never ask which die is which, so 21 rolls stand for the 36.
_ROLLS = {(a, b): 1 if is_double((a, b)) else 2 for a, b in combinations_with_replacement(FACES, 2)}


def expected_return(point: int, pay_table: PayTable, wager: Wager) -> Fraction:
    """The player's mean net result for each unit staked."""
    total = sum(ways * pay_table.net(wager, ending) for ending, ways in _endings(point))
    return Fraction(total, SEQUENCES)


def chance(point: int, wager: Wager) -> Fraction:
    return Fraction(sum(ways for ending, ways in _endings(point) if ending.won[wager]), SEQUENCES)


def house_edge(point: int, pay_table: PayTable) -> Fraction:
    """The house's share of all that is staked on Jump and Out together."""
    return -sum(expected_return(point, pay_table, w) for w in (Wager.JUMP, Wager.OUT)) / Fraction(2)


def theoretical_win_cents(round_: Round) -> Fraction:
    """What the house expects to win from this round's bets."""
    win = Fraction()
    for wager in Wager:
        if staked := sum(bet.on(wager) for bet in round_.bets.values()):
            win -= staked * expected_return(round_.point, round_.pay_table, wager)
    return win


@cache
def _endings(point: int) -> list[tuple[Outcome, int]]:
    """Each way that a round can end, and how many of the sequences end so."""
    ways: Counter[tuple[object, ...]] = Counter()
    endings: dict[tuple[object, ...], Outcome] = {}
    for ending, count in _roll_on(point, (), SEQUENCES):
        kind = (*ending.won.items(), ending.doubles_line)
        endings[kind] = ending
        ways[kind] += count
    return [(endings[kind], count) for kind, count in ways.items()]


def _roll_on(point: int, rolls: tuple[Roll, ...], ways: int) -> Iterator[tuple[Outcome, int]]:
    # A Doubles bet only adds a third roll once Out has won, so it changes no other wager.
    so_far = outcome(point, rolls, doubles_bet=True)
    if so_far.over:
        yield so_far, ways
        return
    for roll, count in _ROLLS.items():
        yield from _roll_on(point, (*rolls, roll), ways * count // 36)
