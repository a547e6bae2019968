"""What a dealer or a supervisor can ask of a backgammon sitting."""

from typing import Annotated

from msgspec import Meta

from controller.dice import Roll
from controller.games.backgammon.board import Level, Player
from controller.games.backgammon.clock import ReserveS
from controller.games.backgammon.state import Mode
from controller.games.backgammon.terms import Cents, ClockTerms, Options
from controller.messages import Internal, Message, Supervised

COLOURS = ("White", "Black")
MAX_TEXT = 200

Text = Annotated[str, Meta(max_length=MAX_TEXT)]


class OpenSitting(Message, frozen=True, tag="bg_open_sitting"):
    stake_cents: Cents
    names: tuple[Text, Text] = COLOURS
    options: Options | None = None  # None takes the house's
    mode: Mode = "moves"
    clock: ClockTerms | None = None


class CloseSitting(Message, frozen=True, tag="bg_close_sitting"):
    pass


class ChooseMode(Message, frozen=True, tag="bg_choose_mode"):
    """Move entry can stop at any time. It starts again with a new game or a set position."""

    mode: Mode


class Play(Message, frozen=True, omit_defaults=True, tag="bg_play"):
    """A whole turn in the mover's numbering, such as `8/5 6/5`. Empty when he cannot move."""

    moves: Text = ""
    assumed: Roll | None = None  # if nobody saw the roll: any that makes this play


class Double(Message, frozen=True, tag="bg_double"):
    """A cube action that names its player is refused if it is not his to make."""

    player: Player | None = None  # needed only where no dice tell whose turn it is


class Take(Message, frozen=True, tag="bg_take"):
    player: Player | None = None


class Drop(Message, frozen=True, tag="bg_drop"):
    player: Player | None = None


class Beaver(Message, frozen=True, tag="bg_beaver"):
    player: Player | None = None


class Raccoon(Message, frozen=True, tag="bg_raccoon"):
    player: Player | None = None


class Resign(Message, frozen=True, tag="bg_resign"):
    player: Player
    level: Level


class OfferSettlement(Message, frozen=True, tag="bg_offer_settlement"):
    player: Player  # who would pay
    amount_cents: Cents


class Accept(Message, frozen=True, tag="bg_accept"):
    """Accepts a resignation or a settlement."""


class Decline(Message, frozen=True, tag="bg_decline"):
    """Refuses a resignation or a settlement."""


class DeclareResult(Message, frozen=True, tag="bg_declare_result"):
    """Ends a game whose moves are not entered."""

    winner: Player
    level: Level


class Undo(Message, frozen=True, tag="bg_undo"):
    """Takes back the last offer, answer or declared result, if nothing has followed it."""


class ConfirmPaid(Message, frozen=True, tag="bg_confirm_paid"):
    pass


class CorrectRoll(Message, frozen=True, tag="bg_correct_roll"):
    """Replaces a misread roll on which nothing has been done yet."""

    faces: Roll


class TakeBack(Supervised, frozen=True, tag="bg_take_back"):
    """Undoes all since the latest roll, which stands unless other faces are given.

    If nothing has been done since, it undoes the play before, and both rolls stand.
    """

    reason: Text
    faces: Roll | None = None


class ThrowAgain(Supervised, frozen=True, tag="bg_throw_again"):
    """Strikes out the latest roll, such as a cocked one, and all since."""

    reason: Text


class SetPosition(Supervised, frozen=True, tag="bg_set_position"):
    """An XGID also sets turn, cube and dice. A bare Position ID is seen by `turn`."""

    position: Text
    reason: Text
    turn: Player | None = None


class VoidGame(Supervised, frozen=True, tag="bg_void_game"):
    game: int
    reason: Text


class CorrectResult(Supervised, frozen=True, tag="bg_correct_result"):
    game: int
    winner: Player
    level: Level
    cube: int
    reason: Text
    doubled: bool | None = None  # for the Jacoby rule; None goes by the game's automatic doubles


class CorrectSettlement(Supervised, frozen=True, tag="bg_correct_settlement"):
    game: int
    winner: Player
    amount_cents: Cents
    reason: Text


class CorrectStake(Supervised, frozen=True, tag="bg_correct_stake"):
    """The stake that was really agreed, for every game of the sitting."""

    stake_cents: Cents
    reason: Text


class ReopenSitting(Supervised, frozen=True, tag="bg_reopen_sitting"):
    """Brings back a closed sitting, to correct it or to play on."""

    sitting: int
    reason: Text


class SetClock(Message, frozen=True, tag="bg_set_clock"):
    """Between games, brings in a clock; or, with none, takes it away.

    A match keeps its clock, unless a supervisor gives a reason: a new one has full reserves.
    """

    clock: ClockTerms | None
    reason: Text = ""

    @property
    def needs_supervisor(self) -> bool:
        return bool(self.reason)


class PressClock(Message, frozen=True, tag="bg_press_clock"):
    """This player has finished, so the other's time runs."""

    player: Player


class PauseClock(Message, frozen=True, tag="bg_pause_clock"):
    """Stops both sides until the next press."""


class AdjustClock(Supervised, frozen=True, tag="bg_adjust_clock"):
    """Sets both reserves. It lifts a loss on time that is still on show."""

    reserve_s: tuple[ReserveS, ReserveS]
    reason: Text


class ReadClock(Internal, frozen=True, tag="bg_read_clock"):
    pass


class StopForQuestion(Internal, frozen=True, tag="bg_stop_for_question"):
    """Nobody's time runs while the referee's question covers the screens."""

    asking: bool


CubeAction = Double | Take | Drop | Beaver | Raccoon
ClockCommand = SetClock | PressClock | PauseClock | AdjustClock | ReadClock | StopForQuestion

Command = (
    OpenSitting
    | CloseSitting
    | ChooseMode
    | Play
    | CubeAction
    | Resign
    | OfferSettlement
    | Accept
    | Decline
    | DeclareResult
    | Undo
    | ConfirmPaid
    | CorrectRoll
    | TakeBack
    | SetPosition
    | VoidGame
    | CorrectResult
    | CorrectSettlement
    | CorrectStake
    | ThrowAgain
    | ReopenSitting
    | ClockCommand
)
