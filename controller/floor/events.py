"""What can happen on the floor."""

from controller.floor.state import Count, Role, count_cents
from controller.messages import Message


class StaffEnrolled(Message, frozen=True, tag="staff_enrolled"):
    name: str
    role: Role


class StaffRetired(Message, frozen=True, tag="staff_retired"):
    name: str


class SoloSet(Message, frozen=True, tag="solo_set"):
    solo: bool


class DealerChanged(Message, frozen=True, tag="dealer_changed"):
    name: str


class ShiftOpened(Message, frozen=True, tag="shift_opened"):
    shift: int
    count: Count
    solo: bool = False
    counted: bool = True
    """False where nobody counted the float, so that the books' tray starts at nothing."""


class ShiftClosed(Message, frozen=True, tag="shift_closed"):
    shift: int
    count: Count
    variance_cents: int
    """The count less the books: negative when the tray is short."""

    uncounted_cents: int | None = None
    """Where nobody counted, what the books say that the tray held. It may be negative."""

    @property
    def closer_cents(self) -> int:
        return count_cents(self.count) if self.uncounted_cents is None else self.uncounted_cents


class BoughtIn(Message, frozen=True, tag="bought_in"):
    cents: int


class BuyInCancelled(Message, frozen=True, tag="buy_in_cancelled"):
    cents: int
    number: int | None = None
    """Among the shift's buy-ins, from 1. Before format 3 it was always the last, and unsaid."""


class CashedOut(Message, frozen=True, tag="cashed_out"):
    cents: int


class CashOutCancelled(Message, frozen=True, tag="cash_out_cancelled"):
    cents: int
    number: int | None = None


class Filled(Message, frozen=True, tag="filled"):
    slip: str
    count: Count


class Credited(Message, frozen=True, tag="credited"):
    slip: str
    count: Count


class DiceChanged(Message, frozen=True, tag="dice_changed"):
    dice_set: str


class DiceSuspected(Message, frozen=True, tag="dice_suspected"):
    dice_set: str


class DiceKept(Message, frozen=True, tag="dice_kept"):
    reason: str


class Calibrated(Message, frozen=True, tag="calibrated"):
    rig: str
    """The start of the rig file's SHA-256; empty if the camera no longer has one."""

    by: str | None = None
    """The supervisor, unless the file was changed while the table was stopped."""


class Held(Message, frozen=True, tag="held"):
    reason: str


class Released(Message, frozen=True, tag="released"):
    pass


Event = (
    StaffEnrolled
    | StaffRetired
    | SoloSet
    | DealerChanged
    | ShiftOpened
    | ShiftClosed
    | BoughtIn
    | BuyInCancelled
    | CashedOut
    | CashOutCancelled
    | Filled
    | Credited
    | DiceChanged
    | DiceSuspected
    | DiceKept
    | Calibrated
    | Held
    | Released
)
