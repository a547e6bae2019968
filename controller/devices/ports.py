"""What the table asks of its devices. `hardware` implements these.

The table calls them from its writer loop, so no method may block or raise for a device's fault:
a lasting fault shows in `trouble`, and a spoilt roll is reported as `Failed`.
"""

from datetime import datetime
from enum import StrEnum
from pathlib import Path
from typing import Protocol

from msgspec import Struct

from controller.devices.faults import Fault
from controller.dice import Roll


class Clock(Protocol):
    def monotonic(self) -> float:
        """Seconds that never step; every time-out uses these."""

    def now(self) -> datetime:
        """Wall time in UTC, for the record only."""

    def boot_id(self) -> str: ...

    def is_synced(self) -> bool: ...


class Mark(Struct, frozen=True):
    """Where a die was seen: x and size as fractions of the picture's width, y of its height."""

    face: int
    x: float
    y: float
    size: float


class Shaken(Struct, frozen=True):
    """A shaker that cannot read has finished shaking."""

    roll_id: str


class Read(Struct, frozen=True):
    roll_id: str
    faces: Roll
    marks: tuple[Mark, ...] = ()
    jpeg: bytes | None = None


class Failed(Struct, frozen=True):
    roll_id: str
    fault: Fault
    jpeg: bytes | None = None


Report = Shaken | Read | Failed


class DiceDevice(Protocol):
    """Gives one report for each armed roll. A roll id is 12 lower-case hex digits."""

    @property
    def trouble(self) -> Fault | None: ...

    def arm(self, roll_id: str) -> None:
        """Start this roll: a shaker shakes, a camera waits for motion and then rest."""

    def disarm(self) -> None:
        """The roll's outcome is durable, or the roll is abandoned: acknowledge and forget it."""

    def poll(self) -> list[Report]: ...


class Shaker(DiceDevice, Protocol):
    @property
    def shakes(self) -> bool: ...

    @property
    def reads(self) -> bool: ...

    def resume(self, roll_id: str) -> None:
        """After a restart, ask what became of this roll. Never shakes."""


class DiceCamera(DiceDevice, Protocol):
    shaking: bool
    """Set while a shaker may yet move the dice, so that a pause in the shake is not read."""

    def picture(self) -> bytes | None:
        """The newest frame as a JPEG, framed as readings are. Called from any thread."""


class Button(StrEnum):
    ROLL = "roll"
    CONFIRM = "confirm"
    CLOCK_1 = "clock-1"
    CLOCK_2 = "clock-2"


class Lamps(Struct, frozen=True):
    bets_open: bool = False
    no_more_bets: bool = False
    fault: bool = False


class Panel(Protocol):
    @property
    def trouble(self) -> Fault | None: ...

    @property
    def tampered(self) -> bool: ...

    def poll(self) -> list[Button]:
        """The debounced presses since the last poll."""

    def show(self, lamps: Lamps) -> None: ...

    def buzz(self) -> None: ...


class Machine(Protocol):
    def sticks(self) -> list[Path]:
        """The folder of each USB stick that is plugged in."""

    def shut_down(self) -> None:
        """Returns once the shutdown has begun. Raises Refused if it cannot."""
