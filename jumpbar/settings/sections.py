"""The sections and keys of the settings file."""

from typing import Annotated, cast

from msgspec import Meta, defstruct

from controller.files.photos import DEFAULT_CAP_BYTES
from hardware.camera.settings import BoardCameraSettings, CameraSettings
from hardware.panel import PanelSettings
from hardware.shaker import ShakerSettings
from jumpbar.formats.values import Amount, Chip, Section, TimeOfDay
from jumpbar.games.registry import PARTS

MAX_CHIP_KINDS = 10


class TableSection(Section, frozen=True):
    name: str | None = None
    house_name: str = ""
    logo: str = ""
    data: str = "data"
    day_starts: TimeOfDay | None = None
    currency: str | None = None
    locale: str | None = None
    chips: Annotated[list[Chip], Meta(min_length=1, max_length=MAX_CHIP_KINDS)] | None = None
    large: Amount | None = None
    photo_store_mb: Annotated[int, Meta(ge=1, le=1_000_000)] = DEFAULT_CAP_BYTES // 2**20


class ScreenSection(Section, frozen=True):
    host: str = "127.0.0.1"
    port: Annotated[int, Meta(ge=1, le=65_535)] = 8080
    hosts: tuple[str, ...] = ()


class PitSection(Section, frozen=True):
    url: Annotated[str, Meta(min_length=1)]

    def __repr__(self) -> str:
        return "PitSection(...)"  # the URL may hold a password


class SharedSections(Section, frozen=True):
    format: Annotated[int, Meta(ge=1)] = 1
    table: TableSection = TableSection()
    screen: ScreenSection = ScreenSection()
    shaker: ShakerSettings | None = None
    camera: CameraSettings | None = None
    board_camera: BoardCameraSettings | None = None
    panel: PanelSettings | None = None
    pit: PitSection | None = None


def all_sections() -> type[SharedSections]:
    """With one more for each game, under its name."""
    games = [(name, part.section, part.section()) for name, part in PARTS.items()]
    return cast(type[SharedSections], defstruct("Sections", games, bases=(SharedSections,)))
