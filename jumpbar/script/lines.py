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
from controller.money.amounts import parse_money
from controller.money.currency import Currency
from controller.refusal import Refused, suggest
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


@dataclass(frozen=True)
class Shared:
    """A word of several games, before the script has named one: the table's game will read it."""

    readings: dict[str, Message | Refused]

    def under(self, game: str) -> Message:
        reading = self.readings.get(game, next(iter(self.readings.values())))
        if isinstance(reading, Refused):
            raise reading
        return reading


Step = Message | Faces | Photo | Strike | Shared
Reader = Callable[[str, Currency], Message]


class ScriptLine(NamedTuple):
    where: str
    step: Step


def read_script(path: Path, money: Currency) -> list[ScriptLine]:
    game: str | None = None  # until the script names one, it is whichever the table was left on
    readers = _readers()
    openers = {part.opening_word: name for name, part in PARTS.items()}
    verbs: dict[str, Callable[[str], Step]] = {
        "game": _game,
        "buy-in": lambda rest: BuyIn(parse_money(rest, money)),
        "cash-out": lambda rest: CashOut(parse_money(rest, money)),
        "roll": _roll,
        "photo": lambda rest: _photo(rest, path.parent),
        "fault": _fault,
    }
    lines: list[ScriptLine] = []
    for number, text in enumerate(read_lines(path, MAX_SCRIPT_BYTES), 1):
        # A # in a photograph's name is not a comment.
        comment = r"\s#" if text.lstrip().lower().startswith("photo") else "#"
        if words := re.split(comment, text, maxsplit=1)[0].split(maxsplit=1):
            verb, where = words[0].lower(), f"{path} line {number}"
            with blaming(where):
                if len(lines) >= MAX_STEPS:
                    raise Refused(f"A script has at most {MAX_STEPS:,} lines that do something.")
                if verb not in verbs and verb not in readers:
                    hint = suggest(verb[:40], [*readers, *verbs])
                    raise Refused(f"{verb[:40]!r} is not a script word. {hint}")
                if openers.get(verb, game) != game:
                    game = openers[verb]
                    lines.append(ScriptLine(where, SwitchGame(game)))
                rest = "".join(words[1:]).strip()
                step = (
                    verbs[verb](rest) if verb in verbs else _read(readers[verb], game, rest, money)
                )
                game = step.game if isinstance(step, SwitchGame) else game
                lines.append(ScriptLine(where, step))
    return lines


def _readers() -> dict[str, dict[str, Reader]]:
    """By word, and then by game."""
    readers: dict[str, dict[str, Reader]] = {}
    for game, part in PARTS.items():
        bare: dict[str, Reader] = {
            word: partial(_alone, step) for word, step in part.bare_words.items()
        }
        for word, reader in {**part.verbs, **bare}.items():
            readers.setdefault(word, {})[game] = reader
    return readers


def _read(readers: dict[str, Reader], game: str | None, rest: str, money: Currency) -> Step:
    rest = money.with_signs_joined(rest)
    if game in readers:
        return readers[game](rest, money)
    readings: dict[str, Message | Refused] = {}
    for name, reader in readers.items():
        try:
            readings[name] = reader(rest, money)
        except Refused as refusal:
            readings[name] = refusal
    if len(readings) > 1 and any(isinstance(it, Message) for it in readings.values()):
        return Shared(readings)
    return Shared(readings).under(next(iter(readers)))


def _alone(step: Message, rest: str, _: Currency) -> Message:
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
