"""What the reader says about one picture: the dice it shows, or why it will not say."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from numpy.typing import NDArray

# Rows of 8-bit blue, green, red pixels, as OpenCV keeps them.
Frame = NDArray[Any]


class Cause(StrEnum):
    COUNT = "count"
    BLUR = "blur"
    HAND = "hand"
    COCKED = "cocked"
    FOREIGN = "foreign"
    UNSURE = "unsure"


@dataclass(frozen=True)
class Refusal:
    cause: Cause
    sentence: str


@dataclass(frozen=True)
class ReadDie:
    """A top face: its number, its centre, and the length of its edge, in frame pixels."""

    face: int
    x: float
    y: float
    size: float
    lean: tuple[float, float] = (0, 0)  # radians that it tips toward the picture's right and foot


@dataclass(frozen=True)
class DiceReading:
    """Dice from left to right. A refused reading holds none, so that none can be paid on."""

    dice: tuple[ReadDie, ...] = ()
    refusal: Refusal | None = None

    @classmethod
    def refused(cls, cause: Cause, sentence: str) -> "DiceReading":
        return cls(refusal=Refusal(cause, sentence))

    @property
    def faces(self) -> tuple[int, ...] | None:
        """The faces from left to right, or None if the picture was refused."""
        return None if self.refusal else tuple(die.face for die in self.dice)
