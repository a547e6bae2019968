"""What the dealer and the supervisor can ask of the game. The table itself handles the dice."""

from enum import StrEnum

from msgspec import field

from controller.dice import Roll
from controller.games.casino.differences import Difference
from controller.games.casino.felt import BetsPhoto, Felt, Mismatch
from controller.games.casino.stakes import Wager
from controller.messages import Internal, Message, Supervised


class PlaceBet(Message, frozen=True, tag="place_bet"):
    """Set a seat's bet for the coming round. Jump and Out must be equal."""

    seat: int
    jump_cents: int
    out_cents: int
    side_cents: dict[Wager, int] = field(default_factory=dict)
    """Side bets, by their words: {"doubles": 500}."""

    rest_to_follow: bool = False
    """Last round's other seats have yet to bet or sit out, so the panel's Roll repeats them."""


class ClearBet(Message, frozen=True, tag="clear_bet"):
    """Take a seat's bet down."""

    seat: int


class SitOut(Message, frozen=True, tag="sit_out"):
    """These seats miss the coming round: take their bets down, and do not repeat them."""

    seats: tuple[int, ...]


class NameSeat(Message, frozen=True, tag="name_seat"):
    """Say who plays at a seat, for the reports and the leaderboard. Null takes the name off."""

    seat: int
    name: str | None


class LeaveSeat(Message, frozen=True, tag="leave_seat"):
    """The player has gone: take the bet down, and never repeat it."""

    seat: int


class RepeatBets(Message, frozen=True, tag="repeat_bets"):
    """Give each seat that has not yet bet the bet it had last round."""

    roll: bool = False
    """Also close the betting, and roll."""


class UndoBet(Message, frozen=True, tag="undo_bet"):
    """Take back the last change to the bets, the seats or the shooter."""


class PassDice(Message, frozen=True, tag="pass_dice"):
    """The shooter passes, and play returns to point 1."""

    seat: int | None = None
    """The shooter that the sender saw."""


class SeeBets(Internal, frozen=True, tag="see_bets"):
    """What the bet camera sees between rounds, or null if it cannot see."""

    felt: Felt | None


class KeepBetsPhoto(Internal, frozen=True, tag="keep_bets_photo"):
    """The felt as the betting closed."""

    round: int
    photo: BetsPhoto


class ReportLateChips(Internal, frozen=True, tag="report_late_chips"):
    """The bet camera saw live bets change."""

    round: int
    spots: tuple[Mismatch, ...]
    photo: BetsPhoto | None


class LetBetsStand(Message, frozen=True, tag="let_bets_stand"):
    """The dealer has seen the late chips, and the round is paid on its stakes as they were."""


class Paid(Message, frozen=True, tag="paid"):
    """The payout on show has been paid and taken."""

    roll_next: bool = True
    """Also arm the round's next roll, if one is owed."""


class CorrectRoll(Message, frozen=True, tag="correct_roll"):
    """Replace a misread roll whose payout has not been paid."""

    faces: Roll


class CorrectRound(Supervised, frozen=True, tag="correct_round"):
    """Settle a round again on its true rolls, after paying. A void round is reinstated."""

    round: int
    rolls: tuple[Roll, ...]
    reason: str


class CorrectStake(Message, frozen=True, tag="correct_stake"):
    """Set what a seat really bet in a round that has begun. 0 is no bet.

    It needs a supervisor once any roll of that round is known.
    """

    round: int
    seat: int
    jump_cents: int
    out_cents: int
    side_cents: dict[Wager, int] = field(default_factory=dict)
    from_seat: int | None = None
    """The seat at which this bet was entered by mistake, and which had none."""

    reason: str = "Wrong bet"


class VoidRound(Supervised, frozen=True, tag="void_round"):
    """Undo a whole round."""

    round: int
    reason: str


class Resolution(StrEnum):
    PAID = "paid"
    COLLECTED = "collected"
    WRITTEN_OFF = "written_off"


class ResolveDifference(Message, frozen=True, tag="resolve_difference"):
    """Record what became of a seat's difference. Only a supervisor writes one off."""

    round: int
    seat: int
    how: Resolution
    cents: int | None = None
    """Required: the difference that the sender saw. Only early journals' rows lack it."""

    @property
    def needs_supervisor(self) -> bool:
        return self.how is Resolution.WRITTEN_OFF


class SettleDifferences(Message, frozen=True, tag="settle_differences"):
    """These differences, as the sender saw them, have all been paid or collected."""

    differences: tuple[Difference, ...]


BettingCommand = (
    PlaceBet | ClearBet | SitOut | NameSeat | LeaveSeat | RepeatBets | UndoBet | PassDice
)
Amendment = CorrectRound | CorrectStake | VoidRound
Ruling = Amendment | ResolveDifference | SettleDifferences
CameraCommand = SeeBets | KeepBetsPhoto | ReportLateChips | LetBetsStand
Command = BettingCommand | CameraCommand | Paid | CorrectRoll | Ruling
