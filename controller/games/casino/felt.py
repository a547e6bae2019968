"""What a camera sees on the betting spots, and the bets that it stands for."""

from collections.abc import Iterator

from msgspec import Struct

from controller.devices.bet_camera import Box
from controller.games.casino.layout import JUMP, OUT
from controller.games.casino.round import Bet
from controller.games.casino.stakes import Wager

# Each spot that is not bare: its cents, or a sentence on why they are not known.
SeatSpots = dict[Wager, int | str]
Felt = dict[int, SeatSpots]


class BetsPhoto(Struct, frozen=True):
    photo: str
    seats: dict[int, Box]
    """Where each seat is in it."""


class Mismatch(Struct, frozen=True):
    """A spot that does not hold its stake. `seen_cents` is null if it could not be read."""

    seat: int
    wager: Wager
    stake_cents: int
    seen_cents: int | None


def sure_part(spots: SeatSpots) -> Bet:
    """With no stake, unless Jump and Out are both sure and equal."""
    cents = {wager: each for wager, each in spots.items() if isinstance(each, int)}
    jump, out = cents.pop(JUMP, 0), cents.pop(OUT, 0)
    return Bet(jump if jump == out else 0, cents)


def bets_on(felt: Felt) -> dict[int, Bet]:
    """Of the seats whose every spot is sure, and whose pair is equal. Nothing is guessed."""
    bets = {seat: sure_part(spots) for seat, spots in felt.items()}
    return {seat: bet for seat, bet in bets.items() if bet.stakes == felt[seat]}


def stake_on(bet: Bet | None, wager: Wager) -> int:
    return bet.stakes.get(wager, 0) if bet else 0


def mismatches(seat: int, bet: Bet | None, spots: SeatSpots) -> Iterator[Mismatch]:
    """Where a sure reading is not the bet."""
    for wager in (bet.stakes if bet else {}) | spots:
        seen = spots.get(wager, 0)
        if isinstance(seen, int) and seen != stake_on(bet, wager):
            yield Mismatch(seat, wager, stake_on(bet, wager), seen)
