"""Finds the terms under which the table could pay wrong, or lose by design, and what would work."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import asdict, replace

from controller.games.casino.layout import JUMP, OUT, POINTS, name_of
from controller.games.casino.odds import expected_return
from controller.games.casino.paytable import DEFAULT_TERMS, CasinoTerms
from controller.games.casino.side_bets import SIDE_BETS
from controller.games.casino.stakes import Limits, Odds, Wager
from controller.money.currency import Currency
from controller.settings import BadSetting, Values
from jumpbar.games.casino.limits import LEAST_SPREAD, MAX_STAKES, ChipSet, line_odds
from jumpbar.games.casino.settings import section_of


class _Offer(NamedTuple):
    """A bet as the settings give it: Jump and Out at one point, or a side bet."""

    name: str
    point: int
    wagers: tuple[Wager, ...]
    limits: Limits
    limit_keys: dict[str, str]  # by the field of `Limits`
    pays: dict[str, Odds]  # by key
    sharing_limits: list[Odds]


def problems(casino: CasinoTerms, chips: tuple[int, ...], money: Currency) -> Iterator[BadSetting]:
    tray = ChipSet(chips, casino.round_down_to_cents)
    usual = {key: odds for offer in _offers(DEFAULT_TERMS) for key, odds in offer.pays.items()}
    for offer in _offers(casino):
        yield from _limit_problems(offer, tray, money)
        yield from _chip_problems(offer, tray, usual, money)
        if offer.wagers != (JUMP, OUT):
            yield from _order_problems(offer)
        # The usual odds favour the house, and working that out would double a command's start.
        cure = {key: usual[key] for key, odds in offer.pays.items() if odds != usual[key]}
        if cure and not money.is_play_money and (gain := _players_gain(offer, casino)) > 0:
            cause = f"{offer.name} would favour the player by {float(gain):.2%}."
            yield BadSetting(cause, *offer.pays, cures=[cure])


def slips(casino: CasinoTerms, chips: tuple[int, ...], money: Currency) -> Iterator[BadSetting]:
    """A maximum that the steps pass over is shown to the players, and cannot be bet."""
    tray = ChipSet(chips, casino.round_down_to_cents)
    for offer in _offers(casino):
        limits, keys = offer.limits, offer.limit_keys
        if (top := limits.stakes_cents[-1]) == limits.max_cents:
            continue
        least, step, most = map(
            money.write, (limits.min_cents, limits.step_cents, limits.max_cents)
        )
        cures = [{keys["max_cents"]: top}]
        if finer := tray.step_to_reach(limits, offer.sharing_limits):
            cures.append({keys["step_cents"]: finer})
        cause = f"Steps of {step} from {least} stop at {money.write(top)}, short of {most}."
        yield BadSetting(cause, *keys.values(), cures=cures)


def _offers(casino: CasinoTerms) -> Iterator[_Offer]:
    def limit_keys(section: str) -> dict[str, str]:
        return {f"{key}_cents": f"{section}.{key}" for key in ("max", "min", "step")}

    section = section_of(casino)
    for point, terms in zip(POINTS, casino.points, strict=True):
        key, keys = f"casino.point{point}", limit_keys("casino")
        if getattr(section, f"point{point}").max_cents:
            keys["max_cents"] = f"{key}.max"
        pays = {f"{key}.jump": terms.jump, f"{key}.out": terms.out}
        name = f"Jump and Out at point {point}"
        yield _Offer(name, point, (JUMP, OUT), terms.limits, keys, pays, line_odds(casino))
    for wager, side in casino.offered.items():
        keys = limit_keys(f"casino.{wager}")
        pays = {f"casino.{wager}.{line}": odds for line, odds in side.odds.items()}
        yield _Offer(name_of(wager), 1, (wager,), side.limits, keys, pays, [*pays.values()])


def _limit_problems(offer: _Offer, tray: ChipSet, money: Currency) -> Iterator[BadSetting]:
    limits = offer.limits
    span = f"{money.write(limits.min_cents)} to {money.write(limits.max_cents)}"
    if not limits.stakes_cents:
        cause = f"The minimum is over the maximum: {span}."
        wanted = replace(limits, max_cents=LEAST_SPREAD * limits.min_cents)
    elif len(limits.stakes_cents) > MAX_STAKES:
        cause = f"{span} is more than {MAX_STAKES:,} steps."
        wanted = replace(limits, step_cents=-(-limits.max_cents // MAX_STAKES))
    else:
        return
    yield BadSetting(cause, *offer.limit_keys.values(), cures=[_limits_near(wanted, offer, tray)])


def _chip_problems(
    offer: _Offer, tray: ChipSet, usual: Mapping[str, Odds], money: Currency
) -> Iterator[BadSetting]:
    stake_keys = offer.limit_keys["min_cents"], offer.limit_keys["step_cents"], "table.chips"
    for stake in offer.limits.stakes_cents:
        if not tray.makes(stake):
            cause = f"A bet of {money.write(stake)} cannot be made in these chips."
            yield BadSetting(cause, *stake_keys, cures=_cures(offer, tray, {}))
        for key, odds in offer.pays.items():
            if tray.pays(stake, odds):
                continue
            rounds = tray.round_down_to_cents
            fault = "would win nothing" if rounds else "cannot be paid exactly in chips"
            cause = f"A bet of {money.write(stake)} at {odds} {fault}."
            yield BadSetting(cause, key, *stake_keys, cures=_cures(offer, tray, {key: usual[key]}))


def _cures(offer: _Offer, tray: ChipSet, other_odds: dict[str, Odds]) -> Iterator[Values]:
    stakes = offer.limits.stakes_cents
    yield _limits_near(offer.limits, offer, tray)
    if tray.takes(stakes, (offer.pays | other_odds).values()):
        yield other_odds
    if ChipSet(tray.chips_cents, min(tray.chips_cents)).takes(stakes, offer.sharing_limits):
        yield {"casino.rounding": "down"}


def _limits_near(wanted: Limits, offer: _Offer, tray: ChipSet) -> Values:
    was, near = asdict(offer.limits), asdict(tray.limits_near(wanted, offer.sharing_limits))
    return {offer.limit_keys[name]: cents for name, cents in near.items() if cents != was[name]}


def _order_problems(offer: _Offer) -> Iterator[BadSetting]:
    lines = zip(offer.pays, SIDE_BETS[offer.wagers[0]].lines.values(), strict=True)
    for (lesser, low), (better, high) in pairwise(lines):
        if offer.pays[better].ratio < offer.pays[lesser].ratio:
            cause = f"{high.words} is the better line, but pays less than {low.words}."
            yield BadSetting(cause, better, lesser, cures=[{better: offer.pays[lesser]}])


def _players_gain(offer: _Offer, casino: CasinoTerms) -> Fraction:
    """At the stake that suits the player best."""

    def gain(stake_cents: int | None) -> Fraction:
        odds = casino.pay_table(offer.point)
        returns = (expected_return(offer.point, odds, it, stake_cents) for it in offer.wagers)
        return sum(returns) / Fraction(len(offer.wagers))

    if gain(None) > 0 and casino.round_down_to_cents:
        return max(map(gain, offer.limits.stakes_cents))
    return gain(None)
