"""Reads a transcript, in any of its dialects, into games of cells."""

import re
import unicodedata
from dataclasses import dataclass, field, replace

from controller.files.text import decode_text
from controller.games.backgammon.board import NACKGAMMON, START, Board
from controller.games.backgammon.ids import parse_xgid_points
from controller.games.backgammon.state import Cube
from controller.games.backgammon.transcript.cells import (
    ROW_NUMBER,
    Cell,
    SetUp,
    StatedResult,
    place_lone_cells,
    read_row,
)
from controller.refusal import Refused

# A long match is 30 KB. 16 MB of real play is about 13,000 games, 400,000 lines and 700,000 cells,
# so the other limits stop only what is not play.
MAX_BYTES = 16 * 2**20
MAX_LINES = 1_000_000
MAX_LINE = 2000
MAX_GAMES = 50_000
MAX_CELLS = 1_000_000
MAX_CELLS_IN_A_GAME = 2000
MAX_UNREAD_IN_A_GAME = 20

# A tab may be all that parts the columns, so it counts for a whole column's width.
_TAB_WIDTH = 32

_VARIATIONS: dict[str, Board] = {
    "backgammon": START,
    "standard": START,
    "nackgammon": NACKGAMMON,
}
_TYPOGRAPHY = str.maketrans(
    "\N{EN DASH}\N{RIGHT SINGLE QUOTATION MARK}\N{LEFT DOUBLE QUOTATION MARK}"
    "\N{RIGHT DOUBLE QUOTATION MARK}",
    '-\'""',
    "\0\x1a\N{ZERO WIDTH SPACE}\N{ZERO WIDTH NO-BREAK SPACE}",
)
_TAG = re.compile(
    r";? ?\[ ?(jacoby|crawford|beaver|variation)(?: rule)? \"?([^\"\]]*)", re.IGNORECASE
)
_SET_UP = re.compile(r"; ?Set Pos=([-a-pA-P]{26})/(-?)(\d{1,2})( centred)?")
_LENGTH = re.compile(
    r"(?:(\d{1,4})[- ]?(?:points?|pt\.?) match|match to (\d{1,4})|(?:money|unlimited) \w+$)", re.I
)
_GAME = re.compile(r"game ?#?(\d{1,6})\b(?! ?: ?\d)(?: \(game (\d{1,6}), continued\))?", re.I)
_NAME_AND_SCORE = r"(.*?) ?: ?(\d{1,9})(?: ?\([^()]*\))?"
_SCORES = re.compile(rf"(?!;){_NAME_AND_SCORE} {_NAME_AND_SCORE}")
_SETTLED = re.compile(r"; In game (\d{1,6}) the players settled: (.{1,40}?) to (.*)\.")
_TIMED_OUT = re.compile(r"; In game (\d{1,6}) .* ran out of time\.")
_CUT_SHORT = re.compile(r"; In game (\d{1,6}) the last turns are missing\.")
_POST_CRAWFORD = re.compile(r"; In game \d{1,6} the cube is live: the Crawford game is past\.")
_OTHER_FORMATS = {
    re.compile(rb"(?:\xef\xbb\xbf)?\s*\(\s*;\s*[A-Z]{2}\["): (
        "an .sgf file. Open it in GNU Backgammon, and export it as a Jellyfish match (.mat)."
    ),
    re.compile(rb"RGMH"): (
        "an eXtreme Gammon file (.xg). Open it there, and export it as a Jellyfish match (.mat)."
    ),
}
_COMMENT = (";", "#", "//", "[")


@dataclass(frozen=True)
class FileRules:
    match_length: int = 0
    jacoby: bool | None = None  # None where the file does not say
    crawford: bool | None = None
    post_crawford: bool = False  # the file says that it starts after the Crawford game
    beavers: bool = True
    start: Board = START


@dataclass
class GameRecord:
    """One game as the file has it."""

    number: int
    rules: FileRules
    names: tuple[str, str] = ("", "")
    score: tuple[int, int] | None = None
    cells: list[Cell] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    """Why each row that was passed over could not be read, with its line."""

    settled: tuple[str, str] | None = None
    """The amount and the name of who got it, as Jumpbar's own export gives them."""

    timed_out: bool = False
    cut_short: bool = False  # the file says that its last turns are missing


