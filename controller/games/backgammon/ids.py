"""Positions as other programs name them: GNU Backgammon's Position ID, and the XGID."""

import base64
import re

from msgspec import Struct

from controller.dice import Roll, check_roll
from controller.games.backgammon.board import (
    BAR,
    Board,
    Position,
    Side,
    check_position,
    facing,
    side,
)
from controller.games.backgammon.state import OFFERS, Cube, OfferKind, Sitting
from controller.refusal import Refused

MAX_COPIED_CHARS = 10_000

_POSITION_ID = re.compile(r"[A-Za-z0-9+/]{14}")
_GNU_IDS = (
    r"(?P<position>[A-Z0-9+/]{14})(?:==)?(?![A-Z0-9+/])"
    r"(?:(?:(?s:.{0,200}?)Match ID\s{0,9}:?|\s{0,9}:|[ \t])\s{0,9}"
    r"(?P<match>[A-Z0-9+/]{12})(?![A-Z0-9+/]))?"
)
_BARE_GNU_ID = re.compile(_GNU_IDS, re.IGNORECASE | re.ASCII)
_NAMED_GNU_ID = re.compile(
    rf"(?:Position|GNUbg|GNU Backgammon) ?ID\s{{0,9}}[:=]?\s{{0,9}}{_GNU_IDS}",
    re.IGNORECASE | re.ASCII,
)
# Nothing else looks like this, so it needs no label.
_XGID = re.compile(
    r"(?<![-\w])(?P<points>[-a-pA-P]{26}):(?P<cube>\d{1,2}):(?P<owner>-1|0|1)"
    r":(?P<turn>-1|1):(?P<dice>\d\d|[DBR])(?!\w)",
    re.ASCII,
)
_OFFERS: dict[str, OfferKind] = {"D": "double", "B": "beaver", "R": "raccoon"}


class ParsedPosition(Struct, frozen=True):
    """What an ID says. A bare Position ID says nothing of the cube or the dice."""

    board: Board
    turn: int
    cube: Cube | None = None
    dice: Roll | None = None
    offer: OfferKind | None = None
    """What waits for an answer. `turn` has doubled, and `cube` is as it was before that."""


def position_id(position: Position) -> str:
    bits = "".join("1" * count + "0" for checkers in position[::-1] for count in checkers[1:])
    return base64.b64encode(int(bits[::-1], 2).to_bytes(10, "little")).decode().rstrip("=")


def parse_position_id(text: str) -> Position:
    if not _POSITION_ID.fullmatch(text):
        raise Refused(f"{text[:40]!r} is not a Position ID, which looks like 4HPwATDgc/ABMA.")
    bits = f"{int.from_bytes(base64.b64decode(text + '=='), 'little'):080b}"[::-1]
    counts = [len(ones) for ones in bits.split("0")]
    if any(counts[2 * BAR :]):
        raise Refused(f"Position ID {text} has checkers beyond the board.")
    position = _side(counts[BAR : 2 * BAR]), _side(counts[:BAR])
    check_position(position)
    return position


def _side(counts: list[int]) -> Side:
    return side(dict(enumerate(counts, start=1)))


def xgid(sitting: Sitting) -> str | None:
    """The game as it stands, with player 0 in capitals. None while no position is kept."""
    game, options = sitting.game, sitting.terms.options
    if game is None or game.board is None or game.turn is None:
        return None
    dice = "".join(map(str, game.dice or (0, 0)))
    if options.match_length:
        score, rules = sitting.score, int(game.crawford)
    else:
        score, rules = (0, 0), options.jacoby + 2 * options.beavers
    fields = (
        xgid_points(game.board),
        game.cube.value.bit_length() - 1,
        {None: 0, 0: 1, 1: -1}[game.cube.owner],
        -1 if game.turn else 1,
        game.offer.kind[0].upper() if game.offer else dice,
        *score,
        rules,
        options.match_length,
        options.cube_cap.bit_length() - 1,
    )
    return "XGID=" + ":".join(map(str, fields))


def xgid_points(board: Board) -> str:
    def letter(point: int) -> str:
        if point > 0 and board[0][point]:
            return chr(ord("A") - 1 + board[0][point])
        if point < BAR and board[1][BAR - point]:
            return chr(ord("a") - 1 + board[1][BAR - point])
        return "-"

    return "".join(map(letter, range(BAR + 1)))


def parse_id(text: str, turn: int) -> ParsedPosition:
    """Take an XGID, or a Position ID and any Match ID, out of what a program has copied.

    `turn` serves a Position ID that stands alone.
    """
    if len(text) > MAX_COPIED_CHARS:
        raise Refused(f"The text around an ID may be up to {MAX_COPIED_CHARS:,} characters.")
    setups = {_from_xgid(match) for match in _XGID.finditer(text)}
    if not setups:
        bare = _BARE_GNU_ID.fullmatch(text.strip())
        matches = [bare] if bare else _NAMED_GNU_ID.finditer(text)
        setups = {_from_gnu_ids(match, turn) for match in matches}
    if len(setups) > 1:
        raise Refused(f"That holds {len(setups)} positions. Give one.")
    if not setups:
        raise Refused(
            f"{text[:40]!r} is neither a Position ID, such as 4HPwATDgc/ABMA, nor an XGID."
        )
    return setups.pop()


def parse_xgid_points(points: str) -> Board:
    if points[0].isupper() or points[BAR].islower():
        raise Refused("The XGID has a checker on the other player's bar.")
    board = (
        side({p: ord(c) - ord("A") + 1 for p, c in enumerate(points) if c.isupper()}),
        side({BAR - p: ord(c) - ord("a") + 1 for p, c in enumerate(points) if c.islower()}),
    )
    check_position(board)
    return board


def _from_xgid(match: re.Match[str]) -> ParsedPosition:
    board = parse_xgid_points(match["points"])
    cube = Cube(2 ** int(match["cube"]), {"0": None, "1": 0, "-1": 1}[match["owner"]])
    dice = divmod(int(match["dice"]), 10) if match["dice"].isdigit() else (0, 0)
    turn, offer = int(match["turn"] == "-1"), _OFFERS.get(match["dice"])
    # A beaver's cube may be written as it stands, which is taken and with the other player.
    if offer and cube.owner == 1 - turn and (value := cube.value >> OFFERS.index(offer)):
        cube = cube if offer == "double" else Cube(value, turn if value > 1 else None)
    return ParsedPosition(board, turn, cube, _thrown(dice), offer)


def _from_gnu_ids(match: re.Match[str], turn: int) -> ParsedPosition:
    position = parse_position_id(match["position"])
    if not match["match"]:
        return ParsedPosition(facing(position, turn), turn)
    bits = int.from_bytes(base64.b64decode(match["match"]), "little")
    owner, turn = bits >> 4 & 3, bits >> 6 & 1
    cube = Cube(2 ** (bits & 15), owner if owner < 2 else None)
    dice = _thrown((bits >> 15 & 7, bits >> 18 & 7))
    return ParsedPosition(
        facing(position, turn), turn, cube, dice, "double" if bits >> 12 & 1 else None
    )


def _thrown(dice: Roll) -> Roll | None:
    if dice == (0, 0):
        return None
    check_roll(dice)
    return dice
