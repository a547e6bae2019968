"""What happened in a chouette, as the journal keeps it, and the money that it moved."""

from msgspec import Struct

from controller.games.backgammon import events as backgammon
from controller.games.backgammon.board import Level
from controller.games.backgammon.state import Cube, Mode, Result
from controller.games.backgammon.terms import Terms
from controller.games.chouette.lineup import Lineup
from controller.games.chouette.payments import Payment
from controller.games.chouette.state import ChouetteLine, Cubes, Customs, Settling
from controller.messages import Message
from controller.money.ledger import PLAYERS, Transfer, transfer

LONE_TAKER = "no lone taker"  # the reason on an ending that this custom forced

CubeEvent = (
    backgammon.CubeOffered | backgammon.CubeTaken | backgammon.CubeDropped | backgammon.GameEnded
)


class Opened(Message, frozen=True, tag="ch_opened"):
    names: tuple[str, ...]
    terms: Terms
    customs: Customs
    mode: Mode


class Closed(Message, frozen=True, tag="ch_closed"):
    payments: tuple[Payment, ...]


class Reopened(Message, frozen=True, tag="ch_reopened"):
    """It holds the chouette as it was closed, since the table keeps only the latest."""

    chouette: int
    opened: Opened  # with every name on the sheet
    lineup: Lineup
    sheet: tuple[ChouetteLine, ...]
    settlings: tuple[Settling, ...]
    reason: str


class Joined(Message, frozen=True, tag="ch_joined"):
    name: str


class Left(Message, frozen=True, tag="ch_left"):
    name: str
    payments: tuple[Payment, ...]
    lineup: Lineup


class PartnerChosen(Message, frozen=True, tag="ch_partner_chosen"):
    name: str | None


class OrderSet(Message, frozen=True, tag="ch_order_set"):
    lineup: Lineup
    reason: str


class SettlingCancelled(Message, frozen=True, tag="ch_settling_cancelled"):
    settling: int
    payments: tuple[Payment, ...]
    reason: str


class GameStarted(Message, frozen=True, tag="ch_game_started"):
    game: int
    mode: Mode


class OnBoard(Message, frozen=True, tag="ch_on_board"):
    """One of backgammon's own events, about the dice or the checkers."""

    event: backgammon.Event


class Act(Struct, frozen=True):
    """One of backgammon's own events, about this member's cube."""

    member: str
    event: CubeEvent


class OnCubes(Message, frozen=True, tag="ch_on_cubes"):
    """All that one command did, which is taken back as one."""

    acts: tuple[Act, ...]


class ResultDeclared(Message, frozen=True, tag="ch_result_declared"):
    winner: int
    level: Level


class TakenBack(Message, frozen=True, tag="ch_taken_back"):
    reason: str  # none where a player took back his own last word


class CubeSet(Message, frozen=True, tag="ch_cube_set"):
    member: str
    cube: Cube
    reason: str


class ResultsRuled(Message, frozen=True, tag="ch_results_ruled"):
    """These members are out of the game in play, with these results."""

    game: int
    results: dict[str, Result]
    reason: str


class GameRecorded(Message, frozen=True, tag="ch_game_recorded"):
    line: ChouetteLine
    lineup: Lineup  # for the next game


class GameVoided(Message, frozen=True, tag="ch_game_voided"):
    """The game in play is struck out. Voiding a recorded one is a correction to no result."""

    line: ChouetteLine
    reason: str


class LineCorrected(Message, frozen=True, tag="ch_line_corrected"):
    was: ChouetteLine
    now: ChouetteLine
    lineup: Lineup
    reason: str  # none where it follows from a corrected stake


class StakeCorrected(Message, frozen=True, tag="ch_stake_corrected"):
    """A correction follows for each line. The game in play's cubes are here, at the new stake."""

    was_cents: int
    terms: Terms
    cubes: Cubes | None
    earlier: tuple[Cubes, ...]
    reason: str


Event = (
    Opened
    | Closed
    | Reopened
    | Joined
    | Left
    | PartnerChosen
    | OrderSet
    | SettlingCancelled
    | GameStarted
    | OnBoard
    | OnCubes
    | ResultDeclared
    | TakenBack
    | CubeSet
    | ResultsRuled
    | GameRecorded
    | GameVoided
    | LineCorrected
    | StakeCorrected
)


def account(place: int) -> str:
    """What has been won from this place in the order, the box's being 0. The sheet has names."""
    return f"{PLAYERS}chouette:{place}"


def transfers(event: Event) -> list[Transfer]:
    match event:
        case GameRecorded(line):
            return _postings(line, sign=1)
        case LineCorrected(was, now):
            return [*_postings(was, sign=-1), *_postings(now, sign=1)]
    return []


def _postings(line: ChouetteLine, *, sign: int) -> list[Transfer]:
    if sum(line.net_cents.values()):
        raise ValueError(f"game {line.game} does not sum to zero")
    return [
        transfer(account(0), account(place), sign * line.net_cents.get(name, 0))
        for place, name in enumerate(line.lineup.order[1:], 1)
    ]
