"""How each event changes the floor, and which chips it moves."""

from msgspec.structs import replace

from controller.dice import Roll
from controller.floor import events
from controller.floor.state import Alarm, DiceSet, Floor, count_cents
from controller.messages import MAX_REASON_CHARS
from controller.money.ledger import CAGE, CASH_OUT, DROP, TRAY, VARIANCE, Transfer, transfer


def evolve(floor: Floor, event: events.Event) -> Floor:  # noqa: C901
    match event:
        case events.StaffEnrolled(name, role):
            return replace(floor, staff=floor.staff | {name: role})
        case events.StaffRetired(name):
            staff = {other: role for other, role in floor.staff.items() if other != name}
            return replace(
                floor, staff=staff, dealer=None if floor.dealer == name else floor.dealer
            )
        case events.DealerChanged(name):
            return replace(floor, dealer=name)
        case events.SoloSet(solo):
            return replace(floor, solo=solo)
        case events.ShiftOpened(shift, counted=counted):
            return replace(floor, shifts=shift, shift_open=True, counted=counted)
        case events.ShiftClosed():
            floor = replace(floor, buy_ins_cents=(), cash_outs_cents=())
            return replace(floor, shift_open=False, dealer=None)
        case events.BoughtIn(cents):
            return replace(floor, buy_ins_cents=(*floor.buy_ins_cents, cents))
        case events.BuyInCancelled(number=number):
            return replace(floor, buy_ins_cents=_cancelled(floor.buy_ins_cents, number))
        case events.CashedOut(cents):
            return replace(floor, cash_outs_cents=(*floor.cash_outs_cents, cents))
        case events.CashOutCancelled(number=number):
            return replace(floor, cash_outs_cents=_cancelled(floor.cash_outs_cents, number))
        case events.DiceChanged(dice_set):
            knows = floor.rig_knows_dice and floor.dice is None
            return replace(floor, dice=DiceSet(dice_set), rig_knows_dice=knows)
        case events.Calibrated(rig):
            return replace(floor, rig=rig, rig_knows_dice=True)
        case events.DiceSuspected() if floor.dice:
            return replace(floor, dice=replace(floor.dice, alarm=Alarm.RAISED))
        case events.DiceKept() if floor.dice:
            return replace(floor, dice=DiceSet(floor.dice.name))
        case events.Held(reason):
            return replace(floor, hold=_with_reason(floor.hold, reason))
        case events.Released():
            return replace(floor, hold=None)
    return floor


def _cancelled(amounts: tuple[int, ...], number: int | None) -> tuple[int, ...]:
    number = number or len(amounts)
    return (*amounts[: number - 1], 0, *amounts[number:])


def _with_reason(hold: str | None, reason: str) -> str:
    """One release lifts every hold, so the supervisor must see what each was for."""
    if hold is None or reason in hold:
        return hold or reason
    return f"{hold.rstrip('.')}. {reason}"[:MAX_REASON_CHARS]


def tally(floor: Floor, roll: Roll) -> Floor:
    if floor.dice is None:
        return floor
    return replace(floor, dice=replace(floor.dice, tally=floor.dice.tally.after(roll)))


def transfers(event: events.Event) -> list[Transfer]:
    match event:
        case events.ShiftOpened(count=count) | events.Filled(count=count):
            return [transfer(CAGE, TRAY, count_cents(count))]
        case events.Credited(count=count):
            return [transfer(TRAY, CAGE, count_cents(count))]
        case events.BoughtIn(cents):
            return [transfer(TRAY, DROP, cents)]
        case events.BuyInCancelled(cents):
            return [transfer(DROP, TRAY, cents)]
        case events.CashedOut(cents):
            return [transfer(CASH_OUT, TRAY, cents)]
        case events.CashOutCancelled(cents):
            return [transfer(TRAY, CASH_OUT, cents)]
        case events.ShiftClosed(variance_cents=variance, closer_cents=closer):
            return [transfer(VARIANCE, TRAY, variance), transfer(TRAY, CAGE, closer)]
    return []
