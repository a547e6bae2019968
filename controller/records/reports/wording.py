"""Which events a manager wants listed, and what is said of each."""

from controller import throw, words
from controller.devices.faults import Fault
from controller.floor import events as floor
from controller.floor.state import Count, count_cents
from controller.journal.notes import Kind, Note
from controller.money.currency import Currency
from controller.table import messages

_ALERTS = (Fault.TAMPER, Fault.CLOCK_STEPPED)


def note_on(event: messages.Event, thrown: throw.Throw | None, money: Currency) -> Note | None:
    """`thrown` is what the devices had reported of the throw in hand."""
    if game := messages.game_of(event):
        return game.records.note_on(event, money)
    return (
        _on_play(event, thrown)
        or _on_tray(event, money)
        or _on_cash(event, money)
        or _on_table(event)
    )


def _on_play(event: messages.Event, thrown: throw.Throw | None) -> Note | None:
    match event:
        case throw.NoRollCalled(reason, called_off):
            return Note(Kind.NO_ROLL, words.no_roll_text(reason, called_off))
        case throw.DiceAccepted(faces, throw.Source.MANUAL):
            keyed = f"Keyed {words.roll_text(faces)}"
            return Note(Kind.MANUAL_ROLL, words.sentences(keyed, words.seen_text(thrown)))
        case floor.Held(reason):
            return Note(Kind.HOLD, words.sentences(reason))
        case floor.Released():
            return Note(Kind.RELEASE, "Play goes on.")
        case floor.DiceChanged(dice_set):
            return Note(Kind.DICE, f"Put in play: {dice_set}.")
        case floor.DiceSuspected(dice_set):
            return Note(Kind.ALERT, f"The dice look loaded: {dice_set}.")
        case floor.DiceKept(reason):
            return Note(Kind.DICE, words.sentences("Kept in play after the alarm", reason))
    return None


def _on_tray(event: messages.Event, money: Currency) -> Note | None:
    match event:
        case floor.ShiftOpened(counted=False):
            return Note(Kind.OPENING, "Not counted.")
        case floor.ShiftClosed(uncounted_cents=int()):
            return Note(Kind.CLOSING, "Not counted.")
        case floor.ShiftOpened(count=count):
            return Note(Kind.OPENING, _count_text(count, money))
        case floor.ShiftClosed(count=count):
            return Note(Kind.CLOSING, _count_text(count, money))
        case floor.Filled(slip, count):
            return Note(Kind.FILL, f"Slip {slip}. {_count_text(count, money)}")
        case floor.Credited(slip, count):
            return Note(Kind.CREDIT, f"Slip {slip}. {_count_text(count, money)}")
    return None


def _on_cash(event: messages.Event, money: Currency) -> Note | None:
    match event:
        case floor.BoughtIn(cents):
            return Note(Kind.BUY_IN, f"{money.write(cents)}.")
        case floor.BuyInCancelled(cents):
            return Note(Kind.CORRECTION, f"A buy-in of {money.write(cents)} was cancelled.")
        case floor.CashedOut(cents):
            return Note(Kind.CASH_OUT, f"{money.write(cents)}.")
        case floor.CashOutCancelled(cents):
            return Note(Kind.CORRECTION, f"A cash-out of {money.write(cents)} was cancelled.")
    return None


def _on_table(event: messages.Event) -> Note | None:
    match event:
        case floor.StaffEnrolled(name, role):
            return Note(Kind.STAFF, f"Enrolled as a {role}, or given a new PIN: {name}.")
        case floor.Calibrated(rig, by):
            done = f"was calibrated by {by}" if by else "has a new rig file"
            said = f"The camera {done}: {rig}." if rig else "The camera's rig file was removed."
            return Note(Kind.DICE, said)
        case floor.StaffRetired(name):
            return Note(Kind.STAFF, f"Retired: {name}.")
        case floor.SoloSet(solo):
            return Note(Kind.STAFF, f"The table is now {'solo' if solo else 'staffed'}.")
        case messages.HouseChanged(changes=changes):
            return Note(Kind.SETTINGS, f"{'; '.join(changes) or 'The settings changed'}.")
        case messages.UpkeepNoted(what):
            return Note(Kind.UPKEEP, what)
        case messages.FaultNoted(fault, True) if fault in _ALERTS:
            return Note(Kind.ALERT, words.sentences(words.fault_text(fault)))
        case messages.Started():
            return Note(Kind.ALERT, "The table restarted.")
    return None


def _count_text(count: Count, money: Currency) -> str:
    stacks = [
        f"{chips:,} x {money.write(chip)}" for chip, chips in sorted(count.items(), reverse=True)
    ]
    return f"{money.write(count_cents(count))}: {', '.join(stacks) or 'no chips'}."
