"""The `[casino]` section of the settings file.

Odds and limits are worked out here. Any other setting is declared in `CasinoTerms`.
"""

from collections.abc import Collection
from math import gcd
from statistics import mode
from typing import Annotated, Any, Literal

from msgspec import defstruct
from msgspec.structs import asdict, replace

from controller.games.casino.layout import POINTS
from controller.games.casino.paytable import DEFAULT_TERMS, CasinoTerms, Point, SideTerms
from controller.games.casino.side_bets import SIDE_BETS
from controller.games.casino.stakes import Limits, Odds, Wager
from controller.settings import Setting, SettingKind, declared
from jumpbar.games.casino.limits import LEAST_SPREAD, MAX_STAKES, ChipSet, line_odds, up_to

_Field = tuple[str, Any, object]


def _odds(name: str, title: str, what: str, default: Odds) -> _Field:
    return (
        name,
        Annotated[Odds, Setting(title, what, kind=SettingKind.ODDS, check=Odds.parse)],
        default,
    )


def _amount(name: str, setting: Setting) -> _Field:
    return name, Annotated[int | None, setting], None


def _limit_fields(usual: Limits, on: str, *, at_first_run: bool = False) -> list[_Field]:
    def limit(name: str, title: str, what: str, first: bool = at_first_run) -> _Field:
        return _amount(name, Setting(title, what, example=getattr(usual, name), at_first_run=first))

    return [
        limit("min_cents", "Minimum bet", f"The least on {on}"),
        limit("max_cents", "Maximum bet", f"The most on {on}"),
        limit("step_cents", "Step", "Bets rise from the minimum by this much", first=False),
    ]


def _section(name: str, heading: Setting, fields: list[_Field]) -> _Field:
    section = defstruct(name, fields, frozen=True)
    return name, Annotated[section, heading], section()


def _point_section(number: int) -> _Field:
    usual, title = DEFAULT_TERMS.points[number - 1], f"Point {number}"
    most = Setting("Maximum", "A limit for this point alone", example=25_00, unset="As the table")
    fields = [
        _odds("jump", "Jump", "What a winning Jump pays", usual.jump),
        _odds("out", "Out", "What a winning Out pays", usual.out),
        _amount("max_cents", most),
    ]
    return _section(f"point{number}", Setting(title, f"{title}'s odds", page="Odds"), fields)


def _side_bet_section(wager: Wager) -> _Field:
    bet = SIDE_BETS[wager]
    offered = "offered", Annotated[bool, Setting("Offered", "Whether it may be bet")], True
    lines = [
        _odds(key, line.words, f"The odds for {line.words.lower()}", line.odds)
        for key, line in bet.lines.items()
    ]
    fields = [offered, *_limit_fields(bet.limits, bet.name), *lines]
    return _section(wager, Setting(bet.name, "A side bet"), fields)


def _as_declared(values: object) -> dict[str, Any]:
    return {name: getattr(values, name) for name in _DECLARED}


_DECLARED = {it.path[0]: it for it in declared(CasinoTerms).values()}
_Fields = defstruct(
    "_Fields",
    [
        *_limit_fields(DEFAULT_TERMS.limits(1), "each of Jump and Out", at_first_run=True),
        *map(_point_section, POINTS),
        *map(_side_bet_section, SIDE_BETS),
        *((name, it.annotation, it.default) for name, it in _DECLARED.items()),
    ],
    frozen=True,
)


class CasinoSection(_Fields):  # type: ignore[misc,valid-type]
    rounding: Annotated[
        Literal["exact", "down"], Setting("Rounding", "Wins are exact, or down to the least chip")
    ] = "exact"


def terms_from(casino: CasinoSection, chips_cents: tuple[int, ...]) -> CasinoTerms:
    tray = ChipSet(chips_cents, min(chips_cents) if casino.rounding == "down" else 0)
    sections = [getattr(casino, f"point{number}") for number in POINTS]
    pays = [odds for section in sections for odds in (section.jump, section.out)]
    limits = _limits(casino, DEFAULT_TERMS.limits(1), tray, pays, line_odds(DEFAULT_TERMS))

    def point(number: int) -> Point:
        it = sections[number - 1]
        return Point(it.jump, it.out, replace(limits, max_cents=it.max_cents or limits.max_cents))

    def side_bet(wager: Wager) -> SideTerms:
        section, default = getattr(casino, wager), DEFAULT_TERMS.side_bets[wager]
        lines = {line: getattr(section, line) for line in default.odds}
        side_limits = _limits(section, default.limits, tray, lines.values(), default.odds.values())
        return SideTerms(lines, side_limits, section.offered)

    return CasinoTerms(
        points=(point(1), point(2), point(3), point(4), point(5)),
        side_bets={wager: side_bet(wager) for wager in DEFAULT_TERMS.side_bets},
        round_down_to_cents=tray.round_down_to_cents,
        **_as_declared(casino),
    )


def section_of(terms: CasinoTerms) -> CasinoSection:
    """The maximum that most points have is taken for the table's."""
    usual, limits = CasinoSection(), mode(point.limits for point in terms.points)
    sections: dict[str, Any] = {}
    for number, it in zip(POINTS, terms.points, strict=True):
        own = None if it.limits == limits else it.limits.max_cents
        sections[f"point{number}"] = {"jump": it.jump, "out": it.out, "max_cents": own}
    for wager, side in terms.side_bets.items():
        sections[wager] = {"offered": side.offered, **asdict(side.limits), **side.odds}
    return CasinoSection(
        **asdict(limits),
        **{name: replace(getattr(usual, name), **fields) for name, fields in sections.items()},
        rounding="down" if terms.round_down_to_cents else "exact",
        **_as_declared(terms),
    )


def _limits(
    section: Any,
    default: Limits,
    tray: ChipSet,
    odds: Collection[Odds],
    default_odds: Collection[Odds],
) -> Limits:
    """A step or a maximum that is left unsaid gives way, so that the maximum can be bet."""
    limits = _following_chips(section, default, tray, odds, default_odds)
    if section.max_cents is None and limits.stakes_cents:
        return replace(limits, max_cents=limits.stakes_cents[-1])
    step = section.step_cents or tray.step_to_reach(limits, odds)
    return replace(limits, step_cents=step or limits.step_cents)


def _following_chips(
    section: Any,
    default: Limits,
    tray: ChipSet,
    odds: Collection[Odds],
    default_odds: Collection[Odds],
) -> Limits:
    """Limits left unsaid are the defaults, unless these chips rule the defaults out."""

    def or_else(unsaid: Limits) -> Limits:
        return Limits(
            section.min_cents or unsaid.min_cents,
            section.max_cents or unsaid.max_cents,
            section.step_cents or unsaid.step_cents,
        )

    if tray.round_down_to_cents:
        # Any stake can be paid, so keep them round: min = 2 must not give 2, 7, 12.
        step = section.step_cents or gcd(default.step_cents, section.min_cents or 0)
        least = up_to(default.min_cents, step)
        most = default.max_cents if least < default.max_cents else LEAST_SPREAD * least
        default = Limits(least, most, step)
    plain = or_else(default)
    works = plain.stakes_cents and tray.takes(plain.stakes_cents[:MAX_STAKES], odds)
    if works or tray.takes(default.stakes_cents, default_odds):
        return plain
    near = tray.limits_near(replace(default, step_cents=plain.step_cents), odds)
    spread = LEAST_SPREAD * (section.min_cents or near.min_cents)
    return or_else(replace(near, max_cents=max(default.max_cents, spread)))
