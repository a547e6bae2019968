"""Applies events to a sitting. They are facts, so nothing here judges them."""

from collections.abc import Iterable
from functools import reduce

from msgspec.structs import replace

from controller.games.backgammon import events as e
from controller.games.backgammon.board import START, facing, moved
from controller.games.backgammon.state import (
    Cube,
    Game,
    LastRoll,
    Line,
    Offer,
    Resignation,
    Settlement,
    Sitting,
)


def replay(sitting: Sitting | None, events: Iterable[e.Event]) -> Sitting | None:
    return reduce(evolve, events, sitting)


def evolve(sitting: Sitting | None, event: e.Event) -> Sitting | None:
    if isinstance(event, e.SittingOpened):
        return Sitting(names=event.names, terms=event.terms, mode=event.mode)
    if sitting is None:
        raise ValueError(f"{event} has no sitting to happen in")
    if sitting.payment_unconfirmed:
        sitting = replace(sitting, payment_unconfirmed=False)
    return None if isinstance(event, e.SittingClosed) else advance(sitting, event)


def restarted(sitting: Sitting | None) -> Sitting | None:
    """After a power cut, nobody knows whether the payment on show was made."""
    return sitting and replace(sitting, payment_unconfirmed=sitting.payment_due)


def advance(sitting: Sitting, event: e.Event) -> Sitting:
    """Apply an event that neither opens nor closes the sitting."""
    match event:
        case e.GameStarted(number, crawford):
            board = START if sitting.mode == "moves" else None
            return replace(sitting, game=Game(number=number, board=board, crawford=crawford))
        case e.ModeChosen("cube_and_result") if sitting.game:
            game = _without_board(sitting.game)
            last = sitting.last_roll
            last = last and replace(last, before=_without_board(last.before))
            return replace(sitting, mode=event.mode, game=game, last_roll=last)
        case e.ModeChosen(mode):
            return replace(sitting, mode=mode)
        case e.ResultCorrected():
            sheet = tuple(
                replace(line, result=event.now, corrected=True) if line.game == event.game else line
                for line in sitting.sheet
            )
            return replace(sitting, sheet=sheet, difference_cents=event.difference_cents)
        case e.DifferencePaid():
            return replace(sitting, difference_cents=None)
    if sitting.game is None:
        raise ValueError(f"{event} has no game to happen in")
    return _during_game(sitting, sitting.game, event)


def _without_board(game: Game) -> Game:
    if game.dice and game.turn is not None:
        game = replace(game, turn=1 - game.turn, dice=None)
    return replace(game, board=None)


def _during_game(sitting: Sitting, game: Game, event: e.Event) -> Sitting:
    match event:
        case e.GamePaid() | e.GameVoided():
            result = event.result if isinstance(event, e.GamePaid) else None
            sheet = (*sitting.sheet, Line(event.game, result, game.crawford))
            return replace(sitting, sheet=sheet, game=None, last_roll=None)
        case e.TakenBack() if sitting.last_roll:
            return replace(sitting, game=sitting.last_roll.before, last_roll=None)
        case e.PositionSet(board, turn, cube, dice):
            fresh = Game(number=game.number, crawford=game.crawford, board=board)
            game = replace(fresh, turn=turn, cube=cube, dice=dice)
            return replace(sitting, mode="moves", game=game, last_roll=None)
        case e.OpeningTied() | e.Rolled():
            sitting = replace(sitting, last_roll=LastRoll(event.faces, game))
    return replace(sitting, game=_turn(game, event) or _offer(game, event))


def _turn(game: Game, event: e.Event) -> Game | None:
    match event:
        case e.OpeningTied(cube=value):
            return replace(game, cube=Cube(value))
        case e.RollCalled():
            return replace(game, roll_called=True)
        case e.Rolled(player, faces):
            game = replace(game, turn=player, dice=faces, roll_called=False)
            return game if game.board else _without_board(game)
        case e.Played(player, steps) if game.board:
            board = facing(moved(facing(game.board, player), *steps), player)
            return replace(game, board=board, turn=1 - player, dice=None)
        case e.GameEnded(result=result):
            return replace(game, result=result, proposal=None)
    return None


def _offer(game: Game, event: e.Event) -> Game:
    match event:
        case e.CubeOffered(player, kind, value):
            return replace(game, offer=Offer(kind, player, value))
        case e.CubeTaken(cube=cube):
            return replace(game, cube=cube, offer=None)
        case e.CubeDropped():
            return replace(game, offer=None)
        case e.ResignationOffered(player, level):
            return replace(game, proposal=Resignation(player, level))
        case e.SettlementOffered(player, amount_cents):
            return replace(game, proposal=Settlement(player, amount_cents))
        case e.Declined():
            return replace(game, proposal=None)
    raise ValueError(f"{event} does not fit game {game.number}")
