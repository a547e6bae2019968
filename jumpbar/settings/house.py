"""Turns the settings into house rules, and refuses any under which the table could pay wrong."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from controller import backgammon
from controller.casino.layout import POINTS, name_of
from controller.casino.odds import expected_return, house_edge
from controller.casino.paytable import DEFAULT_TERMS, Point, SideTerms, Terms
from controller.casino.stakes import Limits, Odds, Wager
from controller.messages import MAX_NAME_CHARS, check_text
from controller.money import dollars, in_chips
from controller.refusal import Refused
from controller.table.house import House
from jumpbar.settings import sections as file
from jumpbar.settings.source import Source

MAX_STAKES = 2_000


class _Problem(NamedTuple):
    cause: str
    suspects: list[str]
    """The keys that could be at fault, the likeliest first."""


def house_from(sections: file.Sections, source: Source, defaults: Source) -> House:
    table, default = sections.table, House()
    chips = sorted({chip.cents for chip in table.chips}) if table.chips else default.chips_cents
    house = House(
        table_name=default.table_name if table.name is None else table.name.strip(),
        day_starts=table.day_starts.time if table.day_starts else default.day_starts,
        chips_cents=tuple(chips),
        casino=_terms(sections.casino),
        backgammon=_backgammon(sections.backgammon, min(chips), source),
    )
    for cause, suspects in _problems(house):
        changed = (key for key in suspects if source.get(key) not in (None, defaults.get(key)))
        raise source.refuse(next(changed, suspects[0]), cause)
    return house


def _cents(written: file.Dollars | None, default: int) -> int:
    return written.cents if written else default


def _odds(written: file.WrittenOdds | None, default: Odds) -> Odds:
    return written.odds if written else default


def _limits(section: file.LimitsSection, default: Limits) -> Limits:
    return Limits(
        _cents(section.min, default.min_cents),
        _cents(section.max, default.max_cents),
        _cents(section.step, default.step_cents),
    )


def _terms(casino: file.CasinoSection) -> Terms:
    def point(number: int) -> Point:
        section, default = getattr(casino, f"point{number}"), DEFAULT_TERMS.points[number - 1]
        limits = _limits(casino, default.limits)
        limits = replace(limits, max_cents=_cents(section.max, limits.max_cents))
        return Point(_odds(section.jump, default.jump), _odds(section.out, default.out), limits)

    def side_bet(wager: Wager) -> SideTerms:
        section, default = getattr(casino, wager), DEFAULT_TERMS.side_bets[wager]
        odds = {line: _odds(getattr(section, line), pays) for line, pays in default.odds.items()}
        return SideTerms(odds, _limits(section, default.limits))

    return Terms(
        points=(point(1), point(2), point(3), point(4), point(5)),
        side_bets={wager: side_bet(wager) for wager in DEFAULT_TERMS.side_bets},
    )


def _backgammon(
    section: file.BackgammonSection, smallest_chip_cents: int, source: Source
) -> backgammon.HouseRules:
    percent = section.commission_percent
    if not percent.is_finite() or not 0 <= percent <= 100 or round(percent, 2) != percent:
        raise source.refuse("backgammon.commission_percent", "Give 0 to 100, to two decimals.")
    default = backgammon.HouseRules()
    return backgammon.HouseRules(
        min_stake_cents=_cents(
            section.min_stake, max(default.min_stake_cents, smallest_chip_cents)
        ),
        max_stake_cents=_cents(section.max_stake, default.max_stake_cents),
        commission_basis_points=int(percent * 100),
        commission_cap_cents=section.commission_cap.cents if section.commission_cap else None,
        smallest_chip_cents=smallest_chip_cents,
        options=backgammon.Options(
            jacoby=section.jacoby,
            beavers=section.beavers,
            raccoons=section.raccoons,
            settlements=section.settlements,
            automatic_doubles=section.automatic_doubles,
            cube_cap=section.cube_cap,
            loss_limit_cents=section.loss_limit.cents if section.loss_limit else None,
        ),
    )


def _problems(house: House) -> Iterator[_Problem]:
    try:
        check_text(house.table_name, "the table's name", MAX_NAME_CHARS)
    except Refused as refusal:
        yield _Problem(str(refusal), ["table.name"])
    for point in POINTS:
        yield from _point_problems(house, point)
    for wager in house.casino.side_bets:
        yield from _side_bet_problems(house, wager)
    try:
        backgammon.check_house_rules(house.backgammon)
    except Refused as refusal:
        keys = ["cube_cap", "raccoons", "loss_limit", "min_stake", "max_stake"]
        named = [key for key in keys if key.split("_")[-1].rstrip("s") in str(refusal).lower()]
        yield _Problem(str(refusal), [*(f"backgammon.{key}" for key in named), "table.chips"])


def _point_problems(house: House, point: int) -> Iterator[_Problem]:
    terms, key = house.casino.points[point - 1], f"casino.point{point}"
    limit_keys = [f"{key}.max", "casino.max", "casino.min", "casino.step"]
    pays = {f"{key}.jump": terms.jump, f"{key}.out": terms.out}
    yield from _stake_problems(terms.limits, limit_keys, pays, house.chips_cents)
    edge = house_edge(point, house.casino.pay_table(point))
    if edge < 0:
        cause = f"Jump and Out at point {point} would favour the player by {float(-edge):.2%}."
        yield _Problem(cause, [*pays])


def _side_bet_problems(house: House, wager: Wager) -> Iterator[_Problem]:
    terms = house.casino.side_bets[wager]
    limit_keys = [f"casino.{wager}.{key}" for key in ("max", "min", "step")]
    pays = {f"casino.{wager}.{line}": odds for line, odds in terms.odds.items()}
    yield from _stake_problems(terms.limits, limit_keys, pays, house.chips_cents)
    gain = expected_return(1, house.casino.pay_table(1), wager)
    if gain > 0:
        yield _Problem(f"{name_of(wager)} would favour the player by {float(gain):.2%}.", [*pays])


def _stake_problems(
    limits: Limits, limit_keys: list[str], pays: dict[str, Odds], chips: tuple[int, ...]
) -> Iterator[_Problem]:
    stakes = limits.stakes_cents
    span = f"{dollars(limits.min_cents)} to {dollars(limits.max_cents)}"
    if not stakes:
        yield _Problem(f"The minimum is over the maximum: {span}.", limit_keys)
    if len(stakes) > MAX_STAKES:
        yield _Problem(f"{span} is more than {MAX_STAKES:,} steps: raise the step.", limit_keys)
    stake_keys = [*(key for key in limit_keys if not key.endswith("max")), "table.chips"]
    for stake in stakes:
        if not _payable(Fraction(stake), chips):
            yield _Problem(f"A bet of {dollars(stake)} cannot be made in these chips.", stake_keys)
        for key, odds in pays.items():
            if not _payable(stake * odds.ratio, chips):
                cause = f"A bet of {dollars(stake)} at {odds} cannot be paid exactly in chips."
                yield _Problem(cause, [key, *stake_keys])


def _payable(cents: Fraction, chips: tuple[int, ...]) -> bool:
    return cents.denominator == 1 and in_chips(cents.numerator, chips) is not None
