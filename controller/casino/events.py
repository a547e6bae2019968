"""What can happen in the game. Events carry their amounts, so the books never need the rules."""

from collections.abc import Iterable

from controller.casino.commands import Resolution
from controller.casino.round import Bet, Result, Round
from controller.casino.state import Difference
from controller.dice import Roll
from controller.messages import Message


class BetsChanged(Message, frozen=True):
    bets: dict[int, Bet]


class BetUndone(Message, frozen=True):
    bets: dict[int, Bet]


class SeatLeft(Message, frozen=True):
    seat: int


class DicePassed(Message, frozen=True):
    seat: int | None


class RoundBegan(Message, frozen=True):
    round: Round


class Rolled(Message, frozen=True):
    faces: Roll
    results: tuple[Result, ...]


class RollWithdrawn(Message, frozen=True):
    """The last roll was misread, and its results were never paid."""

    faces: Roll
    results: tuple[Result, ...]


class PayoutMade(Message, frozen=True):
    pass


class RoundFinished(Message, frozen=True):
    round: Round


class RoundAmended(Message, frozen=True):
    """`round` is the round as it now stands: corrected, or void."""

    round: Round
    was: Round
    reason: str
    withdrawn: tuple[Result, ...]
    differences: tuple[Difference, ...]


class DifferenceResolved(Message, frozen=True):
    difference: Difference
    how: Resolution


Event = (
    BetsChanged
    | BetUndone
    | SeatLeft
    | DicePassed
    | RoundBegan
    | Rolled
    | RollWithdrawn
    | PayoutMade
    | RoundFinished
    | RoundAmended
    | DifferenceResolved
)


def latest_round(events: Iterable[Message]) -> Round | None:
    """A round as it stands after these events, once it has ended or been ruled on."""
    records = [event.round for event in events if isinstance(event, RoundFinished | RoundAmended)]
    return records[-1] if records else None
