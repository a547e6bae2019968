"""What the staff can ask of the table, whichever game it is playing."""

from controller.floor.state import Count, Role
from controller.messages import Internal, Message, Supervised, Witnessed


class EnrolStaff(Supervised, frozen=True, tag="enrol_staff"):
    """Add a person, or change their role. PINs are kept apart from the journal."""

    name: str
    role: Role


class RetireStaff(Supervised, frozen=True, tag="retire_staff"):
    """Take a person off the roster."""

    name: str


class SetSolo(Witnessed, frozen=True, tag="set_solo"):
    """Make the table one person's, with no second signature and no need to count; or staffed."""

    solo: bool = True


class TakeTable(Message, frozen=True, tag="take_table"):
    """The sender becomes the dealer."""


class OpenShift(Witnessed, frozen=True, tag="open_shift"):
    """Count the float in, and name the dice. A solo table may leave out either."""

    count: Count | None = None
    dice_set: str = ""


class CloseShift(Witnessed, frozen=True, tag="close_shift"):
    """Count the tray out, blind. A solo table may leave out the count."""

    count: Count | None = None


class BuyIn(Message, frozen=True, tag="buy_in"):
    """Sell chips for cash."""

    cents: int


class CancelBuyIn(Supervised, frozen=True, tag="cancel_buy_in"):
    """Take back a buy-in that was keyed in error: the shift's last, or its `number`, from 1."""

    number: int | None = None


class CashOut(Message, frozen=True, tag="cash_out"):
    """Buy chips back for cash."""

    cents: int


class CancelCashOut(Supervised, frozen=True, tag="cancel_cash_out"):
    """Take back a cash-out that was keyed in error: the shift's last, or its `number`, from 1."""

    number: int | None = None


class Fill(Witnessed, frozen=True, tag="fill"):
    """Book chips that have arrived from the cage, under a slip's number."""

    slip: str
    count: Count


class Credit(Witnessed, frozen=True, tag="credit"):
    """Book chips that go back to the cage, under a slip's number."""

    slip: str
    count: Count


class ChangeDice(Supervised, frozen=True, tag="change_dice"):
    """Put a new set of dice in play."""

    dice_set: str


class KeepDice(Supervised, frozen=True, tag="keep_dice"):
    """Overrule the alarm on the dice in play. The watch on them starts afresh."""

    reason: str


class NoteCalibration(Internal, frozen=True, tag="note_calibration"):
    """A camera has another rig than the journal knows of."""

    rig: str
    by: str | None = None


class Hold(Message, frozen=True, tag="hold"):
    """Stop play until a supervisor releases it."""

    reason: str = "Dispute"


class Release(Supervised, frozen=True, tag="release"):
    """Let play go on after a hold."""


RosterCommand = EnrolStaff | RetireStaff | SetSolo | TakeTable
TrayCommand = CloseShift | BuyIn | CancelBuyIn | CashOut | CancelCashOut | Fill | Credit
DiceCommand = ChangeDice | KeepDice | NoteCalibration
Command = RosterCommand | OpenShift | TrayCommand | DiceCommand | Hold | Release
