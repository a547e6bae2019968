"""What a report's log says of one event."""

from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple


class Kind(StrEnum):
    VOID = "void"
    CORRECTION = "correction"
    NO_ROLL = "no_roll"
    MANUAL_ROLL = "manual_roll"
    WRITE_OFF = "write_off"
    SETTLED = "settled"  # among the players, with none of the tray's chips
    OPENING = "opening"
    CLOSING = "closing"
    FILL = "fill"
    CREDIT = "credit"
    BUY_IN = "buy_in"
    CASH_OUT = "cash_out"
    HOLD = "hold"
    RELEASE = "release"
    DICE = "dice"
    STAFF = "staff"
    SETTINGS = "settings"
    UPKEEP = "upkeep"
    ALERT = "alert"


class Note(NamedTuple):
    kind: Kind
    detail: str
    looks_back: bool = False
    """It counts against whoever dealt its subject, who may since have left the table."""

    began: Callable[[object], bool] | None = None
    """Where a subject holds many games, it picks the event that began the one ruled on."""
