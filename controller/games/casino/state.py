"""The game between commands: who shoots, what is bet, and what is still to be paid."""

from collections.abc import Collection
from typing import NamedTuple

from msgspec import Struct

from controller.games.casino.layout import SEATS
from controller.games.casino.round import Bet, Result, Round, Status

MAX_UNDO = 16
MAX_RECENT_ROUNDS = 12


class Turn(NamedTuple):
    shooter: int | None
    point: int


class Difference(Struct, frozen=True):
    """What a correction or void left the house owing a seat; negative if the seat owes."""

    round: int
    seat: int
    cents: int


class Casino(Struct, frozen=True):
    shooter: int | None = None
    point: int = 1
    passing: bool = True
    """The shooter's turn is over, and the dice go to the next seat that bets."""

    bets: dict[int, Bet] = {}
    """Bets on the coming round."""

    last_bets: dict[int, Bet] = {}
    undo: tuple[dict[int, Bet], ...] = ()
    round: Round | None = None
    """The round in play, or else the last one: it stays current until the next begins."""

    payout: tuple[Result, ...] = ()
    """What the last roll settled, until the dealer says that it is paid."""

    payout_unconfirmed: bool = False
    """The table stopped while this payout was showing, so it may have been paid already."""

    ruled_on: bool = False
    """The round's last roll is a supervisor's, which the dealer alone may not change."""

    players_gone: bool = False
    """The round's shift has closed, so no ruling brings it back to the felt."""

    differences: tuple[Difference, ...] = ()
    recent: tuple[Round, ...] = ()

    @property
    def in_play(self) -> Round | None:
        return self.round if self.round and self.round.status is Status.OPEN else None

    @property
    def next_number(self) -> int:
        return self.round.number + 1 if self.round else 1

    @property
    def wants_roll(self) -> bool:
        return self.in_play is not None and not self.payout

    def turn_if(self, betting: Collection[int]) -> Turn:
        """Who shoots next, and from which point, if these are the seats that bet."""
        if not self.passing and self.shooter in betting:
            return Turn(self.shooter, self.point)
        last = self.shooter or 0
        return Turn(min(betting, key=lambda seat: (seat - last - 1) % len(SEATS), default=None), 1)

    @property
    def turn(self) -> Turn:
        """The turn to show: the round in play, or the coming one as the bets stand."""
        if self.in_play:
            return Turn(self.in_play.shooter, self.in_play.point)
        if not self.bets and not self.passing:
            return Turn(self.shooter, self.point)
        return self.turn_if(self.bets or self.last_bets)
