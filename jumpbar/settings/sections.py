"""The sections and keys of the settings file. None means that the built-in default holds."""

from datetime import time
from decimal import Decimal
from typing import Annotated

from msgspec import Meta, Struct, defstruct

from controller.backgammon.terms import MAX_AUTOMATIC_DOUBLES
from controller.casino.side_bets import SIDE_BETS
from controller.casino.stakes import Odds, Wager
from controller.money import parse_dollars
from controller.photos import DEFAULT_CAP_BYTES
from controller.refusal import Refused
from hardware.camera.settings import CameraSettings
from hardware.panel import PanelSettings
from hardware.shaker import ShakerSettings

MAX_CHIP_KINDS = 10


class Dollars:
    """Written `10`, `7.50` or `"$1,000"`."""

    def __init__(self, written: object) -> None:
        self.cents = parse_dollars(str(written))
        if not self.cents:
            raise Refused("It must be more than $0.")


class WrittenOdds:
    """Written `"3 to 5"`."""

    def __init__(self, written: object) -> None:
        self.odds = Odds.parse(str(written))


class TimeOfDay:
    """Written `"06:00"` or `06:00:00`."""

    def __init__(self, written: object) -> None:
        hours, _, rest = str(written).strip().partition(":")
        try:
            self.time = time.fromisoformat(f"{hours:0>2}:{rest}").replace(tzinfo=None)
        except ValueError:
            raise Refused(f'{written} is not a time of day, such as "06:00".') from None


class _Section(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class TableSection(_Section, frozen=True):
    name: str | None = None
    data: str = "data"
    day_starts: TimeOfDay | None = None
    chips: Annotated[list[Dollars], Meta(min_length=1, max_length=MAX_CHIP_KINDS)] | None = None
    photo_store_mb: Annotated[int, Meta(ge=1, le=1_000_000)] = DEFAULT_CAP_BYTES // 2**20


class PointSection(_Section, frozen=True):
    jump: WrittenOdds | None = None
    out: WrittenOdds | None = None
    max: Dollars | None = None


class LimitsSection(_Section, frozen=True):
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


class BackgammonSection(_Section, frozen=True):
    min_stake: Dollars | None = None
    max_stake: Dollars | None = None
    commission_percent: Decimal = Decimal(0)
    commission_cap: Dollars | None = None
    loss_limit: Dollars | None = None
    jacoby: bool = False
    beavers: bool = True
    raccoons: bool = False
    settlements: bool = False
    automatic_doubles: Annotated[int, Meta(ge=0, le=MAX_AUTOMATIC_DOUBLES)] = 0
    cube_cap: int = 64


class ScreenSection(_Section, frozen=True):
    host: str = "127.0.0.1"
    port: Annotated[int, Meta(ge=1, le=65_535)] = 8080
    hosts: tuple[str, ...] = ()


class PitSection(_Section, frozen=True):
    url: Annotated[str, Meta(min_length=1)]

    def __repr__(self) -> str:
        return "PitSection(...)"  # the URL may hold a password


class Sections(_Section, frozen=True):
    format: Annotated[int, Meta(ge=1)] = 1
    table: TableSection = TableSection()
    casino: CasinoSection = CasinoSection()
    backgammon: BackgammonSection = BackgammonSection()
    screen: ScreenSection = ScreenSection()
    shaker: ShakerSettings | None = None
    camera: CameraSettings | None = None
    panel: PanelSettings | None = None
    pit: PitSection | None = None
