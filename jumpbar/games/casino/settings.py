"""The `[casino]` section of the settings file."""

from msgspec import defstruct
from msgspec.structs import replace

from controller.games.casino.paytable import DEFAULT_TERMS, Point, SideTerms, Terms
from controller.games.casino.side_bets import SIDE_BETS
from controller.games.casino.stakes import Limits, Odds, Wager
from jumpbar.formats.values import Dollars, Section, cents_or


class WrittenOdds:
    """Written `"3 to 5"`."""

    def __init__(self, written: object) -> None:
        self.odds = Odds.parse(str(written))


class PointSection(Section, frozen=True):
    jump: WrittenOdds | None = None
    out: WrittenOdds | None = None
    max: Dollars | None = None


class LimitsSection(Section, frozen=True):
    min: Dollars | None = None
    max: Dollars | None = None
    step: Dollars | None = None


def _side_bet_section(wager: Wager) -> tuple[str, type, object]:
    """Its limits, whether it is offered, and a key for each winning line."""
    lines = [(line, WrittenOdds | None, None) for line in SIDE_BETS[wager].lines]
    section = defstruct(wager, [("offered", bool, True), *lines], bases=(LimitsSection,))
    return wager, section, section()


_SideBets = defstruct("_SideBets", map(_side_bet_section, SIDE_BETS), bases=(LimitsSection,))


class CasinoSection(_SideBets):  # type: ignore[misc,valid-type]
    point1: PointSection = PointSection()
    point2: PointSection = PointSection()
    point3: PointSection = PointSection()
    point4: PointSection = PointSection()
    point5: PointSection = PointSection()


def _odds(written: WrittenOdds | None, default: Odds) -> Odds:
    return written.odds if written else default


def _limits(section: LimitsSection, default: Limits) -> Limits:
    return Limits(
        cents_or(section.min, default.min_cents),
        cents_or(section.max, default.max_cents),
        cents_or(section.step, default.step_cents),
    )


def terms_from(casino: CasinoSection) -> Terms:
    def point(number: int) -> Point:
        section, default = getattr(casino, f"point{number}"), DEFAULT_TERMS.points[number - 1]
        limits = _limits(casino, default.limits)
        limits = replace(limits, max_cents=cents_or(section.max, limits.max_cents))
        return Point(_odds(section.jump, default.jump), _odds(section.out, default.out), limits)

    def side_bet(wager: Wager) -> SideTerms:
        section, default = getattr(casino, wager), DEFAULT_TERMS.side_bets[wager]
        odds = {line: _odds(getattr(section, line), pays) for line, pays in default.odds.items()}
        return SideTerms(odds, _limits(section, default.limits), section.offered)

    return Terms(
        points=(point(1), point(2), point(3), point(4), point(5)),
        side_bets={wager: side_bet(wager) for wager in DEFAULT_TERMS.side_bets},
    )
