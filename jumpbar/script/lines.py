"""Reads a script. All of it is checked before any of it is dealt."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

from controller.casino.commands import PassDice, PlaceBet, RepeatBets
from controller.casino.layout import JUMP, OUT
from controller.casino.side_bets import SIDE_BETS
from controller.casino.stakes import Wager
from controller.dice import Roll, check_roll
from controller.money import parse_dollars
from controller.refusal import Refused
from controller.spelling import suggest
from controller.table.messages import StaffCommand
from jumpbar.script import backgammon
from jumpbar.textfile import read_lines

MAX_SCRIPT_BYTES = 16 * 2**20


@dataclass(frozen=True)
class Faces:
    faces: Roll


@dataclass(frozen=True)
class Photo:
    path: Path


@dataclass(frozen=True)
class Strike:
    fault: str


Step = StaffCommand | Faces | Photo | Strike


class Line(NamedTuple):
    where: str
    step: Step


@contextmanager
def blaming(where: str) -> Iterator[None]:
    """Put the file and line in front of any refusal."""
    try:
        yield
    except Refused as refusal:
        raise Refused(f"{where}: {refusal}") from refusal


def read_script(path: Path) -> list[Line]:
    bare_words: dict[str, Step] = {
        "repeat": RepeatBets(),
        "pass": PassDice(),
        **backgammon.BARE_WORDS,
    }
    verbs: dict[str, Callable[[str], Step]] = {
        **backgammon.VERBS,
        **{word: partial(_alone, step) for word, step in bare_words.items()},
        "bet": _bet,
        "roll": _roll,
        "photo": lambda rest: _photo(rest, path.parent),
        "fault": _fault,
    }
    lines = []
    for number, text in enumerate(read_lines(path, MAX_SCRIPT_BYTES), 1):
        # A # in a photograph's name is not a comment.
        comment = r"\s#" if text.lstrip().lower().startswith("photo") else "#"
        if words := re.split(comment, text, maxsplit=1)[0].split(maxsplit=1):
            verb, where = words[0].lower(), f"{path} line {number}"
            with blaming(where):
                if verb not in verbs:
                    raise Refused(
                        f"{verb[:40]!r} is not a script word. {suggest(verb[:40], verbs)}"
                    )
                lines.append(Line(where, verbs[verb]("".join(words[1:]).strip())))
    return lines


def _alone(step: Step, rest: str) -> Step:
    if rest:
        raise Refused(f"Nothing follows this word, but {rest[:40]!r} does.")
    return step


def _bet(rest: str) -> PlaceBet:
    seat, *stakes = re.sub(r"\$\s+", "$", rest.lower()).split() or [""]
    side_cents: dict[Wager, int] = {}
    while len(stakes) >= 2 and stakes[-2] in SIDE_BETS.keys() - side_cents.keys():
        *stakes, wager, amount = stakes
        side_cents[wager] = parse_dollars(amount)
    match stakes:
        case [jump] if jump not in (JUMP, OUT, *SIDE_BETS):
            out = jump
        case ["jump", jump, "out", out] | ["out", out, "jump", jump]:
            pass
        case [_, wager, _] if wager.isalpha() and wager not in (JUMP, OUT, *SIDE_BETS):
            raise Refused(f"There is no side bet {wager[:40]!r}. {suggest(wager[:40], SIDE_BETS)}")
        case _:
            side_bets = " and ".join(f"`{wager} DOLLARS`" for wager in SIDE_BETS)
            raise Refused(
                f"Write `bet SEAT DOLLARS`, then {side_bets} if wanted. "
                "The one amount goes on both Jump and Out, which must be equal."
            )
    if not re.fullmatch(r"[0-9]{1,4}", seat):
        raise Refused(f"{seat[:40]!r} is not a seat's number.")
    return PlaceBet(int(seat), parse_dollars(jump), parse_dollars(out), side_cents)


def _roll(rest: str) -> Faces:
    dice = re.fullmatch(r"(-?[0-9]{1,4})(?:\s*[,-]\s*(?<!\s-)|\s+)(-?[0-9]{1,4})", rest)
    if not dice:
        raise Refused("A roll is two dice, each 1 to 6, as in `roll 3 5`.")
    faces = int(dice[1]), int(dice[2])
    check_roll(faces)
    return Faces(faces)


def _photo(rest: str, folder: Path) -> Photo:
    name = rest.strip("\"'")
    if not name:
        raise Refused("Name the picture, as in `photo throw.jpg`.")
    for path in folder / name, Path(name):
        if path.is_file():
            return Photo(path)
    raise Refused(f"There is no picture {name}, beside the script or in this folder.")


def _fault(rest: str) -> Strike:
    if len(rest.split()) != 1:
        raise Refused("Name one fault, as in `fault cocked`.")
    return Strike(rest.lower())
