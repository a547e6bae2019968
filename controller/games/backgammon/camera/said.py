"""What a person can say of a recording. It outweighs the camera, and can be stored as JSON.

`at_s` is that of the line or doubt that it answers. Several with one time are taken in order.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from controller.dice import Roll
from controller.games.backgammon.board import Board, Level, Player

Points = Annotated[int, Meta(ge=0, le=9999)]


class SaidTurn(Struct, frozen=True, tag="turn"):
    """He threw then. Whichever of the roll and the play is left out is for the camera to find."""

    at_s: float
    player: Player
    dice: Roll | None = None
    play: str | None = None  # in his own numbers; empty if he could not move
    unfilmed: bool = False  # it follows the last turn that the film has of its game


class SaidNoThrow(Struct, frozen=True, tag="no_throw"):
    """The dice that came then were no roll."""

    at_s: float


class SaidPosition(Struct, frozen=True, tag="position"):
    """The board stood so, with this player to throw, whatever led to it."""

    at_s: float
    board: Board
    turn: Player


class SaidCube(Struct, frozen=True, tag="cube"):
    """How a double was answered, just before the throw of that time; or that there was none."""

    at_s: float
    answer: Literal["none", "take", "beaver"]
    nth: int = 0  # hidden throws share one time, so this many of them came first


class SaidResult(Struct, frozen=True, tag="result"):
    """How the game that was being played then ended."""

    at_s: float
    winner: Player
    ending: Literal["resignation", "drop", "bear_off", "declared"]
    level: Level = "single"


class SaidScore(Struct, frozen=True, tag="score"):
    """The next game began at this score."""

    at_s: float
    score: tuple[Points, Points]
    crawford_past: bool = False


SaidOfPlay = SaidTurn | SaidNoThrow | SaidPosition
Said = SaidOfPlay | SaidCube | SaidResult | SaidScore
