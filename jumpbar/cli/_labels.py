"""Reads a CSV of pictures and the faces that they show, for `jumpbar calibrate --labels`."""

import csv
import re
from collections.abc import Iterator
from pathlib import Path

from controller.refusal import Refused
from jumpbar.formats.lines import blaming, read_lines

MAX_BYTES = 5_000_000
MAX_PICTURES = 2000
MAX_TITLE_LINES = 20
MAX_QUOTED = 30
_FACES = re.compile(r"[1-6]([\s,;+-]*[1-6]){0,6}")


def load_labels(path: Path, dice: int | None) -> dict[Path, tuple[int, ...]]:
    """Rows with no faces, or with `?`, are left out. `dice` is how many each must name."""
    labels: dict[Path, tuple[int, ...]] = {}
    for line, file, text in _rows(path):
        if text in ("", "?"):
            continue
        with blaming(f"{path}, line {line}"):
            if not file:
                raise Refused("these faces have no file.")
            if not _FACES.fullmatch(text):  # quoted, as a spreadsheet may have made 2-5 a date
                raise Refused(f"write the faces like `2 5`, not `{text[:MAX_QUOTED]}`.")
            faces = tuple(sorted(map(int, re.findall("[1-6]", text))))
            if dice and len(faces) != dice:
                raise Refused(f"`{text}` does not match --dice {dice}.")
            picture = path.parent / file.replace("\\", "/")
            if not picture.is_file():
                raise Refused(f"there is no picture {picture}.")
            if labels.setdefault(picture, faces) != faces:
                raise Refused(f"an earlier line gives other faces for {file}.")
        if len(labels) > MAX_PICTURES:
            raise Refused(f"{path}: over the limit of {MAX_PICTURES:,} pictures.")
    if not labels:
        raise Refused(f"{path}: no line gives a picture's faces.")
    return labels


def _rows(path: Path) -> Iterator[tuple[int, str, str]]:
    """Each line's number, file and faces."""
    lines = read_lines(path, MAX_BYTES)
    try:
        header, delimiter, names = _header(path, lines)
        # Only a quote that is never closed can reach the blank line added here.
        rows = csv.reader([*lines[header:], ""], delimiter=delimiter, skipinitialspace=True)
        end = header
        for row in rows:
            line, end, cells = end + 1, header + rows.line_num, [cell.strip() for cell in row]
            if row and end > len(lines):
                raise Refused(f"{path}, line {line}: a quotation mark is never closed.")
            if any(cells[len(names) :]):
                raise Refused(f"{path}, line {line}: too many commas. Write the faces like `2 5`.")
            named = dict(zip(names, cells, strict=False))
            if named.get("faces", "").lower() != "faces":  # two files joined keep both headers
                yield line, named.get("file", ""), named.get("faces", "")
    except csv.Error as error:
        raise Refused(f"{path}: {error}.") from error


def _header(path: Path, lines: list[str]) -> tuple[int, str, list[str]]:
    """The number of the line that names the columns, what divides them, and their names."""
    for number, line in enumerate(lines[:MAX_TITLE_LINES], 1):
        for delimiter in ",;\t|":
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
            names = [cell.strip().lower() for cell in cells]
            if {"file", "faces"} <= set(names):
                return number, delimiter, names
    raise Refused(f"{path}: the first line must name the columns: file,faces")
