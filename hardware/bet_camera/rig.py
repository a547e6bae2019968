"""The file that keeps the bet camera's set-up."""

from pathlib import Path

from controller.files.disk import replace_durably
from controller.files.text import decode_text
from controller.refusal import Refused
from vision.chips.rig import BetRig, decode_bet_rig, encode_bet_rig

MAX_RIG_BYTES = 8 * 2**20


def load_bet_rig(path: Path) -> BetRig | None:
    """None if there is no such file."""
    if not path.is_file():
        return None
    with path.open("rb") as file:
        stored = file.read(MAX_RIG_BYTES)
    try:
        return decode_bet_rig(decode_text(stored, str(path)))
    except ValueError as error:
        raise Refused(
            f"{path}: not a usable bet camera's file: {error}. Delete it, and set it up again."
        ) from error


def save_bet_rig(rig: BetRig, path: Path) -> None:
    try:
        replace_durably(path, encode_bet_rig(rig))
    except OSError as error:
        raise Refused(f"{path}: the set-up cannot be saved: {error.strerror}.") from error