def read_transcript(data: bytes, name: str = "The transcript") -> list[GameRecord]:
    if len(data) > MAX_BYTES:
        raise Refused(f"it is larger than the limit of {MAX_BYTES // 2**20} MB.")
    for signature, advice in _OTHER_FORMATS.items():
        if signature.match(data):
            raise Refused(f"it is {advice}")
    reader = _Reader()
    for line, text in enumerate(_lines(data, name), start=1):
        try:
            reader.read(text, line)
        except Refused as refusal:
            raise Refused(f"line {line}: {refusal}") from refusal
    if not reader.records:
        raise Refused(
            "no game was found; a transcript has 'Game 1', then rows of '1) 31: 8/5 6/5'."
        )
    for record in reader.records:
        # With no result to fall back on, an unread word might be the one that decides the game.
        if record.unread and not _has_result(record.cells):
            raise Refused(record.unread[0])
        if not _has_result(record.cells) and (settled := reader.settled.get(record.number)):
            record.settled = settled.pop(0)
    place_lone_cells([cell for record in reader.records for cell in record.cells])
    return reader.records


def _lines(data: bytes, name: str) -> list[str]:
    # Counting the bytes is far quicker than decoding them.
    if (data.count(b"\n") or data.count(b"\r")) <= MAX_LINES:
        plain = unicodedata.normalize("NFKC", decode_text(data, name)).translate(_TYPOGRAPHY)
        lines = re.split(r"\r{0,3}\n|\r", plain, maxsplit=MAX_LINES)
        if len(lines) <= MAX_LINES:
            return lines
    raise Refused(f"it is longer than the limit of {MAX_LINES:,} lines.")


class _Reader:
    def __init__(self) -> None:
        self.rules = FileRules()
        self.records: list[GameRecord] = []
        self.settled: dict[int, list[tuple[str, str]]] = {}  # a chouette's game may have several
        self._cells = 0
        self._timed_out: set[int] = set()
        self._cut_short: set[int] = set()

    def read(self, text: str, line: int) -> None:
        words = " ".join(text[: 2 * MAX_LINE].split())
        if self._awaits_scores() and (scores := _SCORES.fullmatch(words[:MAX_LINE])):
            self.records[-1].names = scores[1], scores[3]
            self.records[-1].score = int(scores[2]), int(scores[4])
        elif words.startswith(_COMMENT):
            self._comment(words[:MAX_LINE], line)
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
        elif settled := _SETTLED.fullmatch(words):
            self.settled.setdefault(int(settled[1]), []).append((settled[2], settled[3]))
        elif _POST_CRAWFORD.fullmatch(words):
            self.rules = replace(self.rules, post_crawford=True)
        elif timed_out := _TIMED_OUT.fullmatch(words):
            self._timed_out.add(int(timed_out[1]))
        elif cut_short := _CUT_SHORT.fullmatch(words):
            self._cut_short.add(int(cut_short[1]))
        elif tag := _TAG.match(words):
            self._tag(tag[1].lower(), tag[2].strip().lower())

    def _tag(self, name: str, value: str) -> None:
        on = value in ("on", "yes", "true", "1")
        if name == "jacoby":
            self.rules = replace(self.rules, jacoby=on)
        elif name == "crawford":
            self.rules = replace(self.rules, crawford=on)
        elif name == "beaver":
            self.rules = replace(self.rules, beavers=on)
        elif value and value not in _VARIATIONS:
            raise Refused(f"the variation is {value[:30]!r}; only backgammon can be refereed.")
        else:
            self.rules = replace(self.rules, start=_VARIATIONS.get(value, START))

    def _heading(self, words: str) -> bool:
        if length := _LENGTH.match(words):
            self.rules = replace(self.rules, match_length=int(length[1] or length[2] or 0))
        elif game := _GAME.match(words):
            self._begin_game(int(game[2] or game[1]))
        else:
            return False
        return True

    def _begin_game(self, number: int) -> None:
        if len(self.records) >= MAX_GAMES:
            raise Refused(f"a file may hold up to {MAX_GAMES:,} games. Split it.")
        record = GameRecord(number, self.rules)
        record.timed_out, record.cut_short = number in self._timed_out, number in self._cut_short
        self.records.append(record)

    def _row(self, text: str, line: int) -> None:
        """Prose may stand before a game or after its result; within it, it is noted."""
        numbered = ROW_NUMBER.match(text) and re.search(r"\d\d ?:", text)
        if numbered and not self.records:
            self._begin_game(1)
        if not self.records:
            return
        record = self.records[-1]
        cells, problem = read_row(text, line)
        if problem and not numbered and _has_result(record.cells[-2:]):
            return
        if problem:
            record.unread.append(f"line {line}: {problem}")
            if len(record.unread) > MAX_UNREAD_IN_A_GAME:
                raise Refused(problem)
        record.cells += cells
        self._cells += len(cells)
        if len(record.cells) > MAX_CELLS_IN_A_GAME:
            raise Refused(f"a game may hold up to {MAX_CELLS_IN_A_GAME:,} turns and cube actions.")
        if self._cells > MAX_CELLS:
            raise Refused(f"a file may hold up to {MAX_CELLS:,} turns and cube actions. Split it.")


def _has_result(cells: list[Cell]) -> bool:
    return any(isinstance(cell.action, StatedResult) for cell in cells)
