"""What can happen on the floor."""

from controller.floor.state import Count, Role
from controller.messages import Message


class StaffEnrolled(Message, frozen=True):
    name: str
    role: Role


class StaffRetired(Message, frozen=True):
    name: str


class DealerChanged(Message, frozen=True):
    name: str


class ShiftOpened(Message, frozen=True):
    shift: int
    count: Count


class ShiftClosed(Message, frozen=True):
    shift: int
    count: Count
    variance_cents: int
    """The count less the books: negative when the tray is short."""


class BoughtIn(Message, frozen=True):
    cents: int


class BuyInCancelled(Message, frozen=True):
    cents: int


class Filled(Message, frozen=True):
    slip: str
    count: Count


class Credited(Message, frozen=True):
    slip: str
    count: Count


class DiceChanged(Message, frozen=True):
    dice_set: str


class DiceSuspected(Message, frozen=True):
    dice_set: str


class DiceKept(Message, frozen=True):
    reason: str


class Held(Message, frozen=True):
    reason: str


class Released(Message, frozen=True):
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
