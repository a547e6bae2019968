"""Judges a command: the events that follow from it, or why it is refused."""

from collections.abc import Sequence

from controller.games.backgammon import commands as c
from controller.games.backgammon import cube, endings, retakes, rulings, timing, turns
from controller.games.backgammon import events as e
from controller.games.backgammon.state import Mode, Sitting, in_progress
from controller.games.backgammon.terms import HouseRules, agree_terms
from controller.messages import MAX_NAME_CHARS, Message, check_text, name_key
from controller.money.currency import Currency
from controller.refusal import Refused

_DOLLARS = Currency()
_ANSWERS = {c.Take: cube.take, c.Drop: cube.drop, c.Beaver: cube.beaver, c.Raccoon: cube.raccoon}
_BARE_COMMANDS = {
    c.Accept: endings.accept,
    c.Decline: endings.decline,
    c.Undo: retakes.undo,
    c.ConfirmPaid: endings.confirm_paid,
}


def decide(
    sitting: Sitting | None,
    command: c.Command,
    house: HouseRules,
    now_ms: int = 0,
    past: Sequence[Message] = (),
    money: Currency = _DOLLARS,
) -> list[e.Event]:
    """`now_ms` is monotonic. `past` is the events of a sitting that is to be reopened."""
    if isinstance(command, c.OpenSitting | c.ReopenSitting):
        if sitting is not None:
            raise Refused(f"{' and '.join(sitting.names)} are still sitting. Close that first.")
        if isinstance(command, c.ReopenSitting):
            return rulings.reopen(command, past)
        return _open(command, house, money)
    if sitting is None:
        raise Refused("Open a backgammon sitting first.")
    _check_may_come(sitting, command, now_ms)
    if isinstance(command, c.ClockCommand):
        return timing.decide(sitting, command, now_ms)
    if isinstance(command, c.OfferSettlement | c.CorrectSettlement):
        endings.check_settlement(sitting.terms, command.amount_cents, money)
    if isinstance(command, c.CorrectStake):
        return rulings.correct_stake(sitting, command, house, money)
    if isinstance(command, c.Double | c.Resign | c.OfferSettlement | c.DeclareResult):
        started, sitting = turns.begun(sitting)
        return [*started, *_dealing(sitting, command)]
    return _ruling(sitting, command) or _dealing(sitting, command)


def _check_may_come(sitting: Sitting, command: c.Command, now_ms: int) -> None:
    mends = command.supervised or isinstance(command, c.CorrectRoll | c.Undo)
    if sitting.payment_unconfirmed and mends:
        raise Refused("The payment on show may have been made: see it made, then rule.")
    if not (command.supervised or command.internal):
        timing.check_in_time(sitting, now_ms)


def _open(command: c.OpenSitting, house: HouseRules, money: Currency) -> list[e.Event]:
    terms = agree_terms(command.stake_cents, command.options or house.options, house, money)
    opened = e.SittingOpened(_tidy_names(command.names), terms, command.mode)
    if command.clock is None:
        return [opened]
    return [opened, timing.set_clock(Sitting(names=opened.names, terms=terms), command.clock)]


def _dealing(sitting: Sitting, command: c.Command) -> list[e.Event]:
    match command:
        case c.Play(moves, assumed):
            played = turns.play(sitting, moves, assumed)
            return [*played, *retakes.resume(sitting, played)]
        case c.Double(player):
            return cube.double_in_turn(sitting, player)
        case c.Take(player) | c.Drop(player) | c.Beaver(player) | c.Raccoon(player):
            cube.check_answerer(sitting, player)
            return _ANSWERS[type(command)](sitting)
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
            return retakes.correct_roll(sitting, faces)
        case c.TakeBack(reason, faces):
            return retakes.take_back(sitting, reason, faces)
        case c.ThrowAgain(reason):
            return retakes.throw_again(sitting, reason)
        case c.SetPosition():
            return rulings.set_position(sitting, command)
        case c.VoidGame():
            return rulings.void_game(sitting, command)
        case c.CorrectResult():
            return rulings.correct_result(sitting, command)
        case c.CorrectSettlement():
            return rulings.correct_settlement(sitting, command)
    return []


def _choose_mode(sitting: Sitting, mode: Mode) -> list[e.Event]:
    if mode == sitting.mode:
        raise Refused("Play is already in that mode.")
    if sitting.game:
        turns.live_game(sitting)
    return [e.ModeChosen(mode)]


def _tidy_names(names: tuple[str, str]) -> tuple[str, str]:
    first, second = (
        check_text(" ".join(name.split()) or colour, "a name", MAX_NAME_CHARS)
        for name, colour in zip(names, c.COLOURS, strict=True)
    )
    if name_key(first) == name_key(second):
        raise Refused(f"Both players are called {first}. Tell them apart.")
    return first, second
