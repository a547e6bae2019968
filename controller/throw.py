"""One throw of the dice, from arming it to accepting it, for any game."""

from collections.abc import Iterable
from enum import StrEnum

from msgspec import Struct

from controller.devices.faults import Fault
from controller.devices.ports import Mark
from controller.dice import Roll
from controller.messages import Internal, Message

MAX_FAILURES_IN_A_ROW = 3


class Source(StrEnum):
    CAMERA = "camera"
    SHAKER = "shaker"
    MANUAL = "manual"


class Reading(Struct, frozen=True):
    source: Source
    faces: Roll
    marks: tuple[Mark, ...] = ()


class Throw(Struct, frozen=True):
    """Armed and rolling until it has readings to confirm, or a fault that spoils it."""

    roll_id: str
    readings: tuple[Reading, ...] = ()
    fault: Fault | None = None
    photo: str | None = None

    @property
    def rolling(self) -> bool:
        return not self.readings and self.fault is None

    @property
    def faces(self) -> Roll | None:
        """The reading to confirm. The camera's comes first, since it knows left from right."""
        return self.readings[0].faces if self.readings and self.fault is None else None


# Commands


class ArmRoll(Message, frozen=True, tag="arm_roll"):
    """Close the betting if it is open, and roll. A spoilt throw is recorded as a no-roll."""


class ConfirmRoll(Message, frozen=True, tag="confirm_roll"):
    """Accept the reading on show."""


class KeyRoll(Message, frozen=True, tag="key_roll"):
    """Give the dice by hand, whatever the devices said. Recorded as manual."""

    faces: Roll


class NoRoll(Message, frozen=True, tag="no_roll"):
    """Call off this throw. The bets stand, and it is thrown again."""

    reason: str
    last: bool = False
    """It means the last roll that was confirmed, on which no chips have moved."""


class ReportThrow(Internal, frozen=True, tag="report_throw"):
    """What the devices made of a throw."""

    throw: Throw


# Events


class RollArmed(Message, frozen=True, tag="roll_armed"):
    roll_id: str


class ThrowReported(Message, frozen=True, tag="throw_reported"):
    throw: Throw


class NoRollCalled(Message, frozen=True, tag="no_roll_called"):
    reason: str
    throw: Throw | None


class DiceAccepted(Message, frozen=True, tag="dice_accepted"):
    faces: Roll
    source: Source
    photo: str | None = None


Command = ArmRoll | ConfirmRoll | KeyRoll | NoRoll
Event = RollArmed | ThrowReported | NoRollCalled | DiceAccepted


class SeenOnBoard(Message, frozen=True, tag="seen_on_board"):
    """The camera saw what the rest of this row records."""

    photo: str | None
    dice_read: bool = True  # False where a person chose among its guesses


def as_seen(events: Iterable[Message], seen: SeenOnBoard) -> list[Message]:
    source = Source.CAMERA if seen.dice_read else Source.MANUAL
    return [
        *(
            DiceAccepted(it.faces, source, seen.photo) if isinstance(it, DiceAccepted) else it
            for it in events
        ),
        seen,
    ]
