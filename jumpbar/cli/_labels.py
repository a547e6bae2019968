"""Reads a CSV of pictures and the faces that they show, for `jumpbar calibrate --labels`."""

import csv
import re
from pathlib import Path

from controller.refusal import Refused
from jumpbar.formats.lines import read_lines

MAX_BYTES = 5_000_000
MAX_PICTURES = 2000
_FACES = re.compile(r"[1-6]([ ,;+-]+[1-6]){0,6}")


def load_labels(path: Path, dice: int | None) -> dict[Path, tuple[int, ...]]:
    """Rows with no faces, or with `?`, are left out. `dice` is how many each must name."""
    rows = csv.DictReader(read_lines(path, MAX_BYTES), skipinitialspace=True)
    labels = {}
    try:
        rows.fieldnames = [name.strip().lower() for name in rows.fieldnames or ()]
        if not {"file", "faces"} <= set(rows.fieldnames):
            raise Refused(f"{path}: the first line must name the columns: file,faces")
        for row in rows:
            where = f"{path}, line {rows.line_num}"
            file, text = ((row[column] or "").strip() for column in ("file", "faces"))
            if text in ("", "?"):
                continue
            if not (file and _FACES.fullmatch(text)):
                raise Refused(f"{where}: give a file, and its faces like `2 5`.")
            if any(extra.strip() for extra in row.get(None, ())):
                raise Refused(f"{where}: too many commas. Write the faces like `2 5`.")
            faces = tuple(map(int, re.findall("[1-6]", text)))
            if dice and len(faces) != dice:
                raise Refused(f"{where}: `{text}` does not match --dice {dice}.")
            labels[path.parent / file.replace("\\", "/")] = faces
    except csv.Error as error:
        raise Refused(f"{path}, line {rows.line_num}: {error}.") from error
    if len(labels) > MAX_PICTURES:
        raise Refused(f"{path}: over the limit of {MAX_PICTURES:,} pictures.")
    return labels
