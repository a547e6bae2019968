"""Reads a script. All of it is checked before any of it is dealt."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

from controller.dice import Roll, check_roll
from controller.floor.commands import BuyIn, CashOut
from controller.messages import Message
from controller.money import parse_dollars
from controller.refusal import Refused
from controller.spelling import suggest
from controller.table.messages import SwitchGame
from jumpbar.formats.lines import blaming, read_lines
from jumpbar.games.registry import PARTS

MAX_SCRIPT_BYTES = 16 * 2**20
MAX_STEPS = 1_000_000


@dataclass(frozen=True)
class Faces:
    faces: Roll


@dataclass(frozen=True)
class Photo:
    path: Path


@dataclass(frozen=True)
class Strike:
    fault: str


Step = Message | Faces | Photo | Strike


class Line(NamedTuple):
    where: str
    step: Step


def read_script(path: Path) -> list[Line]:
    bare_words = {word: step for it in PARTS.values() for word, step in it.bare_words.items()}
    verbs: dict[str, Callable[[str], Step]] = {
        **{word: parse for it in PARTS.values() for word, parse in it.verbs.items()},
        **{word: partial(_alone, step) for word, step in bare_words.items()},
        "game": _game,
        "buy-in": lambda rest: BuyIn(parse_dollars(rest)),
        "cash-out": lambda rest: CashOut(parse_dollars(rest)),
        "roll": _roll,
        "photo": lambda rest: _photo(rest, path.parent),
        "fault": _fault,
    }
    lines: list[Line] = []
    for number, text in enumerate(read_lines(path, MAX_SCRIPT_BYTES), 1):
        # A # in a photograph's name is not a comment.
        comment = r"\s#" if text.lstrip().lower().startswith("photo") else "#"
        if words := re.split(comment, text, maxsplit=1)[0].split(maxsplit=1):
            verb, where = words[0].lower(), f"{path} line {number}"
            with blaming(where):
                if len(lines) == MAX_STEPS:
                    raise Refused(f"A script has at most {MAX_STEPS:,} lines that do something.")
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


def _game(rest: str) -> SwitchGame:
    if rest.lower() not in PARTS:
        raise Refused(f"Write {' or '.join(f'`game {name}`' for name in sorted(PARTS))}.")
    return SwitchGame(rest.lower())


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
