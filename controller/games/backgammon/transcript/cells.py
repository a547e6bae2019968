"""Splits one row of a transcript into its cells, by what they say and not by where they stand."""

import re
from dataclasses import dataclass
from itertools import pairwise
from statistics import median_low
from typing import Literal

from controller.dice import Roll, check_roll
from controller.games.backgammon.board import BAR, Board, Position, check_position, side
from controller.games.backgammon.notation import Move, parse_moves
from controller.games.backgammon.state import Cube
from controller.refusal import Refused


@dataclass(frozen=True, slots=True)
class WrittenTurn:
    dice: Roll
    moves: list[Move] | None  # None where the play was not recorded
    marked_illegal: bool = False
    left_behind: Position | None = None  # by a marked illegal play, the mover first


@dataclass(frozen=True)
class CubeAction:
    kind: Literal["double", "redouble", "take", "drop"]
    value: int | None = None


@dataclass(frozen=True)
class StatedResult:
    won: bool
    points: int | None


@dataclass(frozen=True)
class SetUp:
    board: Board
    cube: Cube


@dataclass(frozen=True)
class Unread:
    """Words that stand where a turn might, so the position after them is not known."""


Action = WrittenTurn | CubeAction | StatedResult | SetUp | Unread


@dataclass(slots=True)
class Cell:
    action: Action
    text: str
    line: int
    row: int = 0
    indent: int = 0
    column: int | None = None  # None where the layout does not tell


ROW_NUMBER = re.compile(r"\s*(\d{1,4})\s*[).](?!\d+\b(?!:))")

_VALUE = r"(?:\s*(?:=+\s*>|-+>|=|to\b)?\s*(?P<{}>\d{{1,5}})(?![\d:]))?"
_POINTS = r"(?:\s+(?:the\s+game\s+and\s+)?(?P<points>\d{1,9})(?![\d:])(?:\s*(?:points?|pts?))?)?"
_UNPLAYED = (
    r"\(?(?:can\s*(?:no|'|)t\s+(?:move|play|enter)|no\s+(?:legal\s+)?(?:moves?|play)"
    r"|dances?|fans?|pass\b)\)?|-+(?!\S)|0/0(?!\S)"
)
_CELL_START = re.compile(
    rf"""
    (?P<high>\d)[-,]?(?P<low>\d)\ ?:
        \s*(?: (?P<illegal>(?:illegal|unexportable)\s+(?:play|move)) (?:\s*\((?P<dump>.*;)\s*\))?
             | (?P<unrecorded>\?+)
             | {_UNPLAYED} )?
    | \b(?P<double>(?:re)?doubles?)\b {_VALUE.format("doubled")}
    | \b(?P<redouble>beavers?|racc?oons?|otters?)\b {_VALUE.format("redoubled")}
    | \b(?P<take>takes?|accepts?)\b
    | \b(?P<drop>drops?|pass(?:es)?|rejects?|refuses?|declines?)\b
    | \b(?:(?P<wins>wins?|won)|loss?es|lost|resign(?:s|ed)?|forfeits?)\b {_POINTS}
        (?:\s*\(?\b(?:and|the|a|by|match|game|normal|single|gammon|backgammon)\b\)?)* [.!]?
    """,
    re.IGNORECASE | re.VERBOSE | re.ASCII,
)
_REMARK = re.compile(r"\{[^{}]*\}|\[[^\[\]]*\]|(?:^|\s)(?:;|\#|//)(?!.*;\s*\)).*")
_JUDGEMENT = re.compile(r"[!?]+")
_DUMP_POINTS = 26

# Where the columns of the Jellyfish layout begin, for a file with no full row to learn from.
_USUAL_LEFT, _USUAL_RIGHT = 5, 33

# Words such as `Wins` stand a space or two in from the rolls, which says nothing of the column.
_TELLING_INDENT = 3


def read_row(text: str, line: int) -> tuple[list[Cell], str | None]:
    """The row's cells, and why some of it could not be read, if so."""
    text = _REMARK.sub(lambda remark: " " * len(remark[0]), text)
    number = ROW_NUMBER.match(text)
    row, start = (int(number[1]), number.end()) if number else (0, 0)
    matches = list(_CELL_START.finditer(text, start))
    edges = [match.start() for match in matches] + [len(text)]
    cells, problems = [], []
    if problem := _leftover(text[start : edges[0]]):
        problems.append(problem)
        # Prose that merely holds a word such as "pass" is no part of the game.
        if not number:
            return [], problem
        cells.append(Cell(Unread(), text[start : edges[0]].strip(), line, row, start))
    for match, end in zip(matches, edges[1:], strict=True):
        if (match["high"], match["low"]) == ("0", "0"):  # XG's filler after the last turn
            continue
        action, problem = _action(match, text[match.end() : end])
        problems += [problem] if problem else []
        words = " ".join(f"{match[0]} {text[match.end() : end]}".split())
        cells.append(Cell(action, words, line, row, match.start()))
    if len(cells) == 2:
        cells[0].column, cells[1].column = 0, 1
    return cells, next(iter(problems), None)


def _action(match: re.Match[str], rest: str) -> tuple[Action, str | None]:
    """`rest` is whatever follows the cell's opening words, up to the next cell."""
    if match["high"]:
        try:
            return _turn(match, _JUDGEMENT.sub("", rest)), None
        except Refused as refusal:
            return Unread(), str(refusal)
    number = match["doubled"] or match["redoubled"] or match["points"]
    value = int(number) if number else None
    for kind in ("double", "redouble", "take", "drop"):
        if match[kind]:
            return CubeAction(kind, value), _leftover(rest)
    return StatedResult(won=bool(match["wins"]), points=value), _leftover(rest)


def _turn(match: re.Match[str], rest: str) -> WrittenTurn:
    dice = int(match["high"]), int(match["low"])
    check_roll(dice)
    if match["illegal"]:
        return WrittenTurn(
            dice, None, marked_illegal=True, left_behind=_snowie(match["dump"] or "")
        )
    moves = parse_moves(rest)
    return WrittenTurn(dice, None if match["unrecorded"] and not moves else moves)


def _snowie(dump: str) -> Position | None:
    """A Snowie position ends: mover's bar, 24 points as his opponent counts them, bar, dice."""
    fields = dump.split(";")[-_DUMP_POINTS - 3 : -3]
    try:
        mover_bar, *points, opponent_bar = map(int, fields)
        mover = {BAR - point: -count for point, count in enumerate(points, 1) if count < 0}
        opponent = {point: count for point, count in enumerate(points, 1) if count > 0}
        position = side(mover | {BAR: abs(mover_bar)}), side(opponent | {BAR: abs(opponent_bar)})
        check_position(position)
    except (ValueError, Refused):
        return None
    return position if len(fields) == _DUMP_POINTS else None


def _leftover(text: str) -> str | None:
    words = text.strip(" -.!?|")
    return f"{words[:30]!r} is not a roll, a cube action or a result." if words else None


def place_lone_cells(cells: list[Cell]) -> None:
    """Gives a column to each cell that is alone on its row, where the spacing tells."""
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
    as_usual = all(b.indent - _USUAL_RIGHT in (0, 1) for _, b in rows)
    padded = as_usual or max(gaps) > _TELLING_INDENT
    return left + max(_TELLING_INDENT, median_low(gaps)), padded
