"""What a dealer or a supervisor can ask of a backgammon sitting."""

from typing import Annotated, ClassVar

from msgspec import Meta

from controller.dice import Roll
from controller.games.backgammon.board import Level, Player
from controller.games.backgammon.state import Mode
from controller.games.backgammon.terms import Cents, Options
from controller.messages import Message

COLOURS = ("White", "Black")
MAX_TEXT = 200

Text = Annotated[str, Meta(max_length=MAX_TEXT)]


class OpenSitting(Message, frozen=True, tag="bg_open_sitting"):
    stake_cents: Cents
    names: tuple[Text, Text] = COLOURS
    options: Options | None = None  # None takes the house's
    mode: Mode = "moves"


class CloseSitting(Message, frozen=True, tag="bg_close_sitting"):
    pass


class ChooseMode(Message, frozen=True, tag="bg_choose_mode"):
    """Move entry can stop at any time. It starts again with a new game or a set position."""

    mode: Mode


class Play(Message, frozen=True, tag="bg_play"):
    """A whole turn in the mover's numbering, such as `8/5 6/5`. Empty when he cannot move."""

    moves: Text = ""


class Double(Message, frozen=True, tag="bg_double"):
    pass


class Take(Message, frozen=True, tag="bg_take"):
    pass


class Drop(Message, frozen=True, tag="bg_drop"):
    pass


class Beaver(Message, frozen=True, tag="bg_beaver"):
    pass


class Raccoon(Message, frozen=True, tag="bg_raccoon"):
    pass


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


class ConfirmPaid(Message, frozen=True, tag="bg_confirm_paid"):
    pass


class CorrectRoll(Message, frozen=True, tag="bg_correct_roll"):
    """Replaces a misread roll on which nothing has been done yet."""

    faces: Roll


class TakeBack(Message, frozen=True, tag="bg_take_back"):
    """Undoes all since the latest roll, which stands unless other faces are given."""

    supervised: ClassVar[bool] = True
    reason: Text
    faces: Roll | None = None


class SetPosition(Message, frozen=True, tag="bg_set_position"):
    """An XGID also sets turn, cube and dice. A bare Position ID is seen by `turn`."""

    supervised: ClassVar[bool] = True
    position: Text
    reason: Text
    turn: Player | None = None


class VoidGame(Message, frozen=True, tag="bg_void_game"):
    supervised: ClassVar[bool] = True
    game: int
    reason: Text


class CorrectResult(Message, frozen=True, tag="bg_correct_result"):
    supervised: ClassVar[bool] = True
    game: int
    winner: Player
    level: Level
    cube: int
    reason: Text


Command = (
    OpenSitting
    | CloseSitting
    | ChooseMode
    | Play
    | Double
    | Take
    | Drop
    | Beaver
    | Raccoon
    | Resign
    | OfferSettlement
    | Accept
    | Decline
    | DeclareResult
    | ConfirmPaid
    | CorrectRoll
    | TakeBack
    | SetPosition
    | VoidGame
    | CorrectResult
)
