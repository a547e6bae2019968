"""Casino Backgammon's rulings, in the words of a report's log and of recall."""

from collections.abc import Iterable

from controller.games.casino import events
from controller.games.casino.commands import Resolution
from controller.games.casino.differences import Difference
from controller.games.casino.layout import name_of
from controller.games.casino.round import Bet, Status
from controller.journal.notes import Kind, Note
from controller.money.currency import Currency
from controller.words import roll_text, rolls_text, sentences

_UNREAD = "then could not be read"


def note_on(event: events.Event, money: Currency) -> Note | None:
    match event:
        case events.RollWithdrawn(faces, no_roll=False):
            return Note(Kind.CORRECTION, f"{roll_text(faces)} was misread, and not paid.")
        case events.RoundAmended(round_):
            kind = Kind.VOID if round_.status is Status.VOID else Kind.CORRECTION
            return Note(kind, ruling_text(event, money), looks_back=True)
        case events.DifferenceResolved(how=Resolution.WRITTEN_OFF):
            return Note(Kind.WRITE_OFF, resolution_text(event, money), looks_back=True)
        case events.CameraOverruled() | events.LateChipsSeen():
            return Note(Kind.ALERT, camera_text(event, money))
    return None


def camera_text(event: events.CameraOverruled | events.LateChipsSeen, money: Currency) -> str:
    keyed = isinstance(event, events.CameraOverruled)
    staked, seen = ("was keyed as", "the camera read") if keyed else ("was", "then changed to")
    return sentences(
        *(
            f"Seat {it.seat}'s {name_of(it.wager)} {staked} {money.write(it.stake_cents)}, and "
            + (f"{seen} {money.write(it.seen_cents)}" if it.seen_cents is not None else _UNREAD)
            for it in event.spots
        )
    )


def ruling_text(event: events.RoundAmended, money: Currency) -> str:
    return f"{amendment_text(event, money)} {_amounts_text(event, money)}"


def amendment_text(event: events.RoundAmended, money: Currency) -> str:
    now, was = event.round, event.was
    if now.bets != was.bets:
        restaked = (
            f"{_who(seat, event.players.get(seat))}: "
            f"was {_bet_text(was.bets.get(seat), money)}; "
            f"now {_bet_text(now.bets.get(seat), money)}"
            for seat in sorted(now.bets | was.bets)
            if now.bets.get(seat) != was.bets.get(seat)
        )
        return sentences(event.reason, *(text[0].upper() + text[1:] for text in restaked))
    if now.status is Status.VOID:
        return sentences(event.reason)
    before = "void" if was.status is Status.VOID else rolls_text(was.rolls)
    return sentences(event.reason, f"Was {before}; now {rolls_text(now.rolls)}")


def resolution_text(event: events.DifferenceResolved, money: Currency) -> str:
    cents, who = event.difference.cents, _who(event.difference.seat, event.player)
    owed = f"owed to {who}" if cents > 0 else f"owed by {who}"
    return f"{money.write(abs(cents))} {owed} was {event.how.replace('_', ' ')}."


def _who(seat: int, player: str | None) -> str:
    return f"seat {seat} ({player})" if player else f"seat {seat}"


def _bet_text(bet: Bet | None, money: Currency) -> str:
    if bet is None:
        return "no bet"
    sides = (f"{name_of(wager)} {money.write(cents)}" for wager, cents in bet.side_cents.items())
    return ", ".join([money.write(bet.stake_cents), *sides])


def _amounts_text(event: events.RoundAmended, money: Currency) -> str:
    def by_seat(differences: Iterable[Difference]) -> str:
        return ", ".join(
            f"{_who(each.seat, event.players.get(each.seat))} {money.signed(each.cents)}"
            for each in differences
        )

    changed = f"Change: {by_seat(event.differences)}" if event.differences else "No chips move"
    undone = f"Set against a write-off: {by_seat(event.written_back)}"
    return sentences(changed, undone if event.written_back else None)
