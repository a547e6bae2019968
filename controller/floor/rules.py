"""The rules of the floor: the roster, the counts, the tray, the dice sets and holds."""

from typing import NamedTuple

from controller.floor import commands, events
from controller.floor.state import TABLE, Alarm, Count, Floor, Role, count_cents
from controller.messages import MAX_NAME_CHARS, check_text
from controller.money import MAX_CENTS, dollars, in_chips
from controller.refusal import Refused

MAX_STAFF = 200
MAX_CHIPS_OF_A_KIND = 100_000
MAX_BUY_IN_CENTS = 1_000_000_00


class TrayShort(Refused):
    """This tells something of the blind figure, so a preview must not give it."""


class Facts(NamedTuple):
    """What these rules need to know of the rest of the table."""

    actor: str
    chips_cents: tuple[int, ...]
    tray_cents: int
    in_play: bool
    unfinished: str | None
    """What must be done before the shift can close."""

    slip_used: bool


def decide(floor: Floor, command: commands.Command, facts: Facts) -> list[events.Event]:
    match command:
        case commands.EnrolStaff() | commands.RetireStaff():
            return [_change_roster(floor, command)]
        case commands.TakeTable():
            return [events.DealerChanged(facts.actor)]
        case commands.OpenShift():
            return _open_shift(floor, command, facts)
        case commands.Hold(reason):
            return [events.Held(check_text(reason, "a reason"))]
        case commands.Release():
            if floor.hold is None:
                raise Refused("Play is not held.")
            return [events.Released()]
    check_shift_open(floor)
    match command:
        case commands.CancelBuyIn():
            return [_cancel_buy_in(floor)]
        case commands.ChangeDice() | commands.KeepDice():
            return [_rule_on_dice(floor, command)]
    return [_move_chips(floor, command, facts)]


def check_shift_open(floor: Floor) -> None:
    if not floor.shift_open:
        raise Refused("No shift is open: count the float first.")


def slip_number(slip: str) -> str:
    """`0042` and `42` are one slip."""
    number = check_text(slip, "the slip's number", MAX_NAME_CHARS).upper()
    return number.lstrip("0") or "0"


def _change_roster(
    floor: Floor, command: commands.EnrolStaff | commands.RetireStaff
) -> events.Event:
    name = check_text(command.name, "a name", MAX_NAME_CHARS)
    stays_supervisor = isinstance(command, commands.EnrolStaff) and command.role is Role.SUPERVISOR
    supervisors = [other for other, role in floor.staff.items() if role is Role.SUPERVISOR]
    if supervisors == [name] and not stays_supervisor:
        raise Refused(f"{name} is the only supervisor: enrol another first.")
    if isinstance(command, commands.RetireStaff):
        if name not in floor.staff:
            raise Refused(f"{name} is not on the roster.")
        return events.StaffRetired(name)
    if name not in floor.staff:
        if name.casefold() in (taken.casefold() for taken in [*floor.staff, TABLE]):
            raise Refused(f"The name {name} is taken.")
        if len(floor.staff) >= MAX_STAFF:
            raise Refused(f"The roster is full at {MAX_STAFF} people: retire someone first.")
    return events.StaffEnrolled(name, command.role)


def _open_shift(floor: Floor, command: commands.OpenShift, facts: Facts) -> list[events.Event]:
    if floor.shift_open:
        raise Refused(f"Shift {floor.shifts} is still open.")
    count = _check_count(command.count, facts.chips_cents)
    dice_set = check_text(command.dice_set, "the dice set's name", MAX_NAME_CHARS)
    opened: list[events.Event] = [
        events.ShiftOpened(floor.shifts + 1, count),
        events.DealerChanged(facts.actor),
    ]
    # The same dice keep their tally, and any alarm, across shifts.
    if floor.dice is None or floor.dice.name != dice_set:
        opened.append(events.DiceChanged(dice_set))
    return opened


def _rule_on_dice(floor: Floor, command: commands.ChangeDice | commands.KeepDice) -> events.Event:
    if isinstance(command, commands.KeepDice):
        if floor.dice is None or floor.dice.alarm is not Alarm.RAISED:
            raise Refused("There is no alarm on these dice.")
        return events.DiceKept(check_text(command.reason, "a reason"))
    dice_set = check_text(command.dice_set, "the dice set's name", MAX_NAME_CHARS)
    if floor.dice and floor.dice.name == dice_set:
        raise Refused(f"Set {dice_set} is the one in play: name the new set.")
    return events.DiceChanged(dice_set)


def _move_chips(
    floor: Floor,
    command: commands.BuyIn | commands.Fill | commands.Credit | commands.CloseShift,
    facts: Facts,
) -> events.Event:
    if isinstance(command, commands.BuyIn):
        return _buy_in(command.cents, facts)
    count = _check_count(command.count, facts.chips_cents)
    if isinstance(command, commands.CloseShift):
        if facts.unfinished:
            raise Refused(f"{facts.unfinished} before closing the shift.")
        return events.ShiftClosed(floor.shifts, count, count_cents(count) - facts.tray_cents)
    slip = slip_number(command.slip)
    if facts.in_play:
        raise Refused("Fills and credits are booked between rounds.")
    if facts.slip_used:
        raise Refused(f"Slip {slip} has been used.")
    if not count:
        raise Refused("Count the chips on the slip.")
    if isinstance(command, commands.Fill):
        return events.Filled(slip, count)
    if count_cents(count) > facts.tray_cents:
        raise TrayShort(f"The tray does not hold {dollars(count_cents(count))}.")
    return events.Credited(slip, count)


def _buy_in(cents: int, facts: Facts) -> events.BoughtIn:
    if not 0 < cents <= MAX_BUY_IN_CENTS:
        raise Refused(f"A buy-in is more than $0 and at most {dollars(MAX_BUY_IN_CENTS)}.")
    if in_chips(cents, facts.chips_cents) is None:
        raise Refused(f"{dollars(cents)} cannot be made up in this table's chips.")
    if cents > facts.tray_cents:
        raise TrayShort(f"The tray does not hold {dollars(cents)}: ask for a fill.")
    return events.BoughtIn(cents)


def _cancel_buy_in(floor: Floor) -> events.BuyInCancelled:
    if not floor.last_buy_in_cents:
        raise Refused("There is no buy-in to cancel.")
    return events.BuyInCancelled(floor.last_buy_in_cents)


def _check_count(count: Count, chips_cents: tuple[int, ...]) -> Count:
    for chip_cents, chips in count.items():
        if chip_cents not in chips_cents:
            raise Refused(f"This table has no {dollars(chip_cents)} chip.")
        if not 0 <= chips <= MAX_CHIPS_OF_A_KIND:
            raise Refused(f"Count 0 to {MAX_CHIPS_OF_A_KIND:,} of each chip, not {chips:,}.")
    if count_cents(count) > MAX_CENTS:
        raise Refused(f"A count is at most {dollars(MAX_CENTS)}.")
    return {chip_cents: chips for chip_cents, chips in sorted(count.items()) if chips}
