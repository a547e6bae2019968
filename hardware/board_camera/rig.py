"""The board's corners, as they were checked on the touchscreen, and the file that keeps them."""

from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from controller.files.disk import replace_durably
from controller.files.text import decode_text
from controller.refusal import Refused
from vision.board.geometry import is_field

MAX_RIG_BYTES = 10_000

Share = Annotated[float, Meta(ge=-0.25, le=1.25)]


class BoardRig(Struct, frozen=True):
    corners: Annotated[tuple[tuple[Share, Share], ...], Meta(min_length=4, max_length=4)]
    """Fractions of the picture: top left, top right, bottom right, bottom left."""

    def __post_init__(self) -> None:
        if not is_field(self.corners):
            raise ValueError("the corners do not go round a board")


def load_board_rig(path: Path) -> BoardRig | None:
    """None if there is no such file."""
    if not path.is_file():
        return None
    with path.open("rb") as file:
        stored = file.read(MAX_RIG_BYTES)
    try:
        return msgspec.json.decode(decode_text(stored, path), type=BoardRig)
    except msgspec.DecodeError as error:
        raise Refused(
            f"{path}: not a usable board file: {error}. Delete it, and set the board up again."
        ) from error


def save_board_rig(rig: BoardRig, path: Path) -> None:
    try:
        replace_durably(path, msgspec.json.encode(rig))
    except OSError as error:
        raise Refused(f"{path}: the corners cannot be saved: {error.strerror}.") from error
