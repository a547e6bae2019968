"""Reads a file that someone typed, however their editor saved it."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from controller.files.text import decode
from controller.refusal import Refused

# But for one that may group an amount's thousands, as in Swedish.
_NO_BREAK_SPACE = re.compile(r"\xa0(?<!\d\xa0)|\xa0(?!\d{3})")


@contextmanager
def blaming(where: object) -> Iterator[None]:
    """Put the file, or its line, in front of any refusal."""
    try:
        yield
    except Refused as refusal:
        raise Refused(f"{where}: {refusal}") from refusal


def read_lines(path: Path, max_bytes: int) -> list[str]:
    return lines_and_code_page(path, max_bytes)[0]


def lines_and_code_page(path: Path, max_bytes: int) -> tuple[list[str], str | None]:
    with path.open("rb") as file:
        raw = file.read(max_bytes + 1)
    if len(raw) > max_bytes:
        raise Refused(f"{path} is over the limit of {max_bytes:,} bytes.")
    text, code_page = decode(raw, path)
    if "\0" in text:
        raise Refused(f"{path} is not a text file. Save it as UTF-8.")
    # Word processors and web pages leave no-break spaces, and DOS a closing Ctrl-Z.
    plain = _NO_BREAK_SPACE.sub(" ", text).removesuffix("\x1a")
    return re.split(r"\r\n|\r|\n", plain), code_page
