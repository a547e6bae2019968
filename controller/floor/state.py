"""Who works the table, and the shift that they are working."""

from enum import StrEnum
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from controller.floor.fairness import FaceTally
from controller.messages import tidy
from controller.money.currency import Currency

TABLE = "(table)"
"""The actor for what the controller, or the technician at its command line, does."""

# How many of each chip, by its value in cents.
Count = Annotated[dict[int, int], Meta(description="Each chip's value in cents, and how many.")]


def count_cents(count: Count) -> int:
    return sum(chip_cents * chips for chip_cents, chips in count.items())


class Role(StrEnum):
    DEALER = "dealer"
    SUPERVISOR = "supervisor"


class Alarm(StrEnum):
    QUIET = "quiet"
    RAISED = "raised"


class DiceSet(Struct, frozen=True):
    name: str
    tally: FaceTally = FaceTally()
    alarm: Alarm = Alarm.QUIET


class Floor(Struct, frozen=True):
    staff: dict[str, Role] = {}
    solo: bool = False
    """One person answers for the table: nobody signs second, and the tray need not be counted."""

    shifts: int = 0
    """How many shifts have been opened, and so the number of the latest."""

    shift_open: bool = False
    counted: bool = True
    """The latest shift's float was counted in, so the books know what the tray holds."""

    dealer: str | None = None
    hold: str | None = None
    """Why play is held, while it is."""

    dice: DiceSet | None = None
    rig: str = ""
    rig_knows_dice: bool = False
    """The dice have not been changed since the camera was calibrated."""

    buy_ins_cents: tuple[int, ...] = ()
    """Those of the open shift, in order. One that was cancelled is 0."""

    cash_outs_cents: tuple[int, ...] = ()

    def find(self, typed: str) -> str | None:
        """The roster's own spelling of a name, however its accents and spaces were encoded."""
        if typed in self.staff:
            return typed
        return next((name for name in self.staff if tidy(name) == tidy(typed)), None)

    def is_supervisor(self, name: str | None) -> bool:
        return name == TABLE or self.staff.get(name or "") is Role.SUPERVISOR


class FloorFacts(NamedTuple):
    """What the floor's rules need to know of the rest of the table."""

    actor: str
    money: Currency
    chips_cents: tuple[int, ...]
    tray_cents: int
    in_play: bool
    unfinished: str | None
    """What must be done before the shift can close."""

    slip_used: bool
