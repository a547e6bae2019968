"""What happened in a sitting, as the journal keeps it, and the money that it moved."""

from typing import Literal

from controller.dice import Roll
from controller.games.backgammon.board import Board, Level, Step
from controller.games.backgammon.clock import MatchClock
from controller.games.backgammon.state import Cube, Mode, OfferKind, Result, SittingLine
from controller.games.backgammon.terms import ClockTerms, Terms
from controller.messages import Message
from controller.money.ledger import TRAY, Transfer, player_account, transfer

# What is done again: all after the last roll, the play before it, or the throw itself.
Back = Literal["roll", "play", "throw"]


class SittingOpened(Message, frozen=True, tag="bg_sitting_opened"):
    names: tuple[str, str]
    terms: Terms
    mode: Mode


class SittingClosed(Message, frozen=True, tag="bg_sitting_closed"):
    net_cents: tuple[int, int]


class SittingReopened(Message, frozen=True, tag="bg_sitting_reopened"):
    """It holds the sitting as it was closed, since the table keeps no closed one."""

    sitting: int
    names: tuple[str, str]
    terms: Terms
    mode: Mode
    sheet: tuple[SittingLine, ...]
    clock_terms: ClockTerms | None
    clock: MatchClock | None
    reason: str


class ClockSet(Message, frozen=True, tag="bg_clock_set"):
    terms: ClockTerms | None
    clock: MatchClock | None
    reason: str = ""  # a supervisor's, when a match's clock is changed


class ClockRead(Message, frozen=True, tag="bg_clock_read"):
    clock: MatchClock


class ClockAdjusted(Message, frozen=True, tag="bg_clock_adjusted"):
    clock: MatchClock
    reason: str


class ModeChosen(Message, frozen=True, tag="bg_mode_chosen"):
    mode: Mode


class GameStarted(Message, frozen=True, tag="bg_game_started"):
    game: int
    crawford: bool


class OpeningTied(Message, frozen=True, tag="bg_opening_tied"):
    faces: Roll
    cube: int  # after any automatic double


class RollCalled(Message, frozen=True, tag="bg_roll_called"):
    """The player went for the dice while he could have doubled."""

    player: int


class Rolled(Message, frozen=True, omit_defaults=True, tag="bg_rolled"):
    player: int
    faces: Roll  # of an opening roll, the first is player 0's
    assumed: bool = False  # it was not seen, and other rolls make the same play


class Played(Message, frozen=True, tag="bg_played"):
    player: int
    steps: tuple[Step, ...]


class CubeOffered(Message, frozen=True, tag="bg_cube_offered"):
    player: int
    kind: OfferKind
    value: int


class CubeTaken(Message, frozen=True, tag="bg_cube_taken"):
    """Also comes before a beaver or a raccoon, which takes and turns the cube in one breath."""

    player: int
    cube: Cube


class CubeDropped(Message, frozen=True, tag="bg_cube_dropped"):
    player: int


class ResignationOffered(Message, frozen=True, tag="bg_resignation_offered"):
    player: int
    level: Level


class SettlementOffered(Message, frozen=True, tag="bg_settlement_offered"):
    player: int
    amount_cents: int


class Declined(Message, frozen=True, tag="bg_declined"):
    player: int


class GameEnded(Message, frozen=True, tag="bg_game_ended"):
    game: int
    result: Result
    reason: str = ""  # a supervisor's, when he overrules a result that is not yet paid
    names: tuple[str, str] | None = None  # with a reason, for the report


class GamePaid(Message, frozen=True, tag="bg_game_paid"):
    game: int
    result: Result


class TakenBack(Message, frozen=True, tag="bg_taken_back"):
    """The game returns to just before this roll. The roll that stands comes next."""

    faces: Roll | None  # None where a double or an ending had no roll before it
    reason: str
    to: Back = "roll"


class Undone(Message, frozen=True, tag="bg_undone"):
    """A player took back his last word."""


class PositionSet(Message, frozen=True, tag="bg_position_set"):
    board: Board
    turn: int
    cube: Cube
    dice: Roll | None
    reason: str


class GameVoided(Message, frozen=True, tag="bg_game_voided"):
    """An unpaid game is struck out. Voiding a paid one is a correction to no result."""

    game: int
    reason: str


class ResultCorrected(Message, frozen=True, tag="bg_result_corrected"):
    game: int
    was: Result | None
    now: Result | None
    difference_cents: tuple[int, int]
    reason: str  # none where it follows from a corrected stake
    names: tuple[str, str] | None = None  # for the report


class StakeCorrected(Message, frozen=True, tag="bg_stake_corrected"):
    """A correction follows for each paid game. `on_show` is an unpaid result, at the new stake."""

    was_cents: int
    terms: Terms
    on_show: Result | None
    reason: str


class DifferencePaid(Message, frozen=True, tag="bg_difference_paid"):
    difference_cents: tuple[int, int]


Event = (
    SittingOpened
    | SittingClosed
    | SittingReopened
    | ClockSet
    | ClockRead
    | ClockAdjusted
    | ModeChosen
    | GameStarted
    | OpeningTied
    | RollCalled
    | Rolled
    | Played
    | CubeOffered
    | CubeTaken
    | CubeDropped
    | ResignationOffered
    | SettlementOffered
    | Declined
    | GameEnded
    | GamePaid
    | TakenBack
    | Undone
    | PositionSet
    | GameVoided
    | ResultCorrected
    | StakeCorrected
    | DifferencePaid
)


def transfers(event: Event) -> list[Transfer]:
    """Among `player:0`, `player:1` and the `tray`, which takes the commission."""
    match event:
        case GamePaid(result=result):
            return _payments(result, sign=1)
        case ResultCorrected(was=was, now=now):
            return [*_payments(was, sign=-1), *_payments(now, sign=1)]
    return []


def _payments(result: Result | None, *, sign: int) -> list[Transfer]:
    if result is None:
        return []
    if result.credit_cents + result.commission_cents != result.debit_cents:
        raise ValueError(f"the payment does not balance: {result}")
    loser = player_account(1 - result.winner)
    owed = {player_account(result.winner): result.credit_cents, TRAY: result.commission_cents}
    return [transfer(loser, to, sign * cents) for to, cents in owed.items() if cents]
