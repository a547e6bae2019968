"""Reads a file that someone typed, however their editor saved it."""

import codecs
import re
from pathlib import Path

from controller.refusal import Refused


def read_lines(path: Path, max_bytes: int) -> list[str]:
    with path.open("rb") as file:
        raw = file.read(max_bytes + 1)
    if len(raw) > max_bytes:
        raise Refused(f"{path} is over the limit of {max_bytes:,} bytes.")
    text = _decode(raw)
    if "\0" in text:
        raise Refused(f"{path} is not a text file.")
    # Word processors and web pages leave no-break spaces, and DOS a closing Ctrl-Z.
    return re.split(r"\r\n|\r|\n", text.replace("\u00a0", " ").removesuffix("\x1a"))


def _decode(raw: bytes) -> str:
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return raw.decode("utf-16", errors="replace")
    try:
        return raw.decode("utf-8-sig")
    except UnicodeDecodeError:
        return raw.decode("cp1252", errors="replace")
