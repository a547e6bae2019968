"""Which player's column a cell is in, when it stands alone on its row."""

from itertools import pairwise
from statistics import median_low

from controller.games.backgammon.transcript.cells import Cell

# Where the columns of the Jellyfish layout begin, for a file with no full row to learn from.
_USUAL_LEFT, _USUAL_RIGHT = 5, 33

# Words such as `Wins` stand a space or two in from the rolls, which says nothing of the column.
_TELLING_INDENT = 3


def place_lone_cells(cells: list[Cell]) -> None:
    """Where the spacing does not tell, the column stays None and the course of play decides."""
    divide, padded = _layout([(a, b) for a, b in pairwise(cells) if b.column == 1])
    for cell in cells:
        # Trimming each line moves an unnumbered cell to the margin, whichever column it was in.
        if cell.column is not None or not (cell.row or cell.indent):
            continue
        if cell.indent >= divide:
            cell.column = 1
        elif padded:
            cell.column = 0


def _layout(rows: list[tuple[Cell, Cell]]) -> tuple[int, bool]:
    """The indent that divides the columns, and whether an empty left cell would show."""
    if not rows:
        return (_USUAL_LEFT + _USUAL_RIGHT) // 2, True
    left = median_low(a.indent for a, _ in rows)
    gaps = [b.indent - a.indent - len(a.text) for a, b in rows]
    return left + max(_TELLING_INDENT, median_low(gaps)), max(gaps) > _TELLING_INDENT
