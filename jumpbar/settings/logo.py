"""The house's logo: a picture beside the settings file, made fit for the players' display."""

import io
import warnings
from functools import lru_cache
from pathlib import Path

from PIL import Image, ImageOps

from controller.refusal import Refused
from dealer_ui.floor.settings import Picture

SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp", ".svg")
MAX_BYTES = 20 * 2**20
MAX_PIXELS = 16_000_000
SHOWN_PX = (960, 240)


def load_logo(path: Path) -> Picture:
    try:
        found = path.stat()
        if found.st_size > MAX_BYTES or not path.is_file():
            raise Refused(f"{path.name} is not a picture of at most {MAX_BYTES // 2**20} MiB.")
        return _load(path, found.st_mtime_ns)
    except FileNotFoundError:
        raise Refused(f"There is no picture {path.name} in {path.parent}.") from None
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        raise Refused(f"{path.name} cannot be read as a picture: save it as a PNG.") from None


def pictures_in(folder: Path) -> list[Path]:
    try:
        found = (each for each in folder.iterdir() if not each.name.startswith("."))
        return sorted(each for each in found if each.suffix.lower() in SUFFIXES)
    except OSError:
        return []  # a stick that has been pulled out


@lru_cache(maxsize=2)
def _load(path: Path, _changed_ns: int) -> Picture:
    if path.suffix.lower() == ".svg":
        if b"<svg" not in (drawing := path.read_bytes()):
            raise ValueError(path)
        return Picture(drawing, "image/svg+xml")
    with warnings.catch_warnings(action="ignore"), Image.open(path) as image:
        image.draft(None, (max(SHOWN_PX), max(SHOWN_PX)))  # a JPEG is shrunk as it is decoded
        if image.width * image.height > MAX_PIXELS:
            raise Refused(f"{path.name} is over {MAX_PIXELS // 10**6} megapixels: make it smaller.")
        small = (ImageOps.exif_transpose(image) or image).convert("RGBA")
    small.thumbnail(SHOWN_PX)
    small.save(png := io.BytesIO(), "PNG")
    return Picture(png.getvalue(), "image/png")
