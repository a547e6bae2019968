"""Finds the terms under which the table could pay wrong, or lose by design, and what would work."""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from controller.games.casino.layout import JUMP, OUT, POINTS, SEATS, name_of
from controller.games.casino.odds import expected_return
from controller.games.casino.paytable import DEFAULT_TERMS, Terms
from controller.games.casino.stakes import Limits, Odds, Wager
from controller.money.amounts import as_money
from jumpbar.games.casino.limits import LEAST_SPREAD, MAX_STAKES, Tray, line_odds
from jumpbar.games.part import Problem


class _Offer(NamedTuple):
    """A bet as the settings give it: Jump and Out at one point, or a side bet."""

    name: str
    point: int
    wagers: tuple[Wager, ...]
    limits: Limits
    limit_keys: list[str]
    pays: dict[str, Odds]  # by key
    sharing_limits: list[Odds]


def problems(casino: Terms, chips: tuple[int, ...], *, play_money: bool) -> Iterator[Problem]:
    if casino.seats not in SEATS:
        cure = f"seats = {min(max(casino.seats, 1), len(SEATS))} would work."
        yield Problem(f"A table has 1 to {len(SEATS)} seats. {cure}", ["casino.seats"])
    tray = Tray(chips, casino.round_down_to_cents)
    usual = {key: odds for offer in _offers(DEFAULT_TERMS) for key, odds in offer.pays.items()}
    for offer in _offers(casino):
        yield from _limit_problems(offer, tray)
        yield from _chip_problems(offer, tray, usual)
        if offer.wagers != (JUMP, OUT):
            yield from _order_problems(offer.pays)
        if not play_money and (gain := _players_gain(offer, casino)) > 0:
            cure = _odds_text(
                {key: usual[key] for key in offer.pays if offer.pays[key] != usual[key]}
            )
            cause = f"{offer.name} would favour the player by {float(gain):.2%}."
            yield Problem(f"{cause} {cure} would work.", [*offer.pays])


def _offers(casino: Terms) -> Iterator[_Offer]:
    for point in POINTS:
        terms, key = casino.points[point - 1], f"casino.point{point}"
        keys = [f"{key}.max", "casino.max", "casino.min", "casino.step"]
        pays = {f"{key}.jump": terms.jump, f"{key}.out": terms.out}
        name = f"Jump and Out at point {point}"
        yield _Offer(name, point, (JUMP, OUT), terms.limits, keys, pays, line_odds(casino))
    for wager, side in casino.side_bets.items():
        keys = [f"casino.{wager}.{key}" for key in ("max", "min", "step")]
        pays = {f"casino.{wager}.{line}": odds for line, odds in side.odds.items()}
        if side.offered:
            yield _Offer(name_of(wager), 1, (wager,), side.limits, keys, pays, [*pays.values()])


def _limit_problems(offer: _Offer, tray: Tray) -> Iterator[Problem]:
    limits = offer.limits
    span = f"{as_money(limits.min_cents)} to {as_money(limits.max_cents)}"
    if not limits.stakes_cents:
        cause = f"The minimum is over the maximum: {span}."
        wanted = replace(limits, max_cents=LEAST_SPREAD * limits.min_cents)
    elif len(limits.stakes_cents) > MAX_STAKES:
        cause = f"{span} is more than {MAX_STAKES:,} steps."
        wanted = replace(limits, step_cents=-(-limits.max_cents // MAX_STAKES))
    else:
        return
    cure = _limits_text(limits, tray.limits_near(wanted, offer.sharing_limits))
    yield Problem(f"{cause} {cure} would work.", offer.limit_keys)


def _chip_problems(offer: _Offer, tray: Tray, usual: Mapping[str, Odds]) -> Iterator[Problem]:
    stake_keys = [*(key for key in offer.limit_keys if not key.endswith("max")), "table.chips"]
    for stake in offer.limits.stakes_cents:
        if not tray.makes(stake):
            cause = f"A bet of {as_money(stake)} cannot be made in these chips."
            yield Problem(f"{cause} {_cures(offer, tray, {})}", stake_keys)
        for key, odds in offer.pays.items():
            if tray.pays(stake, odds):
                continue
            rounds = tray.round_down_to_cents
            fault = "would win nothing" if rounds else "cannot be paid exactly in chips"
            cures = _cures(offer, tray, {key: usual[key]})
            yield Problem(
                f"A bet of {as_money(stake)} at {odds} {fault}. {cures}", [key, *stake_keys]
            )


def _cures(offer: _Offer, tray: Tray, other_odds: Mapping[str, Odds]) -> str:
    stakes = offer.limits.stakes_cents
    cures = [_limits_text(offer.limits, tray.limits_near(offer.limits, offer.sharing_limits))]
    if tray.takes(stakes, (offer.pays | dict(other_odds)).values()):
        cures.append(_odds_text(other_odds))
    if Tray(tray.chips_cents, min(tray.chips_cents)).takes(stakes, offer.sharing_limits):
        cures.append('rounding = "down"')
    return " ".join([f"{cures[0]} would work.", *(f"So would {each}." for each in cures[1:])])


def _order_problems(pays: Mapping[str, Odds]) -> Iterator[Problem]:
    for (lesser, low), (better, high) in pairwise(pays.items()):
        if high.ratio < low.ratio:
            cause = f"{better} is the better line, but pays less than {lesser}."
            yield Problem(f"{cause} {_odds_text({better: low})} would work.", [better, lesser])


def _players_gain(offer: _Offer, casino: Terms) -> Fraction:
    """At the stake that suits the player best."""

    def gain(stake_cents: int | None) -> Fraction:
        odds = casino.pay_table(offer.point)
        returns = (expected_return(offer.point, odds, it, stake_cents) for it in offer.wagers)
        return sum(returns) / Fraction(len(offer.wagers))

    if gain(None) > 0 and casino.round_down_to_cents:
        return max(map(gain, offer.limits.stakes_cents))
    return gain(None)


def _limits_text(was: Limits, now: Limits) -> str:
    changed = {key: getattr(now, f"{key}_cents") for key in ("min", "max", "step")}
    return " and ".join(
        f"{key} = {Decimal(cents) / 100}"
        for key, cents in changed.items()
        if cents != getattr(was, f"{key}_cents")
    )


def _odds_text(odds: Mapping[str, Odds]) -> str:
    return " and ".join(f'{key.rpartition(".")[2]} = "{each}"' for key, each in odds.items())
