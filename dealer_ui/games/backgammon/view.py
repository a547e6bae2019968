"""The backgammon sitting as the screens show it."""

from collections.abc import Sequence
from functools import cache

from msgspec import Struct

from controller.dice import Roll, is_double
from controller.games.backgammon import commands as c
from controller.games.backgammon.board import Board, Level, facing, pips
from controller.games.backgammon.clock import MatchClock
from controller.games.backgammon.decide import decide
from controller.games.backgammon.game import BACKGAMMON
from controller.games.backgammon.ids import position_id, xgid
from controller.games.backgammon.stakes import at_risk_cents, level_at_risk
from controller.games.backgammon.state import (
    Cube,
    LastPlay,
    LastRoll,
    LastTerms,
    Mode,
    Offer,
    Resignation,
    Result,
    Settlement,
    Sitting,
    SittingLine,
)
from controller.games.backgammon.terms import (
    ClockTerms,
    HouseRules,
    Options,
    Terms,
    sitting_options,
)
from controller.games.backgammon.wording import arithmetic, payment
from controller.money.amounts import Chips, in_chips
from controller.money.currency import Currency
from controller.refusal import Refused
from controller.settings import SettingKind
from controller.table.state import TableState

RECENT_GAMES = 8

_CUBE_ACTIONS: dict[str, c.Command] = {
    "bg_double": c.Double(),
    "bg_take": c.Take(),
    "bg_beaver": c.Beaver(),
    "bg_raccoon": c.Raccoon(),
    "bg_drop": c.Drop(),
}


class OptionView(Struct, frozen=True, omit_defaults=True):
    """`name` is its field in the command. The rest is as `SittingOption` declares it."""

    name: str
    title: str
    kind: SettingKind
    offered: tuple[int | str, ...] = ()
    money_only: bool = False
    needs: str = ""


@cache
def option_views(options: type[Struct]) -> tuple[OptionView, ...]:
    return tuple(
        OptionView(name, it.title, field.kind, it.offered or field.choices, it.money_only, it.needs)
        for name, it, field in sitting_options(options)
    )


class ResultView(Struct):
    """`chips` make up what the loser hands over."""

    figures: Result
    payment: str
    arithmetic: list[str]
    chips: Chips


class LatestDice(Struct):
    """The latest roll of a game whose moves are not entered."""

    player: int
    faces: Roll


class GameView(Struct, kw_only=True):
    """Pairs are by player. A side of `board` counts checkers off, on 1 to 24, and on the bar."""

    number: int
    crawford: bool
    board: Board | None
    pips: tuple[int, int] | None
    at_risk_cents: tuple[int, int]
    level_at_risk: tuple[Level, Level]
    turn: int | None
    dice: Roll | None
    tied: bool
    rolled: LatestDice | None
    next_roll: Roll | None
    cube: Cube
    centred: int
    offer: Offer | None
    proposal: Resignation | Settlement | None
    result: ResultView | None
    position_id: str | None
    xgid: str | None


class SittingView(Struct, kw_only=True):
    names: tuple[str, str]
    terms: Terms
    mode: Mode
    score: tuple[int, int]
    net_cents: tuple[int, int]
    match_won: bool
    crawford_next: bool
    may_undo: bool
    last_play: LastPlay | None
    recent: tuple[SittingLine, ...]
    game: GameView | None
    difference_cents: tuple[int, int] | None
    payment_unconfirmed: bool
    clock_terms: ClockTerms | None
    clock: MatchClock | None


class BackgammonView(Struct):
    """`sittings` counts them, and `number` is the open one's. `cube_actions` are legal now.

    Where moves are not entered, either of `doublers` may double.
    """

    house: HouseRules
    options: tuple[OptionView, ...]
    sittings: int
    sitting: SittingView | None
    cube_actions: list[str]
    number: int
    doublers: list[int]
    last: LastTerms | None


def backgammon_view(state: TableState) -> BackgammonView:
    play = state.of(BACKGAMMON)
    actions = [name for name, command in _CUBE_ACTIONS.items() if _is_legal(state, command)]
    sitting = (
        sitting_view(play.sitting, RECENT_GAMES, state.house.money, state.house.chips_cents)
        if play.sitting
        else None
    )
    doublers = [player for player in (0, 1) if _is_legal(state, c.Double(player))]
    house = BACKGAMMON.terms(state.house)
    return BackgammonView(
        house,
        option_views(Options),
        play.sittings,
        sitting,
        actions,
        play.number,
        doublers,
        play.last,
    )


def _is_legal(state: TableState, command: c.Command) -> bool:
    sitting = state.of(BACKGAMMON).sitting
    if sitting is None or state.throw:
        return False
    try:
        decide(sitting, command, BACKGAMMON.terms(state.house))
    except Refused:
        return False
    return True


def sitting_view(
    sitting: Sitting, recent_games: int, money: Currency, chips_cents: Sequence[int] = ()
) -> SittingView:
    return SittingView(
        names=sitting.names,
        terms=sitting.terms,
        mode=sitting.mode,
        score=sitting.score,
        net_cents=sitting.net_cents,
        match_won=sitting.match_won,
        crawford_next=bool(sitting.sheet) and sitting.game is None and sitting.crawford_is_next,
        may_undo=bool(sitting.before_word) and not sitting.payment_unconfirmed,
        last_play=sitting.last_play,
        recent=sitting.sheet[max(0, len(sitting.sheet) - recent_games) :],
        game=_game_view(sitting, money, chips_cents),
        difference_cents=sitting.difference_cents,
        payment_unconfirmed=sitting.payment_unconfirmed,
        clock_terms=sitting.clock_terms,
        clock=sitting.clock,
    )


def _game_view(sitting: Sitting, money: Currency, chips_cents: Sequence[int]) -> GameView | None:
    game = sitting.game
    if game is None:
        return None
    board, result = game.board, game.result
    return GameView(
        number=game.number,
        crawford=game.crawford,
        board=board,
        pips=(pips(board[0]), pips(board[1])) if board else None,
        at_risk_cents=(at_risk_cents(sitting, game, 0), at_risk_cents(sitting, game, 1)),
        level_at_risk=(level_at_risk(game, 0), level_at_risk(game, 1)),
        turn=game.turn,
        dice=game.dice,
        tied=game.tied,
        rolled=None if board else _rolled(sitting.last_roll),
        next_roll=game.kept.faces if game.kept else None,
        cube=game.cube,
        centred=game.centred,
        offer=game.offer,
        proposal=game.proposal,
        result=_result_view(sitting, result, money, chips_cents) if result else None,
        position_id=position_id(facing(board, game.turn or 0)) if board else None,
        xgid=xgid(sitting),
    )


def _rolled(last: LastRoll | None) -> LatestDice | None:
    if last is None or last.faces is None:
        return None
    if last.before.turn is not None:
        return LatestDice(last.before.turn, last.faces)
    return (
        None if is_double(last.faces) else LatestDice(last.faces.index(max(last.faces)), last.faces)
    )


def _result_view(
    sitting: Sitting, result: Result, money: Currency, chips_cents: Sequence[int]
) -> ResultView:
    chips = in_chips(result.debit_cents, chips_cents) or ()
    return ResultView(
        result, payment(sitting.names, result, money), arithmetic(sitting, result, money), chips
    )
