"""A game from its transcript, step by step, for a page that may see nothing else of the table."""

from itertools import zip_longest

from msgspec import Struct

from controller.dice import Roll
from controller.games.backgammon.board import Board, Step
from controller.games.backgammon.notation import write_play
from controller.games.backgammon.state import Cube, Offer
from controller.games.backgammon.transcript.course import Course
from controller.words import roll_text


class ReplayScene(Struct, kw_only=True):
    """The board before `steps`, numbered for `player`."""

    words: str
    board: Board
    player: int
    cube: Cube
    offer: Offer | None = None
    dice: Roll | None = None
    steps: tuple[Step, ...] = ()


class Replay(Struct):
    scenes: list[ReplayScene]


def replay(courses: list[Course]) -> Replay:
    """A chouette's game has a course for each member who moved."""
    last = courses[-1].acts[-1]
    end = ReplayScene(words="The end", board=last.after, player=last.player, cube=last.cube)
    return Replay([*(scene for course in courses for scene in _scenes(course)), end])


def _scenes(course: Course) -> list[ReplayScene]:
    found, value = [], 1
    for act, following in zip_longest(course.acts, course.acts[1:]):
        offer, words = None, f"{act.kind}s"
        if act.kind in ("double", "redouble"):
            value = 2 * (act.cube.value if act.kind == "double" else value)
            offer, words = Offer("double", act.player, value), f"{words} to {value}"
        elif act.dice:
            play = write_play(act.steps) or "no move"
            words = f"rolls {roll_text(act.dice)}" + (f": {play}" if act.kind == "play" else "")
        found.append(
            ReplayScene(
                words=f"{course.record.names[act.player]} {words}",
                board=act.board,
                player=act.player,
                cube=following.cube if following and act.kind == "take" else act.cube,
                offer=offer,
                dice=act.dice,
                steps=act.steps,
            )
        )
    return found
