"""Plays as people write them: `8/5 6/5`, `bar/22* 13/11(2)`, `24/18/13`, `6/off`, `25/20 3/0`."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

from controller.dice import Roll
from controller.games.backgammon.board import BAR, OFF, Position, Step, moved
from controller.games.backgammon.plays import Plays, legal_plays
from controller.refusal import Refused

MAX_MOVES = 16

# A checker's way from one written point to the next, which may take several dice.
Move = tuple[int, int]

_POINT = r"(?:bar|off|b|o|\d{1,2})"
_MOVE = re.compile(
    rf"(?P<path>{_POINT}(?:\*?[/-]{_POINT})+)\*{{0,2}}(?:\((?P<times>[1-4])\))?\*{{0,2}}",
    re.IGNORECASE | re.ASCII,
)
_NAMED_POINTS = {"bar": BAR, "b": BAR, "off": OFF, "o": OFF}


def parse_moves(text: str) -> list[Move]:
    """Stars are passed over: whether a move hits is a fact of the position."""
    spaced = " ".join(text.replace(",", " ").split())
    moves: list[Move] = []
    for word in re.sub(r" (?=[*(/])|(?<=/) ", "", spaced).split():
        moves += _parse_word(word)
        if len(moves) > MAX_MOVES:
            raise Refused(f"A play cannot have more than {MAX_MOVES} moves.")
    return moves


def _parse_word(word: str) -> list[Move]:
    match = _MOVE.fullmatch(word)
    if not match:
        raise Refused(f"{word[:20]!r} is not a move, such as 13/8, bar/22* or 6/off(2).")
    names = re.split(r"\*?[/-]", match["path"].lower())
    points = [_NAMED_POINTS[name] if name.isalpha() else int(name) for name in names]
    if max(points) > BAR:
        raise Refused(f"{word[:20]!r} names point {max(points)}; the points are 1 to 24.")
    return list(pairwise(points)) * int(match["times"] or 1)


def write_steps(steps: Iterable[Step]) -> str:
    """The usual short form, with `bar`, `off` and `(2)`."""
    steps = sorted(steps, reverse=True)
    hits = {step[:2] for step in steps if step.hit}
    words = []
    for (start, end), times in Counter(step[:2] for step in steps).items():
        word = f"{'bar' if start == BAR else start}/{end or 'off'}"
        words.append(word + "*" * ((start, end) in hits) + (f"({times})" if times > 1 else ""))
    return " ".join(words)


def write_play(steps: Iterable[Step]) -> str:
    """As `write_steps`, but a checker that goes on without a hit is one move: `24/13`."""
    moves: list[Step] = []
    for step in sorted(steps, reverse=True):
        arrived = next((it for it in moves if it.end == step.start and not it.hit), None)
        if arrived:
            moves.remove(arrived)
        moves.append(step._replace(start=arrived.start) if arrived else step)
    return write_steps(moves)


def as_written(position: Position, moves: Iterable[Move]) -> Position | None:
    """Carry out the moves whatever the dice say. None if no board could look like that."""
    for start, end in moves:
        hit = OFF < end < BAR and position[1][BAR - end] == 1
        position = moved(position, Step(start, end, hit))
    mine, theirs = position
    shared = any(mine[point] and theirs[BAR - point] for point in range(1, BAR))
    return None if shared or min(mine) < 0 else position


def readings(position: Position, roll: Roll, moves: Iterable[Move]) -> Plays:
    """The legal plays that the moves could mean: one as a rule, and none if they are illegal.

    A checker hits where it is written to land. It hits on the way only if it has no other way.
    """
    plays = legal_plays(position, roll) or {position: ()}
    written = as_written(position, moves)
    if written is None:
        return {}
    if written in plays:
        return {written: plays[written]}
    fits = [
        after
        for after in plays
        if after[0] == written[0] and all(after[1][p] <= written[1][p] for p in range(BAR))
    ]
    fewest_hits = min((after[1][BAR] for after in fits), default=0)
    return {after: plays[after] for after in fits if after[1][BAR] == fewest_hits}


def read_play(position: Position, roll: Roll, text: str) -> tuple[Step, ...]:
    moves = parse_moves(text)
    found = list(readings(position, roll, moves).values())
    if not found:
        raise Refused(why_illegal(position, roll, moves))
    if len(found) > 1:
        ways = " or ".join(write_steps(steps) for steps in found)
        raise Refused(f"That could be {ways}. Say which.")
    return found[0]


def why_illegal(position: Position, roll: Roll, moves: list[Move]) -> str:
    mine, theirs = position
    name = f"{roll[0]}-{roll[1]}"
    plays = legal_plays(position, roll)
    if not plays:
        return f"No checker can move with {name}."
    for start, end in moves:
        if OFF < end < BAR and theirs[BAR - end] > 1:
            return f"Point {end} is blocked."
        if mine[start] + sum(e == start for _, e in moves) < sum(s == start for s, _ in moves):
            where = "the bar" if start == BAR else f"point {start}"
            return f"There are not enough checkers on {where}."
    if sum(start == BAR for start, _ in moves) < min(mine[BAR], len(moves)):
        return "Checkers on the bar must enter first."
    example = write_steps(next(iter(plays.values())))
    if len(plays) == 1:
        return f"The only legal play of {name} is {example}."
    return f"That is not a legal play of {name}; one such is {example}."
