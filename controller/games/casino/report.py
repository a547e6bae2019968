"""Casino Backgammon's rulings, in the words of a report's log and of recall."""

from collections.abc import Iterable

from controller.games.casino import events
from controller.games.casino.commands import Resolution
from controller.games.casino.differences import Difference
from controller.games.casino.round import Status
from controller.journal.notes import Kind, Note
from controller.money.amounts import as_money, signed_money
from controller.money.currency import Currency
from controller.words import roll_text, rolls_text, sentences


def note_on(event: events.Event, money: Currency) -> Note | None:
    match event:
        case events.RollWithdrawn(faces, no_roll=False):
            return Note(Kind.CORRECTION, f"{roll_text(faces)} was misread, and not paid.")
        case events.RoundAmended(round_):
            kind = Kind.VOID if round_.status is Status.VOID else Kind.CORRECTION
            return Note(kind, f"{amendment_text(event)} {_amounts_text(event)}", looks_back=True)
        case events.DifferenceResolved(how=Resolution.WRITTEN_OFF):
            return Note(Kind.WRITE_OFF, resolution_text(event), looks_back=True)
    return None


def amendment_text(event: events.RoundAmended) -> str:
    if event.round.status is Status.VOID:
        return sentences(event.reason)
    was = "void" if event.was.status is Status.VOID else rolls_text(event.was.rolls)
    return sentences(event.reason, f"Was {was}; now {rolls_text(event.round.rolls)}")


def resolution_text(event: events.DifferenceResolved) -> str:
    seat, cents = event.difference.seat, event.difference.cents
    owed = f"owed to seat {seat}" if cents > 0 else f"owed by seat {seat}"
    return f"{as_money(abs(cents))} {owed} was {event.how.replace('_', ' ')}."


def _amounts_text(event: events.RoundAmended) -> str:
    changed = f"Change: {_by_seat(event.differences)}" if event.differences else "No chips move"
    undone = f"Set against a write-off: {_by_seat(event.written_back)}"
    return sentences(changed, undone if event.written_back else None)


def _by_seat(differences: Iterable[Difference]) -> str:
    return ", ".join(f"seat {each.seat} {signed_money(each.cents)}" for each in differences)
