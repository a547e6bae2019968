"""What can happen on the floor."""

from controller.floor.state import Count, Role
from controller.messages import Message


class StaffEnrolled(Message, frozen=True, tag="staff_enrolled"):
    name: str
    role: Role


class StaffRetired(Message, frozen=True, tag="staff_retired"):
    name: str


class DealerChanged(Message, frozen=True, tag="dealer_changed"):
    name: str


class ShiftOpened(Message, frozen=True, tag="shift_opened"):
    shift: int
    count: Count


class ShiftClosed(Message, frozen=True, tag="shift_closed"):
    shift: int
    count: Count
    variance_cents: int
    """The count less the books: negative when the tray is short."""


class BoughtIn(Message, frozen=True, tag="bought_in"):
    cents: int


class BuyInCancelled(Message, frozen=True, tag="buy_in_cancelled"):
    cents: int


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


class Held(Message, frozen=True, tag="held"):
    reason: str


class Released(Message, frozen=True, tag="released"):
    pass


Event = (
    StaffEnrolled
    | StaffRetired
    | DealerChanged
    | ShiftOpened
    | ShiftClosed
    | BoughtIn
    | BuyInCancelled
    | Filled
    | Credited
    | DiceChanged
    | DiceSuspected
    | DiceKept
    | Held
    | Released
)
