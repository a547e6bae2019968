"""Judges a command: the events that follow from it, or why it is refused."""

from controller.games.backgammon.endings import check_settlement
from controller.games.backgammon.terms import HouseRules
from controller.games.chouette import checkers, doubling, rulings, scoring, seating
from controller.games.chouette import commands as c
from controller.games.chouette import events as e
from controller.games.chouette.state import Chouette
from controller.money.currency import Currency
from controller.refusal import Refused


def decide(
    chouette: Chouette, command: c.Command | c.OnBoard, house: HouseRules, money: Currency
) -> list[e.Event]:
    if isinstance(command, c.Open | c.Reopen):
        raise Refused("A chouette is still open. Close that first.")
    for cents in _settlements(command):
        check_settlement(chouette.terms, cents, money)
    if isinstance(command, c.OnBoard):
        return checkers.decide(chouette, command, house)
    if isinstance(command, c.Seating):
        return [seating.decide(chouette, command)]
    if isinstance(command, c.Ruling):
        return [rulings.decide(chouette, command)]
    if isinstance(command, c.Undo):
        return [rulings.undo(chouette)]
    if isinstance(command, c.CorrectStake):
        return rulings.correct_stake(chouette, command, house, money)
    if isinstance(command, c.Record):
        return [scoring.record(chouette)]
    if isinstance(command, c.AnyAnswer):
        return [doubling.answer(chouette, command)]
    return _on_a_word(chouette, command)


def _settlements(command: c.Command | c.OnBoard) -> list[int]:
    if isinstance(command, c.CorrectResult):
        return [it.settled_cents for it in command.verdicts if it.settled_cents is not None]
    return [command.amount_cents] if isinstance(command, c.Settle) else []


def _on_a_word(chouette: Chouette, command: c.Double | c.Settle | c.DeclareResult) -> list[e.Event]:
    """On a score sheet alone, any of these may begin the game."""
    if chouette.cubes is None and chouette.board.mode == "moves":
        raise Refused("Moves are entered in this chouette, so throw the opening roll first.")
    started, chouette = checkers.begun(chouette)
    match command:
        case c.Double():
            return [*started, doubling.double(chouette, command)]
        case c.Settle():
            return [*started, doubling.settle(chouette, command)]
        case c.DeclareResult(winner, level):
            return [*started, scoring.declare(chouette, winner, level)]
