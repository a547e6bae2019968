"""What can happen in the game. Events carry their amounts, so the books never need the rules."""

from collections.abc import Iterable

from controller.dice import Roll
from controller.games.casino.commands import Resolution
from controller.games.casino.round import Bet, Result, Round
from controller.games.casino.state import Difference
from controller.messages import Message


class BetsChanged(Message, frozen=True, tag="bets_changed"):
    bets: dict[int, Bet]


class BetUndone(Message, frozen=True, tag="bet_undone"):
    bets: dict[int, Bet]


class SeatLeft(Message, frozen=True, tag="seat_left"):
    seat: int


class DicePassed(Message, frozen=True, tag="dice_passed"):
    seat: int | None


class RoundBegan(Message, frozen=True, tag="round_began"):
    round: Round


class Rolled(Message, frozen=True, tag="rolled"):
    faces: Roll
    results: tuple[Result, ...]


class RollWithdrawn(Message, frozen=True, tag="roll_withdrawn"):
    """The last roll was misread, and its results were never paid."""

    faces: Roll
    results: tuple[Result, ...]


class PayoutMade(Message, frozen=True, tag="payout_made"):
    pass


class RoundFinished(Message, frozen=True, tag="round_finished"):
    round: Round


class RoundAmended(Message, frozen=True, tag="round_amended"):
    """`round` is the round as it now stands: corrected, or void."""

    round: Round
    was: Round
    reason: str
    withdrawn: tuple[Result, ...]
    differences: tuple[Difference, ...]


class DifferenceResolved(Message, frozen=True, tag="difference_resolved"):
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
