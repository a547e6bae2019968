"""The course of a game in a transcript: what was done, each thing with its position."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from controller.dice import Roll
from controller.games.backgammon.board import Board, Step
from controller.games.backgammon.state import Cube
from controller.games.backgammon.transcript.read import GameRecord

# A "roll" was never played, and a "redouble" is a beaver or a raccoon.
Kind = Literal["play", "roll", "double", "redouble", "take", "drop"]


class CourseAct(NamedTuple):
    """`board` and `cube` are as they stood before it."""

    kind: Kind
    move: int
    player: int
    board: Board
    after: Board
    cube: Cube
    dice: Roll | None = None
    steps: tuple[Step, ...] = ()


class Course(NamedTuple):
    record: GameRecord
    acts: list[CourseAct]
    jacoby: bool
    crawford: bool
    left_out: bool
    """Acts are left out: an illegal play, or all that follows a lost position."""

    gaps: Sequence[int] = ()  # the moves after which turns are missing

    @property
    def has_plays(self) -> bool:
        return any(act.kind == "play" for act in self.acts)


def joined_up(readings: Sequence[Sequence[CourseAct]]) -> list[CourseAct]:
    """Of each act's readings, the one that leads to the position of the next."""
    acts: list[CourseAct] = []
    for ways in filter(None, reversed(readings)):
        acts.append(next((way for way in ways if acts and way.after == acts[-1].board), ways[0]))
    return acts[::-1]


def describe_gaps(game: int, gaps: Sequence[int]) -> str:
    places = [f"after move {move}" if move else "at its start" for move in gaps]
    return f"Game {game}: turns are missing {', '.join(places)}."
