"""Turns the settings into house rules, and refuses them at the line that makes a problem."""

from msgspec.structs import replace

from controller import backgammon
from controller.casino.paytable import DEFAULT_TERMS, Point, SideTerms, Terms
from controller.casino.stakes import Limits, Odds, Wager
from controller.table.house import House
from jumpbar.settings import sections as file
from jumpbar.settings.problems import problems
from jumpbar.settings.source import Source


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
    for cause, suspects in problems(house):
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
        return SideTerms(odds, _limits(section, default.limits), section.offered)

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
