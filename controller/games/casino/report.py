"""Casino Backgammon in a report: its rounds, its stakes, and its rulings in words."""

from collections import Counter
from fractions import Fraction
from itertools import starmap

from msgspec import json

from controller.games.casino import events
from controller.games.casino.commands import Resolution
from controller.games.casino.odds import theoretical_win_cents
from controller.games.casino.paytable import PayTable
from controller.games.casino.round import Round, Status
from controller.games.casino.stakes import Wager
from controller.games.game import Totals
from controller.money import dollars
from controller.notes import Kind, Note
from controller.words import roll_text, rolls_text, sentences


class CasinoTally:
    def __init__(self) -> None:
        self._rounds = self._staked_cents = 0
        # Bets made at the same odds are pooled, since exact odds are slow to work out.
        self._pools: dict[bytes, tuple[int, PayTable, Counter[Wager]]] = {}

    def enter(self, event: events.Event) -> None:
        match event:
            case events.RoundBegan(round_):
                self._add_stakes(round_, sign=1)
            case events.RoundFinished():
                self._rounds += 1
            case events.RoundAmended(now, was):
                self._rounds += (now.status is Status.FINISHED) - (was.status is Status.FINISHED)
                if now.status is Status.VOID:
                    self._add_stakes(now, sign=-1)

    def totals(self) -> Totals:
        theory = sum(starmap(theoretical_win_cents, self._pools.values()), Fraction())
        return Totals(self._rounds, staked_cents=self._staked_cents, theoretical_win_cents=theory)

    def _add_stakes(self, round_: Round, *, sign: int) -> None:
        odds = round_.point, round_.pay_table
        *_, pool = self._pools.setdefault(json.encode(odds), (*odds, Counter()))
        for bet in round_.bets.values():
            for wager, cents in bet.stakes.items():
                self._staked_cents += sign * cents
                pool[wager] += sign * cents


def note_on(event: events.Event) -> Note | None:
    match event:
        case events.RollWithdrawn(faces):
            return Note(Kind.CORRECTION, f"{roll_text(faces)} was misread, and not paid.")
        case events.RoundAmended(round_):
            kind = Kind.VOID if round_.status is Status.VOID else Kind.CORRECTION
            return Note(kind, amendment_text(event), looks_back=True)
        case events.DifferenceResolved(how=Resolution.WRITTEN_OFF):
            return Note(Kind.WRITE_OFF, resolution_text(event), looks_back=True)
    return None


def amendment_text(event: events.RoundAmended) -> str:
    if event.round.status is Status.VOID:
        return sentences(event.reason)
    change = f"Was {rolls_text(event.was.rolls)}; now {rolls_text(event.round.rolls)}"
    return sentences(event.reason, change)


def resolution_text(event: events.DifferenceResolved) -> str:
    seat, cents = event.difference.seat, event.difference.cents
    owed = f"owed to seat {seat}" if cents > 0 else f"owed by seat {seat}"
    return f"{dollars(abs(cents))} {owed} was {event.how.replace('_', ' ')}."
