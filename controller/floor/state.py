"""Who works the table, and the shift that they are working."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

from controller.floor.fairness import Tally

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
    tally: Tally = Tally()
    alarm: Alarm = Alarm.QUIET


class Floor(Struct, frozen=True):
    staff: dict[str, Role] = {}
    shifts: int = 0
    """How many shifts have been opened, and so the number of the latest."""

    shift_open: bool = False
    dealer: str | None = None
    hold: str | None = None
    """Why play is held, while it is."""

    dice: DiceSet | None = None
    last_buy_in_cents: int = 0
    """The buy-in that can still be cancelled, or 0."""

    def is_supervisor(self, name: str | None) -> bool:
        return name == TABLE or self.staff.get(name or "") is Role.SUPERVISOR
