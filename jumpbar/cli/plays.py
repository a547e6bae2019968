"""`jumpbar plays`: every position that a roll can lead to."""

import sys
from typing import Annotated

import click
import msgspec

from controller.games.backgammon.board import facing
from controller.games.backgammon.ids import parse_id, position_id
from controller.games.backgammon.plays import legal_plays
from controller.refusal import Refused

MAX_LINE_BYTES = 1024 * 1024
EXAMPLE = '{"position": "4HPwATDgc/ABMA", "dice": [3, 1]}'

Face = Annotated[int, msgspec.Meta(ge=1, le=6)]


class PlaysRequest(msgspec.Struct):
    position: str
    dice: tuple[Face, Face]


@click.command()
def command() -> None:
    """List the legal backgammon plays for positions on standard input.

    \b
    Each line in:   {"position": "4HPwATDgc/ABMA", "dice": [3, 1]}
    Each line out:  {"results": ["0FfwATDgc/ABMA", ...]}

    A position is a GNU Backgammon Position ID or an XGID. The results are Position IDs with the
    turn passed, in ASCII order; there are none when no checker can move.
    """
    lines = iter(lambda: sys.stdin.buffer.readline(MAX_LINE_BYTES), b"")
    for number, line in enumerate(lines, start=1):
        try:
            if question := _read(line):
                click.echo(msgspec.json.format(msgspec.json.encode(_answer(question)), indent=0))
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            raise Refused(f"line {number}: {error}. Write {EXAMPLE}") from error
        except Refused as error:
            raise Refused(f"line {number}: {error}") from error


def _read(line: bytes) -> PlaysRequest | None:
    if len(line) >= MAX_LINE_BYTES:
        raise Refused(f"it is longer than {MAX_LINE_BYTES:,} bytes.")
    text = line.decode("utf-8-sig").strip()
    return msgspec.json.decode(text, type=PlaysRequest) if text else None


def _answer(question: PlaysRequest) -> dict[str, list[str]]:
    setup = parse_id(question.position, turn=0)
    plays = legal_plays(facing(setup.board, setup.turn), question.dice)
    return {"results": sorted(position_id((theirs, mine)) for mine, theirs in plays)}
