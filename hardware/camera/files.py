"""Pictures and rig files on disk. A file that cannot be used is refused by name."""

import re
import stat
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import cv2
import numpy as np
from msgspec import DecodeError, Struct
from PIL import Image, ImageOps, UnidentifiedImageError

from controller.files.disk import replace_durably
from controller.files.text import decode_text
from controller.refusal import Refused
from vision.dice.rig import MAX_RIG_BYTES, Rig, decode_rig, encode_rig
from vision.reading import Frame

MAX_PICTURE_BYTES = 400_000_000
MAX_JPEG_MEGAPIXELS = 80
MAX_MEGAPIXELS = 36  # of what is decoded whole, which takes up to 25 bytes a pixel
MIN_SIDE_PX = 32
MAX_SET_UP_BYTES = 8 * 2**20
ENOUGH_PX = 1600  # a JPEG with twice this on its short side is decoded smaller, and much faster

_PICTURE_FORMATS = ("JPEG", "PNG", "WEBP", "TIFF", "BMP", "GIF", "PPM")
_HEIC_START = re.compile(rb"....ftyp(hei.|hev[cx]|m[is]f1|avi[fs])", re.DOTALL)

T = TypeVar("T")


def is_picture(path: str | Path) -> bool:
    """Even one that `load_picture` will refuse."""
    if _HEIC_START.match(_first_bytes(path, 16)):
        return True
    try:
        with warnings.catch_warnings(action="ignore"):
            Image.open(path, formats=_PICTURE_FORMATS).close()
    except Exception as error:  # any other failure is that of a picture
        return not isinstance(error, UnidentifiedImageError)
    return True


def load_picture(path: str | Path) -> Frame:
    """The picture upright, in 8-bit colour."""
    check_file(path, MAX_PICTURE_BYTES)
    if _HEIC_START.match(_first_bytes(path, 16)):
        raise Refused(
            f"{path}: HEIC and AVIF pictures cannot be read. Export it as a JPEG; an iPhone takes "
            "those once its camera's format is set to Most Compatible."
        )
    try:
        with warnings.catch_warnings(action="ignore"):  # of odd metadata, and of large pictures
            image = _decode(path)
        return _as_frame(image)
    except Image.DecompressionBombError:
        raise Refused(
            f"{path}: the picture is over the limit of {MAX_MEGAPIXELS} megapixels, or "
            f"{MAX_JPEG_MEGAPIXELS} megapixels for a JPEG. Save it smaller."
        ) from None
    except UnidentifiedImageError:
        raise Refused(
            f"{path}: not a picture that can be read (JPEG, PNG, WebP, TIFF, BMP, GIF or PNM)."
        ) from None
    except (OSError, SyntaxError, ValueError, EOFError, TypeError) as error:
        raise Refused(f"{path}: the picture is cut short or damaged ({error}).") from error


def _decode(path: str | Path) -> Image.Image:
    with Image.open(path, formats=_PICTURE_FORMATS) as image:
        if image.width * image.height > MAX_JPEG_MEGAPIXELS * 1_000_000:
            raise Image.DecompressionBombError
        if min(image.size) < MIN_SIDE_PX:
            raise Refused(f"{path}: the picture is under {MIN_SIDE_PX} pixels on a side.")
        image.draft(None, (ENOUGH_PX, ENOUGH_PX))
        if image.width * image.height > MAX_MEGAPIXELS * 1_000_000:
            raise Image.DecompressionBombError
        image.load()
        ImageOps.exif_transpose(image, in_place=True)
        return image


def _as_frame(image: Image.Image) -> Frame:
    if image.mode.startswith(("I", "F")):
        # Pillow would clip deep greys; and sensors often fill only 10 or 12 of the 16 bits.
        deep: Frame = np.nan_to_num(np.asarray(image, np.float32))
        grey: Frame = cv2.convertScaleAbs(deep, alpha=255 / (float(deep.max()) or 1))
        return cv2.cvtColor(grey, cv2.COLOR_GRAY2BGR)
    if image.has_transparency_data:
        clear = image if image.mode == "RGBA" else image.convert("RGBA")
        image = Image.new("RGB", clear.size, "grey")
        image.paste(clear, mask=clear)
    rgb = image if image.mode == "RGB" else image.convert("RGB")
    return cv2.cvtColor(np.asarray(rgb), cv2.COLOR_RGB2BGR)


def load_rig(path: str | Path) -> Rig:
    try:
        return decode_rig(_first_bytes(path, MAX_RIG_BYTES + 1))
    except ValueError as error:
        raise Refused(
            f"{path}: not a usable rig file: {error}. `jumpbar calibrate` makes one."
        ) from error


def load_set_up(path: Path | None, decode: Callable[[str], T], what: str) -> T | None:
    """The rig file of a camera that is set up on the screen, or None if it has none yet."""
    if path is None or not path.is_file():
        return None
    with path.open("rb") as file:
        stored = file.read(MAX_SET_UP_BYTES)
    try:
        return decode(decode_text(stored, path))
    except (DecodeError, ValueError) as error:
        raise Refused(
            f"{path}: not a usable {what} file: {error}. Delete it, and set it up again."
        ) from error


def save_rig(rig: Struct, path: Path) -> None:
    """Any camera's."""
    try:
        replace_durably(path, encode_rig(rig))
    except OSError as error:
        raise Refused(f"{path}: the rig cannot be saved: {error.strerror}.") from error


def check_file(path: str | Path, max_bytes: int | None = None) -> None:
    try:
        status = Path(path).stat()
    except OSError as error:
        raise Refused(f"{path}: {error.strerror}.") from error
    if not stat.S_ISREG(status.st_mode):  # a pipe or a device could keep us waiting for ever
        raise Refused(f"{path}: not a file.")
    if status.st_size == 0:
        raise Refused(f"{path}: the file is empty.")
    if max_bytes and status.st_size > max_bytes:
        raise Refused(f"{path}: the file is over the limit of {max_bytes // 1_000_000:,} MB.")


def _first_bytes(path: str | Path, count: int) -> bytes:
    check_file(path)
    try:
        with Path(path).open("rb") as file:
            return file.read(count)
    except OSError as error:
        raise Refused(f"{path}: {error.strerror}.") from error
