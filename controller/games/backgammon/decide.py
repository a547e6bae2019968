"""Judges a command: the events that follow from it, or why it is refused."""

from controller.games.backgammon import commands as c
from controller.games.backgammon import cube, endings, rulings, turns
from controller.games.backgammon import events as e
from controller.games.backgammon.state import Mode, Sitting, in_progress
from controller.games.backgammon.terms import HouseRules, agree_terms
from controller.messages import MAX_NAME_CHARS, check_text
from controller.refusal import Refused

_BARE_COMMANDS = {
    c.Double: cube.double,
    c.Take: cube.take,
    c.Drop: cube.drop,
    c.Beaver: cube.beaver,
    c.Raccoon: cube.raccoon,
    c.Accept: endings.accept,
    c.Decline: endings.decline,
    c.ConfirmPaid: endings.confirm_paid,
}


def decide(sitting: Sitting | None, command: c.Command, house: HouseRules) -> list[e.Event]:
    if isinstance(command, c.OpenSitting):
        if sitting is not None:
            raise Refused(f"{' and '.join(sitting.names)} are still sitting. Close that first.")
        terms = agree_terms(command.stake_cents, command.options or house.options, house)
        return [e.SittingOpened(_tidy_names(command.names), terms, command.mode)]
    if sitting is None:
        raise Refused("Open a backgammon sitting first.")
    if sitting.payment_unconfirmed and (command.supervised or isinstance(command, c.CorrectRoll)):
        raise Refused("The payment on show may have been made: see it made, then rule.")
    return _ruling(sitting, command) or _dealing(sitting, command)


def _dealing(sitting: Sitting, command: c.Command) -> list[e.Event]:
    match command:
        case c.Play(moves):
            return turns.play(sitting, moves)
        case c.Resign(player, level):
            return endings.resign(sitting, player, level)
        case c.OfferSettlement(player, amount_cents):
            return endings.offer_settlement(sitting, player, amount_cents)
        case c.DeclareResult(winner, level):
            return endings.declare_result(sitting, winner, level)
        case c.ChooseMode(mode):
            return _choose_mode(sitting, mode)
        case c.CloseSitting():
            if in_progress(sitting):
                raise Refused("Finish the game and confirm its payment first.")
            return [e.SittingClosed(sitting.net_cents)]
    return _BARE_COMMANDS[type(command)](sitting)


def _ruling(sitting: Sitting, command: c.Command) -> list[e.Event]:
    match command:
        case c.CorrectRoll(faces):
            return rulings.correct_roll(sitting, faces)
        case c.TakeBack(reason, faces):
            return rulings.take_back(sitting, reason, faces)
        case c.SetPosition():
            return rulings.set_position(sitting, command)
        case c.VoidGame():
            return rulings.void_game(sitting, command)
        case c.CorrectResult():
            return rulings.correct_result(sitting, command)
    return []


def _choose_mode(sitting: Sitting, mode: Mode) -> list[e.Event]:
    if mode == sitting.mode:
        raise Refused("The sitting is already in that mode.")
    if sitting.game:
        turns.live_game(sitting)
    return [e.ModeChosen(mode)]


def _tidy_names(names: tuple[str, str]) -> tuple[str, str]:
    first, second = (
        check_text(" ".join(name.split()) or colour, "a name", MAX_NAME_CHARS)
        for name, colour in zip(names, c.COLOURS, strict=True)
    )
    if first.casefold() == second.casefold():
        raise Refused(f"Both players are called {first}. Tell them apart.")
    return first, second
