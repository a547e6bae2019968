"""The `[casino]` section of the settings file."""

from collections.abc import Collection
from math import gcd
from typing import Literal

from msgspec import defstruct
from msgspec.structs import replace

from controller.games.casino.layout import POINTS, SEATS
from controller.games.casino.paytable import DEFAULT_TERMS, Point, SideTerms, Terms
from controller.games.casino.side_bets import SIDE_BETS
from controller.games.casino.stakes import Limits, Odds, Wager
from jumpbar.formats.values import Amount, Section, cents_or
from jumpbar.games.casino.limits import LEAST_SPREAD, MAX_STAKES, Tray, line_odds, up_to


class WrittenOdds:
    """Written `"3 to 5"`."""

    entered_as = "odds"

    def __init__(self, written: object) -> None:
        self.odds = Odds.parse(str(written))


class PointSection(Section, frozen=True):
    jump: WrittenOdds | None = None
    out: WrittenOdds | None = None
    max: Amount | None = None


class LimitsSection(Section, frozen=True):
    min: Amount | None = None
    max: Amount | None = None
    step: Amount | None = None


def _side_bet_section(wager: Wager) -> tuple[str, type, object]:
    """Its limits, whether it is offered, and a key for each winning line."""
    lines = [(line, WrittenOdds | None, None) for line in SIDE_BETS[wager].lines]
    section = defstruct(wager, [("offered", bool, True), *lines], bases=(LimitsSection,))
    return wager, section, section()


_SideBets = defstruct("_SideBets", map(_side_bet_section, SIDE_BETS), bases=(LimitsSection,))


class CasinoSection(_SideBets):  # type: ignore[misc,valid-type]
    seats: int = len(SEATS)
    rounding: Literal["exact", "down"] = "exact"
    paid_confirms: bool = False
    leaderboard: bool = True
    point1: PointSection = PointSection()
    point2: PointSection = PointSection()
    point3: PointSection = PointSection()
    point4: PointSection = PointSection()
    point5: PointSection = PointSection()


def _odds(written: WrittenOdds | None, default: Odds) -> Odds:
    return written.odds if written else default


def terms_from(casino: CasinoSection, chips_cents: tuple[int, ...]) -> Terms:
    tray = Tray(chips_cents, min(chips_cents) if casino.rounding == "down" else 0)
    sections = [getattr(casino, f"point{number}") for number in POINTS]
    odds = [
        (_odds(section.jump, default.jump), _odds(section.out, default.out))
        for section, default in zip(sections, DEFAULT_TERMS.points, strict=True)
    ]
    pays = [each for pair in odds for each in pair]
    limits = _limits(casino, DEFAULT_TERMS.limits(1), tray, pays, line_odds(DEFAULT_TERMS))

    def point(number: int) -> Point:
        most = cents_or(sections[number - 1].max, limits.max_cents)
        return Point(*odds[number - 1], replace(limits, max_cents=most))

    def side_bet(wager: Wager) -> SideTerms:
        section, default = getattr(casino, wager), DEFAULT_TERMS.side_bets[wager]
        lines = {line: _odds(getattr(section, line), it) for line, it in default.odds.items()}
        side_limits = _limits(section, default.limits, tray, lines.values(), default.odds.values())
        return SideTerms(lines, side_limits, section.offered)

    return Terms(
        points=(point(1), point(2), point(3), point(4), point(5)),
        side_bets={wager: side_bet(wager) for wager in DEFAULT_TERMS.side_bets},
        round_down_to_cents=tray.round_down_to_cents,
        seats=casino.seats,
        paid_confirms=casino.paid_confirms,
        leaderboard=casino.leaderboard,
    )


def _limits(
    section: LimitsSection,
    default: Limits,
    tray: Tray,
    odds: Collection[Odds],
    default_odds: Collection[Odds],
) -> Limits:
    """Limits left unsaid are the defaults, unless these chips rule the defaults out."""

    def or_else(unsaid: Limits) -> Limits:
        return Limits(
            cents_or(section.min, unsaid.min_cents),
            cents_or(section.max, unsaid.max_cents),
            cents_or(section.step, unsaid.step_cents),
        )

    if tray.round_down_to_cents:
        # Any stake can be paid, so keep them round: min = 2 must not give 2, 7, 12.
        step = cents_or(section.step, gcd(default.step_cents, cents_or(section.min, 0)))
        least = up_to(default.min_cents, step)
        most = default.max_cents if least < default.max_cents else LEAST_SPREAD * least
        default = Limits(least, most, step)
    plain = or_else(default)
    works = plain.stakes_cents and tray.takes(plain.stakes_cents[:MAX_STAKES], odds)
    if works or tray.takes(default.stakes_cents, default_odds):
        return plain
    near = tray.limits_near(replace(default, step_cents=plain.step_cents), odds)
    spread = LEAST_SPREAD * cents_or(section.min, near.min_cents)
    return or_else(replace(near, max_cents=max(default.max_cents, spread)))
