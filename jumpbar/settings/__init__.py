"""The settings file: commented TOML, with a default for everything."""

from pathlib import Path
from typing import NamedTuple

from controller.money.currency import use_currency
from controller.table.house import House
from hardware.camera.settings import BoardCameraSettings, CameraSettings
from hardware.panel import PanelSettings
from hardware.shaker import ShakerSettings
from jumpbar.formats.toml import Source
from jumpbar.settings.house import currency_from, house_from
from jumpbar.settings.sections import PitSection, ScreenSection, all_sections

FILE_NAME = "jumpbar.toml"
TEMPLATE = Path(__file__).with_name(FILE_NAME)
FORMAT_VERSION = 1


class Settings(NamedTuple):
    """A device, or the pit, is None where the file has no section for it."""

    folder: Path
    """Where the file is; its relative paths start here."""

    data: Path
    photo_cap_bytes: int
    house: House
    screen: ScreenSection
    shaker: ShakerSettings | None
    camera: CameraSettings | None
    panel: PanelSettings | None
    pit: PitSection | None
    board_camera: BoardCameraSettings | None = None


def load_settings(path: Path | None) -> Settings:
    """Read and check a settings file; with None, give the defaults. Raises Refused."""
    return settings_from(Source(path or TEMPLATE), path.parent if path else Path())


def settings_from(source: Source, folder: Path) -> Settings:
    version = source.get("format")
    if isinstance(version, int) and version > FORMAT_VERSION:
        raise source.refuse("format", f"{version} is from a newer Jumpbar. Upgrade this one.")
    use_currency(currency_from(source))
    sections = source.convert(all_sections())
    return Settings(
        folder=folder,
        data=folder / sections.table.data,
        photo_cap_bytes=sections.table.photo_store_mb * 2**20,
        house=house_from(sections, source, Source(TEMPLATE)),
        screen=sections.screen,
        shaker=sections.shaker,
        camera=sections.camera,
        board_camera=sections.board_camera,
        panel=sections.panel,
        pit=sections.pit,
    )
