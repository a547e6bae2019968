"""Finds the terms under which the table could pay wrong, or lose by design."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise

from controller.games.casino.layout import POINTS, name_of
from controller.games.casino.odds import expected_return, house_edge
from controller.games.casino.paytable import Terms
from controller.games.casino.stakes import Limits, Odds, Wager
from controller.money import dollars, in_chips
from jumpbar.games.part import Problem

MAX_STAKES = 2_000


def problems(casino: Terms, chips: tuple[int, ...]) -> Iterator[Problem]:
    for point in POINTS:
        yield from _point_problems(casino, chips, point)
    for wager, terms in casino.side_bets.items():
        if terms.offered:
            yield from _side_bet_problems(casino, chips, wager)


def _point_problems(casino: Terms, chips: tuple[int, ...], point: int) -> Iterator[Problem]:
    terms, key = casino.points[point - 1], f"casino.point{point}"
    limit_keys = [f"{key}.max", "casino.max", "casino.min", "casino.step"]
    pays = {f"{key}.jump": terms.jump, f"{key}.out": terms.out}
    yield from _stake_problems(terms.limits, limit_keys, pays, chips)
    edge = house_edge(point, casino.pay_table(point))
    if edge < 0:
        cause = f"Jump and Out at point {point} would favour the player by {float(-edge):.2%}."
        yield Problem(cause, [*pays])


def _side_bet_problems(casino: Terms, chips: tuple[int, ...], wager: Wager) -> Iterator[Problem]:
    terms = casino.side_bets[wager]
    limit_keys = [f"casino.{wager}.{key}" for key in ("max", "min", "step")]
    pays = {f"casino.{wager}.{line}": odds for line, odds in terms.odds.items()}
    yield from _stake_problems(terms.limits, limit_keys, pays, chips)
    for (lesser, low), (better, high) in pairwise(pays.items()):
        if high.ratio < low.ratio:
            cause = f"{better} is the better line, but pays less than {lesser}."
            yield Problem(cause, [better, lesser])
    gain = expected_return(1, casino.pay_table(1), wager)
    if gain > 0:
        yield Problem(f"{name_of(wager)} would favour the player by {float(gain):.2%}.", [*pays])


def _stake_problems(
    limits: Limits, limit_keys: list[str], pays: dict[str, Odds], chips: tuple[int, ...]
) -> Iterator[Problem]:
    stakes = limits.stakes_cents
    span = f"{dollars(limits.min_cents)} to {dollars(limits.max_cents)}"
    if not stakes:
        yield Problem(f"The minimum is over the maximum: {span}.", limit_keys)
    if len(stakes) > MAX_STAKES:
        yield Problem(f"{span} is more than {MAX_STAKES:,} steps: raise the step.", limit_keys)
    stake_keys = [*(key for key in limit_keys if not key.endswith("max")), "table.chips"]
    for stake in stakes:
        if not _payable(Fraction(stake), chips):
            yield Problem(f"A bet of {dollars(stake)} cannot be made in these chips.", stake_keys)
        for key, odds in pays.items():
            if not _payable(stake * odds.ratio, chips):
                cause = f"A bet of {dollars(stake)} at {odds} cannot be paid exactly in chips."
                yield Problem(cause, [key, *stake_keys])


def _payable(cents: Fraction, chips: tuple[int, ...]) -> bool:
    return cents.denominator == 1 and in_chips(cents.numerator, chips) is not None
