"""The sections of the settings file. Each game adds its own, under its name."""

from functools import cache
from typing import Annotated, cast

from msgspec import Meta, Struct, defstruct

from controller.files.photos import DEFAULT_CAP_BYTES
from controller.house import DEFAULT_CHIPS_CENTS, ChipValue, HouseBasics
from controller.settings import DeclaredSetting, Setting, SettingKind, declared
from hardware.camera.settings import (
    BetCameraSettings,
    BoardCameraSettings,
    CameraSettings,
    SourceSettings,
)
from hardware.panel import PanelSettings
from hardware.shaker import ShakerSettings
from jumpbar.games.registry import PARTS

FORMAT_VERSION = 1


class TableSection(Struct, frozen=True):
    house: HouseBasics = HouseBasics()
    chips: Annotated[
        tuple[ChipValue, ...],
        Setting("Chips", "The values in the tray, and their colours", kind=SettingKind.CHIPS),
    ] = tuple(map(ChipValue, DEFAULT_CHIPS_CENTS))
    data: Annotated[
        str, Setting("Data", "The journal's folder, from this file's own", on_screen=False)
    ] = "data"
    photo_store_mb: Annotated[
        int,
        Meta(ge=1, le=1_000_000),
        Setting("Photographs", "Past this, the oldest photographs are dropped", on_screen=False),
    ] = DEFAULT_CAP_BYTES // 2**20


class ScreenSection(Struct, frozen=True):
    host: Annotated[str, Setting("Host", '"0.0.0.0" lets displays on the network connect')] = (
        "127.0.0.1"
    )
    port: Annotated[int, Meta(ge=1, le=65_535), Setting("Port", "Of every screen")] = 8080
    hosts: Annotated[
        tuple[str, ...], Setting("Names", "DNS names, besides its own, that screens reach it by")
    ] = ()


class PitSection(Struct, frozen=True):
    url: Annotated[
        str,
        Meta(min_length=1),
        Setting("URL", "Its database", example="postgresql://table1:PASSWORD@pit.example/jumpbar"),
    ]

    def __repr__(self) -> str:
        return "PitSection(...)"  # the URL may hold a password


class HouseSections(Struct, frozen=True):
    """With the games' sections, the rules that the journal keeps and the screen changes."""

    table: Annotated[TableSection, Setting("Table", "Its names, money and chips")] = TableSection()


class Sections(Struct, frozen=True):
    """A device, or the pit, is None where the file has no section for it."""

    format: Annotated[
        int, Meta(ge=1, le=FORMAT_VERSION), Setting("Format", "A later one is a newer Jumpbar's")
    ] = FORMAT_VERSION
    rules: HouseSections = HouseSections()
    screen: Annotated[ScreenSection, Setting("Screens", "Where the web server listens")] = (
        ScreenSection()
    )
    shaker: Annotated[ShakerSettings | None, Setting("Shaker", "On a serial port")] = None
    camera: Annotated[CameraSettings | None, Setting("Dice camera", "Over the dice tray")] = None
    board_camera: Annotated[
        BoardCameraSettings | None, Setting("Board camera", "Over a backgammon board, to referee")
    ] = None
    bet_camera: Annotated[
        BetCameraSettings | None, Setting("Bet camera", "At the dealer's place, to read the bets")
    ] = None
    panel: Annotated[
        PanelSettings | None, Setting("Panel", "BCM pin numbers; 0 for a part that is not fitted")
    ] = None
    pit: Annotated[
        PitSection | None, Setting("Pit", "Forwards the journal to PostgreSQL; needs the pit extra")
    ] = None


@cache
def house_sections() -> type[HouseSections]:
    games = [(name, Annotated[it.section, it.heading], it.section()) for name, it in PARTS.items()]
    return cast(type[HouseSections], defstruct("WithGames", games, bases=(HouseSections,)))


@cache
def all_sections() -> type[Sections]:
    rules = "rules", house_sections(), house_sections()()
    return cast(type[Sections], defstruct("AllSections", [rules], bases=(Sections,)))


def all_keys() -> dict[str, DeclaredSetting]:
    return declared(all_sections())


@cache
def camera_sections() -> dict[str, Setting]:
    """One for each job that a camera can have."""
    held = ((key, it.setting, getattr(it.type, "cls", object)) for key, it in all_keys().items())
    return {key: setting for key, setting, cls in held if issubclass(cls, SourceSettings)}


@cache
def house_keys() -> dict[str, DeclaredSetting]:
    keys = declared(house_sections()).items()
    return {key: it for key, it in keys if it.setting.on_screen and it.kind != SettingKind.SECTION}
