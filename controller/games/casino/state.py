"""The game between commands: who shoots, what is bet, and what is still to be paid."""

from collections.abc import Collection
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import asdict, replace

from controller.games.casino.differences import Difference
from controller.games.casino.felt import BetsPhoto, Felt, Mismatch
from controller.games.casino.layout import SEATS
from controller.games.casino.round import Bet, Round, Status, WagerResult

MAX_UNDO = 16
MAX_RECENT_ROUNDS = 12
MAX_STAYS = 20


class Turn(NamedTuple):
    shooter: int | None
    point: int


class Stay(Struct, frozen=True, array_like=True):
    """One person's time at a seat, named or not."""

    first_round: int
    player: str | None = None


class Seating(Struct, frozen=True):
    """All that the dealer changes between rounds, and so all that Undo puts back."""

    shooter: int | None = None
    point: int = 1
    passing: bool = True
    """The shooter's turn is over, and the dice go to the next seat that bets."""

    bets: dict[int, Bet] = {}
    """Bets on the coming round."""

    last_bets: dict[int, Bet] = {}
    """What Repeat would put down. A seat that leaves or sits out is dropped from these."""

    rest_to_follow: bool = False
    """The dealer is changing some seats' bets, so a seat with none has not thereby sat out."""

    keyed: tuple[int, ...] = ()
    """Under a bet camera, the seats whose bet, or lack of one, is the dealer's word."""

    players: dict[int, str] = {}
    vacated: tuple[int, ...] = ()
    """Seats whose player has left since the last round began."""

    stays: dict[int, tuple[Stay, ...]] = {}
    """The latest of this shift, for each seat that has been left or named."""


class Casino(Seating, frozen=True):
    undo: tuple[Seating, ...] = ()
    round: Round | None = None
    """The round in play, or else the last one: it stays current until the next begins."""

    payout: tuple[WagerResult, ...] = ()
    """What the last roll settled, until the dealer says that it is paid."""

    payout_unconfirmed: bool = False
    """The table stopped while this payout was showing, so it may have been paid already."""

    reading_unconfirmed: bool = False
    """Nobody has yet said that the last roll was read rightly."""

    first_keyed: int | None = None
    """Which of this round's rolls, from 0, was the first that no device read."""

    last_roll_stands: bool = False
    """The dealer alone may not change it: it is a supervisor's, or play went on from it."""

    felt: Felt | None = None
    """What the bet camera sees of the coming round's bets. None unless it is watching."""

    felt_at_close: Felt | None = None
    read_seats: tuple[int, ...] = ()
    """Those whose bets in the round the camera gave."""

    bets_photo: BetsPhoto | None = None
    late_chips: tuple[Mismatch, ...] = ()
    """Nothing is paid until the dealer has dealt with these."""

    late_photo: BetsPhoto | None = None
    first_of_shift: int = 1
    """The number of this shift's first round. No ruling brings an earlier one back to the felt."""

    differences: tuple[Difference, ...] = ()
    """Those still open: one at most for each round and seat."""

    played: dict[int, dict[int, str]] = {}
    """The names at the seats of each round that has a difference open."""

    recent: tuple[Round, ...] = ()
    standings: dict[str, int] = {}
    """What each named player has won this shift, net."""

    @property
    def seating(self) -> Seating:
        return Seating(*(getattr(self, name) for name in Seating.__struct_fields__))

    def seated(self, seating: Seating) -> "Casino":
        return replace(self, **asdict(seating))

    @property
    def in_play(self) -> Round | None:
        return self.round if self.round and self.round.status is Status.OPEN else None

    @property
    def next_number(self) -> int:
        return self.round.number + 1 if self.round else 1

    @property
    def on_felt(self) -> Round | None:
        """The current round, unless its shift has closed."""
        return self.round if self.next_number > self.first_of_shift else None

    @property
    def wants_roll(self) -> bool:
        return self.in_play is not None and not self.payout

    @property
    def may_be_paid(self) -> bool:
        """The payout on show must be finished as it stands, as chips may have moved on it."""
        return self.payout_unconfirmed and not self.reading_unconfirmed

    def stays_at(self, seat: int) -> tuple[Stay, ...]:
        return self.stays.get(seat, (Stay(self.first_of_shift),))

    def stay(self, seat: int, round_number: int) -> Stay | None:
        """Who had the seat for that round, unless it is too long ago to know."""
        stays = reversed(self.stays_at(seat))
        return next((each for each in stays if each.first_round <= round_number), None)

    def player_of(self, difference: Difference) -> str | None:
        return self.played.get(difference.round, {}).get(difference.seat)

    @property
    def expected(self) -> dict[int, Bet]:
        """The bets that may yet be repeated. Under a camera, a bare spot has no bet to come."""
        return self.last_bets if self.felt is None else {}

    @property
    def to_repeat(self) -> dict[int, Bet]:
        return {seat: bet for seat, bet in self.expected.items() if seat not in self.bets}

    def turn_if(self, betting: Collection[int]) -> Turn:
        """Who shoots next, and from which point, if these are the seats that bet."""
        if not self.passing and self.shooter in betting:
            return Turn(self.shooter, self.point)
        last = self.shooter or 0
        return Turn(min(betting, key=lambda seat: (seat - last - 1) % len(SEATS), default=None), 1)

    @property
    def turn(self) -> Turn:
        """The turn to show: the round in play, or the coming one once the rest have repeated."""
        if self.in_play:
            return Turn(self.in_play.shooter, self.in_play.point)
        return self.turn_if(self.expected | self.bets)
