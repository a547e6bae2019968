"""The rig file: where the tray is in one camera's picture, and how it and its dice look."""

import hashlib
import json
from typing import Annotated

import msgspec
import numpy as np
from msgspec import Meta, Struct

from vision.dice.lessons import Lesson
from vision.dice.level import ANY_ODDS, SURELY_COCKED, Stance
from vision.reading import Frame

FORMAT = 2  # 1 ended at `felt`
MAX_RIG_BYTES = 1_000_000
MAX_FELT_PX = 256
MIN_TRAY = 0.1  # of the picture's width, and of its height

Part = Annotated[float, Meta(ge=0, le=1)]
Pixels = Annotated[int, Meta(ge=1, le=20_000)]


class Tray(Struct, frozen=True, forbid_unknown_fields=True):
    """Its edges, as fractions of the picture's width and height."""

    left: Part = 0.0
    top: Part = 0.0
    right: Part = 1.0
    bottom: Part = 1.0

    def __post_init__(self) -> None:
        if round(min(self.right - self.left, self.bottom - self.top), 6) < MIN_TRAY:
            raise ValueError(f"The tray must span at least {MIN_TRAY:.0%} of the picture each way")

    def crop(self, frame: Frame) -> Frame:
        height, width = frame.shape[:2]
        top, left = int(self.top * height), int(self.left * width)
        bottom, right = int(self.bottom * height), int(self.right * width)
        return frame[top : max(bottom, top + 1), left : max(right, left + 1)]


class Felt(Struct, frozen=True, forbid_unknown_fields=True):
    """A small picture of the empty tray."""

    width: Annotated[int, Meta(ge=1, le=MAX_FELT_PX)]
    height: Annotated[int, Meta(ge=1, le=MAX_FELT_PX)]
    bgr: bytes

    def __post_init__(self) -> None:
        if len(self.bgr) != self.width * self.height * 3:
            raise ValueError("The picture of the empty tray is damaged")

    @property
    def pixels(self) -> Frame:
        return np.frombuffer(self.bgr, np.uint8).reshape(self.height, self.width, 3)


class Rig(Struct, frozen=True, forbid_unknown_fields=True):
    format: Annotated[int, Meta(ge=1)]
    tray: Tray
    tray_px: tuple[Pixels, Pixels]
    die_px: Annotated[float, Meta(ge=4, le=20_000)]
    flat_dice: Annotated[tuple[Stance, ...], Meta(min_length=1)]
    felt: Felt
    quiet: bool = False  # nothing but dice has come or gone for many throws
    busy: bool = False  # other things come and go in the picture, so they are no reason to refuse
    lessons: tuple[Lesson, ...] = ()
    least_odds: Annotated[float, Meta(ge=ANY_ODDS, le=-ANY_ODDS)] = SURELY_COCKED  # of lying flat
    misread: tuple[int, ...] = ()  # faces that are no longer believed

    def __post_init__(self) -> None:
        if self.die_px > min(self.tray_px):
            raise ValueError("`die_px` is larger than the tray")


class _RigHeader(Struct):
    format: int


def encode_rig(rig: Struct) -> bytes:
    return msgspec.json.format(msgspec.json.encode(rig)) + b"\n"


def fingerprint(rig: Rig | None) -> str:
    """Names a calibration in the journal."""
    return hashlib.sha256(encode_rig(rig)).hexdigest()[:12] if rig else ""


def decode_rig(data: bytes) -> Rig:
    """Raises ValueError, naming what is wrong."""
    if len(data) > MAX_RIG_BYTES:
        raise ValueError(f"it is over {MAX_RIG_BYTES:,} bytes")
    try:
        # Editors on Windows add a byte-order mark, and some save as UTF-16.
        text = data.decode(json.detect_encoding(data))
        if (found := msgspec.json.decode(text, type=_RigHeader).format) > FORMAT:
            raise ValueError(f"its format, {found}, needs a newer Jumpbar")
        return msgspec.json.decode(text, type=Rig)
    except (msgspec.DecodeError, RecursionError) as error:
        raise ValueError(str(error)) from error
