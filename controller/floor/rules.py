"""The rules of the floor: the roster, opening a shift, the dice sets and holds."""

from controller.floor import commands, events, tray
from controller.floor.state import TABLE, Alarm, Floor, FloorFacts, Role
from controller.messages import MAX_NAME_CHARS, Message, check_text, name_key
from controller.refusal import Refused

MAX_STAFF = 200
UNNAMED_DICE = "House dice"


def decide(floor: Floor, command: commands.Command, facts: FloorFacts) -> list[events.Event]:  # noqa: C901
    match command:
        case commands.EnrolStaff(name, role):
            return [_enrol(floor, name, role)]
        case commands.RetireStaff(name):
            return [_retire(floor, name)]
        case commands.SetSolo(solo):
            return [_set_solo(floor, solo)]
        case commands.TakeTable():
            return [events.DealerChanged(facts.actor)]
        case commands.OpenShift():
            return _open_shift(floor, command, facts)
        case commands.NoteCalibration(rig, by):
            return [events.Calibrated(rig, by)]
        case commands.Hold(reason):
            return [events.Held(check_text(reason, "a reason"))]
        case commands.Release():
            if floor.hold is None:
                raise Refused("Play is not held.")
            return [events.Released()]
    check_shift_open(floor)
    if isinstance(command, commands.ChangeDice | commands.KeepDice):
        return [_rule_on_dice(floor, command)]
    return [tray.decide(floor, command, facts)]


def needs_witness(floor: Floor, command: Message) -> bool:
    """Once two people have signed for a tray, it takes two to agree that one will do."""
    if isinstance(command, commands.SetSolo) and not floor.shifts:
        return False
    return command.witnessed and not floor.solo


def check_shift_open(floor: Floor) -> None:
    if not floor.shift_open:
        advice = "open one first" if floor.solo else "count the float first"
        raise Refused(f"No shift is open: {advice}.")


def _enrol(floor: Floor, typed: str, role: Role) -> events.StaffEnrolled:
    if name := floor.find(typed):
        if role is not Role.SUPERVISOR:
            _check_not_only_supervisor(floor, name)
        return events.StaffEnrolled(name, role)
    name = check_text(typed, "a name", MAX_NAME_CHARS)
    if name_key(name) in map(name_key, [*floor.staff, TABLE]):
        raise Refused(f"The name {name} is taken.")
    if len(floor.staff) >= MAX_STAFF:
        raise Refused(f"The roster is full at {MAX_STAFF} people: retire someone first.")
    return events.StaffEnrolled(name, role)


def _retire(floor: Floor, typed: str) -> events.StaffRetired:
    name = floor.find(typed)
    if name is None:
        raise Refused(f"{check_text(typed, 'a name', MAX_NAME_CHARS)} is not on the roster.")
    _check_not_only_supervisor(floor, name)
    return events.StaffRetired(name)


def _check_not_only_supervisor(floor: Floor, name: str) -> None:
    if [other for other in floor.staff if floor.is_supervisor(other)] == [name]:
        raise Refused(f"{name} is the only supervisor: enrol another first.")


def _set_solo(floor: Floor, solo: bool) -> events.SoloSet:
    if floor.shift_open:
        raise Refused("Close the shift before changing who signs for the table.")
    if solo == floor.solo:
        raise Refused(f"The table is already {'solo' if solo else 'staffed'}.")
    return events.SoloSet(solo)


def _open_shift(floor: Floor, command: commands.OpenShift, facts: FloorFacts) -> list[events.Event]:
    if floor.shift_open:
        raise Refused(f"Shift {floor.shifts} is still open.")
    counted = tray.is_counted(floor, command.count)
    count = tray.check_count(command.count, facts)
    if floor.solo and not command.dice_set.strip():
        dice_set = floor.dice.name if floor.dice else UNNAMED_DICE
    else:
        dice_set = check_text(command.dice_set, "the dice set's name", MAX_NAME_CHARS)
    opened: list[events.Event] = [
        events.ShiftOpened(floor.shifts + 1, count, solo=floor.solo, counted=counted),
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
