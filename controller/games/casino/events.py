"""What can happen in the game. Events carry their amounts, so the books never need the rules."""

from collections.abc import Iterable, Iterator
from datetime import datetime

from controller.dice import Roll
from controller.games.casino.commands import Resolution
from controller.games.casino.differences import Difference
from controller.games.casino.felt import BetsPhoto, Felt, Mismatch
from controller.games.casino.round import Bet, Round, WagerResult
from controller.messages import Message


class BetsChanged(Message, frozen=True, omit_defaults=True, tag="bets_changed"):
    bets: dict[int, Bet]
    sitting_out: tuple[int, ...] = ()
    rest_to_follow: bool = False
    keyed: tuple[int, ...] = ()
    """Seats that the dealer has set, and the bet camera must now leave alone."""


class BetsSeen(Message, frozen=True, tag="bets_seen"):
    felt: Felt | None


class CameraOverruled(Message, frozen=True, tag="camera_overruled"):
    """The round began on keyed stakes that differ from what the bet camera was sure of."""

    spots: tuple[Mismatch, ...]


class BetsPhotographed(Message, frozen=True, tag="bets_photographed"):
    photo: BetsPhoto


class LateChipsSeen(Message, frozen=True, tag="late_chips_seen"):
    spots: tuple[Mismatch, ...]
    photo: BetsPhoto | None


class BetsStood(Message, frozen=True, tag="bets_stood"):
    pass


class BetUndone(Message, frozen=True, tag="bet_undone"):
    bets: dict[int, Bet]
    whole: bool = False
    """The seats and the shooter went back too. In early journals only the bets did."""


class SeatNamed(Message, frozen=True, tag="seat_named"):
    seat: int
    name: str | None


class SeatLeft(Message, frozen=True, tag="seat_left"):
    seat: int


class DicePassed(Message, frozen=True, tag="dice_passed"):
    seat: int | None


class RoundBegan(Message, frozen=True, omit_defaults=True, tag="round_began"):
    round: Round
    at: datetime | None = None
    """Kept where a seat is named, for that player's time."""


class Rolled(Message, frozen=True, omit_defaults=True, tag="rolled"):
    faces: Roll
    results: tuple[WagerResult, ...]
    keyed: bool = False
    """No device read these faces."""

    unconfirmed: bool = False
    """A device read them, in a house where Paid is what confirms a reading."""


class RollWithdrawn(Message, frozen=True, tag="roll_withdrawn"):
    """The last roll was misread or was no roll, and its results were never paid."""

    faces: Roll
    results: tuple[WagerResult, ...]
    no_roll: bool = False


class PayoutMade(Message, frozen=True, tag="payout_made"):
    pass


class RoundFinished(Message, frozen=True, omit_defaults=True, tag="round_finished"):
    round: Round
    at: datetime | None = None


class RoundAmended(Message, frozen=True, tag="round_amended"):
    """`round` is the round as it now stands: corrected, or void."""

    round: Round
    was: Round
    reason: str
    withdrawn: tuple[WagerResult, ...]
    differences: tuple[Difference, ...]
    """What this ruling changes, which is netted with whatever is still open on the round."""

    written_back: tuple[Difference, ...] = ()
    """What is settled at once by undoing an earlier write-off."""

    payout: tuple[WagerResult, ...] = ()
    """What goes on show in place of `withdrawn`, after a corrected stake."""

    @property
    def players(self) -> dict[int, str]:
        """With any whose bet this ruling took off."""
        return self.was.players | self.round.players


class DifferenceResolved(Message, frozen=True, tag="difference_resolved"):
    difference: Difference
    how: Resolution
    player: str | None = None


SeatingChanged = BetsChanged | SeatNamed | SeatLeft | DicePassed
CameraEvent = BetsSeen | CameraOverruled | BetsPhotographed | LateChipsSeen | BetsStood
Event = (
    SeatingChanged
    | CameraEvent
    | BetUndone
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


def written_off(events: Iterable[Message]) -> Iterator[Difference]:
    """What these events wrote off, and what they wrote back, which has the other sign."""
    for event in events:
        match event:
            case DifferenceResolved(difference, Resolution.WRITTEN_OFF):
                yield difference
            case RoundAmended():
                yield from event.written_back
