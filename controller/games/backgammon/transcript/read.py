"""Reads a transcript, in any of its dialects, into games of cells."""

import codecs
import re
import unicodedata
from dataclasses import dataclass, field, replace

from controller.games.backgammon.board import START, Board, side
from controller.games.backgammon.ids import parse_xgid_points
from controller.games.backgammon.state import Cube
from controller.games.backgammon.transcript.cells import ROW_NUMBER, Cell, Outcome, SetUp, read_row
from controller.games.backgammon.transcript.columns import place_lone_cells
from controller.refusal import Refused

MAX_BYTES = 16 * 1024 * 1024
MAX_LINE = 2000

# A tab may be all that parts the columns, so it counts for a whole column's width.
_TAB_WIDTH = 32

_VARIATIONS: dict[str, Board] = {
    "backgammon": START,
    "standard": START,
    "nackgammon": (side({24: 2, 23: 2, 13: 4, 8: 3, 6: 4}),) * 2,
}
_TYPOGRAPHY = str.maketrans(
    "\N{EN DASH}\N{RIGHT SINGLE QUOTATION MARK}\N{LEFT DOUBLE QUOTATION MARK}"
    "\N{RIGHT DOUBLE QUOTATION MARK}",
    '-\'""',
    "\0\x1a\N{ZERO WIDTH SPACE}\N{ZERO WIDTH NO-BREAK SPACE}",
)
_TAG = re.compile(r";? ?\[ ?(jacoby|crawford|variation)(?: rule)? \"?([^\"\]]*)", re.IGNORECASE)
_SET_UP = re.compile(r"; ?Set Pos=([-a-pA-P]{26})/(-?)(\d{1,2})( centred)?")
_LENGTH = re.compile(
    r"(?:(\d{1,4})[- ]?(?:points?|pt\.?) match|match to (\d{1,4})|(?:money|unlimited) \w+$)", re.I
)
_GAME = re.compile(r"game ?#?(\d{1,6})\b(?! ?: ?\d)", re.IGNORECASE)
_NAME_AND_SCORE = r"(.*?) ?: ?(\d{1,9})(?: ?\([^()]*\))?"
_SCORES = re.compile(rf"(?!;){_NAME_AND_SCORE} {_NAME_AND_SCORE}")
_COMMENT = (";", "#", "//", "[")


@dataclass(frozen=True)
class Rules:
    match_length: int = 0
    jacoby: bool | None = None  # None where the file does not say
    crawford: bool = False
    start: Board = START


@dataclass
class Record:
    """One game as the file has it."""

    number: int
    rules: Rules
    names: tuple[str, str] = ("", "")
    score: tuple[int, int] | None = None
    cells: list[Cell] = field(default_factory=list)


def read_transcript(data: bytes) -> list[Record]:
    if len(data) > MAX_BYTES:
        raise Refused(f"it is larger than the limit of {MAX_BYTES // 2**20} MB.")
    reader = _Reader()
    for line, text in enumerate(re.split(r"\r*\n|\r", _decode(data)), start=1):
        try:
            reader.read(text, line)
        except Refused as refusal:
            raise Refused(f"line {line}: {refusal}") from refusal
    if not reader.records:
        raise Refused(
            "no game was found; a transcript has 'Game 1', then rows of '1) 31: 8/5 6/5'."
        )
    place_lone_cells([cell for record in reader.records for cell in record.cells])
    return reader.records


def _decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", errors="replace")
    else:
        try:
            text = data.decode("utf-8")
        except UnicodeDecodeError:
            text = data.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")
    return unicodedata.normalize("NFKC", text).translate(_TYPOGRAPHY)


class _Reader:
    def __init__(self) -> None:
        self.rules = Rules()
        self.records: list[Record] = []

    def read(self, text: str, line: int) -> None:
        words = " ".join(text.split())
        if self._awaits_scores() and (scores := _SCORES.fullmatch(words[:MAX_LINE])):
            self.records[-1].names = scores[1], scores[3]
            self.records[-1].score = int(scores[2]), int(scores[4])
        elif words.startswith(_COMMENT):
            self._comment(words, line)
        elif len(text) > MAX_LINE and self.records:
            raise Refused(f"the line is longer than {MAX_LINE} characters.")
        elif words and not self._heading(words[:MAX_LINE]):
            self._row(text.expandtabs(_TAB_WIDTH).replace("\f", " "), line)

    def _awaits_scores(self) -> bool:
        return bool(self.records) and not (self.records[-1].score or self.records[-1].cells)

    def _comment(self, words: str, line: int) -> None:
        if (set_up := _SET_UP.match(words)) and self.records:
            points, minus, doublings, centred = set_up.groups()
            owner = None if centred or doublings == "0" else int(not minus)
            action = SetUp(parse_xgid_points(points), Cube(2 ** int(doublings), owner))
            self.records[-1].cells.append(Cell(action, words, line))
        elif tag := _TAG.match(words):
            self._tag(tag[1].lower(), tag[2].strip().lower())

    def _tag(self, name: str, value: str) -> None:
        on = value in ("on", "yes", "true", "1")
        if name == "jacoby":
            self.rules = replace(self.rules, jacoby=on)
        elif name == "crawford":
            self.rules = replace(self.rules, crawford=on)
        elif value and value not in _VARIATIONS:
            raise Refused(f"the variation is {value[:30]!r}; only backgammon can be refereed.")
        else:
            self.rules = replace(self.rules, start=_VARIATIONS.get(value, START))

    def _heading(self, words: str) -> bool:
        if length := _LENGTH.match(words):
            self.rules = replace(self.rules, match_length=int(length[1] or length[2] or 0))
        elif game := _GAME.match(words):
            self.records.append(Record(int(game[1]), self.rules))
        else:
            return False
        return True

    def _row(self, text: str, line: int) -> None:
        """Prose may stand before a game or after its result; within it, every word must be read."""
        numbered = ROW_NUMBER.match(text) and re.search(r"\d\d ?:", text)
        if numbered and not self.records:
            self.records.append(Record(1, self.rules))
        if not self.records:
            return
        cells = self.records[-1].cells
        try:
            cells += read_row(text, line)
        except Refused:
            if numbered or not any(isinstance(cell.action, Outcome) for cell in cells[-2:]):
                raise
