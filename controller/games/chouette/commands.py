"""What a dealer or a supervisor can ask of a chouette. Names are matched whatever their case."""

from typing import Annotated

from msgspec import Meta, Struct

from controller.games.backgammon import commands as backgammon
from controller.games.backgammon.board import Level, Player
from controller.games.backgammon.commands import Text
from controller.games.backgammon.state import Cube, Mode
from controller.games.backgammon.terms import Cents, Options
from controller.games.chouette.state import MAX_NAMES, Customs
from controller.messages import Message, Supervised

Names = Annotated[tuple[Text, ...], Meta(max_length=MAX_NAMES)]


class Open(Message, frozen=True, tag="ch_open"):
    """`names` are the box, the captain, then the queue. Options left out are the house's."""

    stake_cents: Cents
    names: Names
    options: Options | None = None
    customs: Customs | None = None
    mode: Mode = "moves"


class Close(Message, frozen=True, tag="ch_close"):
    """Ends the chouette, with the fewest payments that settle its sheet."""


class Join(Message, frozen=True, tag="ch_join"):
    name: Text


class Leave(Message, frozen=True, tag="ch_leave"):
    """He settles, and goes."""

    name: Text


class ChoosePartner(Message, frozen=True, tag="ch_choose_partner"):
    name: Text | None  # None ends the partnership


class Double(Message, frozen=True, tag="ch_double"):
    """`player` is a name, `box` or `team`. With no `members`, it turns every cube that it may."""

    player: Text
    members: Names = ()


class Answer(Message, frozen=True):
    """On the cubes of these members. With a `side`, it is refused unless that side is asked."""

    members: Names
    side: Player | None = None


class Take(Answer, frozen=True, tag="ch_take"):
    pass


class Drop(Answer, frozen=True, tag="ch_drop"):
    pass


class Beaver(Answer, frozen=True, tag="ch_beaver"):
    pass


class Raccoon(Answer, frozen=True, tag="ch_raccoon"):
    pass


class Settle(Message, frozen=True, tag="ch_settle"):
    """The box and one member agree to end their part of the game for an amount."""

    payer: Text
    amount_cents: Cents
    payee: Text = "box"


class DeclareResult(Message, frozen=True, tag="ch_declare_result"):
    """Ends the game for every cube still in it. The box is 0, and the team 1."""

    winner: Player
    level: Level


class Record(Message, frozen=True, tag="ch_record"):
    """Writes the result on the sheet, and moves the queue."""


class Undo(Message, frozen=True, tag="ch_undo"):
    """Takes back the last double, answer, settlement or result, if nothing has followed it."""


class TakeBack(Supervised, frozen=True, tag="ch_take_back"):
    """Undoes the last double, answer, settlement or declared result. The checkers stay."""

    reason: Text


class SetCube(Supervised, frozen=True, tag="ch_set_cube"):
    """Puts a member's cube where it should be, and brings him back in if he was out."""

    member: Text
    cube: Cube
    reason: Text


class MemberResult(Struct, frozen=True, forbid_unknown_fields=True):
    """How one member's game should have ended. A drop is a single at the cube before it.

    One who `dropped`, or whose cube the box did, had no part in how the game ended.
    """

    member: Text
    winner: Player
    level: Level = "single"
    cube: int = 1
    doubled: bool | None = None  # for the Jacoby rule; None goes by the game's automatic doubles
    settled_cents: Cents | None = None
    dropped: bool = False


class CorrectResult(Supervised, frozen=True, tag="ch_correct_result"):
    """Members who are not named keep their results."""

    game: int
    verdicts: Annotated[tuple[MemberResult, ...], Meta(max_length=MAX_NAMES)]
    reason: Text


class VoidGame(Supervised, frozen=True, tag="ch_void_game"):
    game: int
    reason: Text


class CorrectStake(Supervised, frozen=True, tag="ch_correct_stake"):
    """The stake that was really agreed, for every game of the chouette."""

    stake_cents: Cents
    reason: Text


class SetOrder(Supervised, frozen=True, tag="ch_set_order"):
    names: Names
    reason: Text


class CancelSettling(Supervised, frozen=True, tag="ch_cancel_settling"):
    """These payments were never made, so they are owed again. Settlings count from 1."""

    settling: int
    reason: Text


class Reopen(Supervised, frozen=True, tag="ch_reopen"):
    """Brings back a closed chouette. `paid` says whether its closing payments were made."""

    chouette: int
    paid: bool
    reason: Text


AnyAnswer = Take | Drop | Beaver | Raccoon
Ruling = TakeBack | SetCube | CorrectResult | VoidGame | SetOrder | CancelSettling
Seating = Join | Leave | ChoosePartner | Close

Word = Double | AnyAnswer | Settle | DeclareResult
Command = Open | Reopen | Seating | Word | Undo | Record | Ruling | CorrectStake

# Backgammon's own commands, which a chouette takes as they are.
OnBoard = (
    backgammon.Play
    | backgammon.ChooseMode
    | backgammon.CorrectRoll
    | backgammon.TakeBack
    | backgammon.ThrowAgain
    | backgammon.SetPosition
)
