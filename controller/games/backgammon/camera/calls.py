"""What the follower asks of a game, and what it tells it."""

from typing import Literal, NamedTuple

from controller.dice import Roll
from controller.games.backgammon.board import Board, Step
from controller.games.backgammon.camera.throws import Look, Throw


class Standing(NamedTuple):
    """A game in play, as far as the camera needs to know it."""

    board: Board
    turn: int | None = None  # None until the opening roll is won
    dice: Roll | None = None  # thrown, and not yet played


class Thrown(NamedTuple):
    """Dice at rest. Of an opening roll, the first face is player 0's."""

    faces: Roll
    look: Look
    uses: int = 0  # how many of the waiting throws this call finishes with


class Turn(NamedTuple):
    """A roll, and the legal play that was made of it."""

    player: int
    faces: Roll
    steps: tuple[Step, ...]
    board: Board  # after it
    look: Look
    throw: Throw
    uses: int = 1


class Restart(NamedTuple):
    """Play goes on from this board, to which no recorded play leads."""

    board: Board
    turn: int
    reason: str
    look: Look
    uses: int = 0
    routine: bool = False  # nothing was missed: a player who is closed out did not throw


Call = Thrown | Turn | Restart


class Question(NamedTuple):
    """Why the follower cannot go on. `points` are player 0's, with BAR for the bar."""

    kind: Literal["illegal", "mismatch", "unsure", "dice", "ended"]
    words: str
    points: tuple[int, ...] = ()
    choices: tuple[Call, ...] = ()
    seen: Board | None = None
