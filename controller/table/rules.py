"""Decides each order: who may give it, when, and whose rules it falls under."""

from collections.abc import Sequence
from typing import NamedTuple

from controller import backgammon
from controller.casino import amending, betting, dealing
from controller.casino import commands as casino
from controller.casino.events import RoundFinished
from controller.casino.round import Status
from controller.floor import commands as floor
from controller.floor import rules as floor_rules
from controller.floor.events import DealerChanged
from controller.floor.state import TABLE, Floor
from controller.ledger import Posted
from controller.refusal import Forbidden, Refused
from controller.table import messages, rolling, throw
from controller.table.evolve import evolve_all, transfers
from controller.table.messages import Event
from controller.table.order import Order
from controller.table.state import Game, TableState


class Context(NamedTuple):
    """What the rules cannot know by themselves."""

    token: str
    """Never seen before; it names a new roll, or a new table."""

    past: Sequence[Event] = ()
    """The events already filed under the order's subject, if it looks back."""


def decide(state: TableState, order: Order, context: Context) -> list[Event]:
    """All that the order causes, its postings included. Raises Refused."""
    _authorise(state.floor, order)
    events = _route(state, order, context)
    if moved := [each for event in events for each in transfers(event) if each.cents]:
        events.append(Posted(tuple(moved)))
    if state.next_house or isinstance(order.command, messages.Start):
        after = evolve_all(state, events)
        if after.next_house and not after.in_play:
            events.append(messages.HouseChanged(after.next_house))
    return events


def _authorise(roster: Floor, order: Order) -> None:
    for name in filter(None, [order.actor, order.witness]):
        if name != TABLE and name not in roster.staff:
            raise Forbidden(f"{name} is not on the roster.")
    if order.actor != TABLE and not isinstance(order.command, messages.StaffCommand):
        raise Forbidden("Only the table itself gives that command.")
    if order.command.witnessed and order.witness in (None, order.actor):
        raise Forbidden("A second person must sign this.")
    if is_supervised(order.command) and not any(
        map(roster.is_supervisor, [order.actor, order.witness])
    ):
        raise Forbidden("A supervisor must approve this.")


def is_supervised(command: messages.Command) -> bool:
    if isinstance(command, casino.ResolveDifference):
        return command.how is casino.Resolution.WRITTEN_OFF
    return command.supervised


def _route(state: TableState, order: Order, context: Context) -> list[Event]:
    command = order.command
    if isinstance(command, messages.Start):
        return _start(state, command, context.token)
    if isinstance(command, messages.NoteFault):
        return [messages.FaultNoted(command.fault, command.present)]
    if isinstance(command, throw.ReportThrow):
        return rolling.report(state, command.throw)
    if isinstance(command, floor.Command):
        return [*floor_rules.decide(state.floor, command, _facts(state, order, context))]

    floor_rules.check_shift_open(state.floor)
    if isinstance(command, casino.Amendment):
        return _amend(state, command, context)
    if isinstance(command, casino.ResolveDifference):
        return [amending.resolve(state.casino, command)]
    if isinstance(command, backgammon.Command) and command.supervised:
        return [*_call_off(state, "ruling"), *_backgammon(state, command)]

    if state.floor.hold is not None:
        raise Refused(f"Play is held until a supervisor releases it. {state.floor.hold}")
    takes_over = order.actor not in (TABLE, state.floor.dealer)
    dealer: list[Event] = [DealerChanged(order.actor)] if takes_over else []
    return dealer + _deal(state, command, context.token)


def _deal(
    state: TableState,
    command: throw.Command
    | messages.SwitchGame
    | backgammon.Command
    | casino.BettingCommand
    | casino.Paid
    | casino.CorrectRoll,
    roll_id: str,
) -> list[Event]:
    if isinstance(command, throw.Command):
        return rolling.decide(state, command, roll_id)
    if isinstance(command, messages.SwitchGame):
        if state.in_play or state.casino.bets:
            raise Refused("Finish the game, and take down any bets, before switching.")
        return [messages.GameSwitched(command.game)]
    if isinstance(command, casino.BettingCommand):
        _check_game(state, Game.CASINO)
        return [betting.decide(state.casino, command, state.house.casino)]
    if state.throw:
        raise Refused("The dice are thrown: confirm them, key them, or call no roll.")
    if isinstance(command, casino.Paid):
        paid = dealing.paid(state.casino)
        rolls_on = command.roll_next and not isinstance(paid[-1], RoundFinished)
        return [*paid, throw.RollArmed(roll_id)] if rolls_on else [*paid]
    if isinstance(command, casino.CorrectRoll):
        return [*dealing.correct_roll(state.casino, command.faces)]
    return _backgammon(state, command)


def _backgammon(state: TableState, command: backgammon.Command) -> list[Event]:
    _check_game(state, Game.BACKGAMMON)
    return [*backgammon.decide(state.sitting, command, state.house.backgammon)]


def _amend(state: TableState, command: casino.Amendment, context: Context) -> list[Event]:
    amended = amending.amend(state.casino, command, context.past)
    if command.round != state.casino.next_number - 1:
        return [amended]
    if state.game is not Game.CASINO:
        if amended.round.status is Status.OPEN:
            raise Refused("A third roll would be owed: switch to Casino Backgammon first.")
        return [amended]
    if isinstance(command, casino.CorrectRound) and state.throw and state.throw.faces:
        raise Refused("A reading is waiting: confirm it, or call no roll, first.")
    return [*_call_off(state, "ruling"), amended]


def _call_off(state: TableState, reason: str) -> list[Event]:
    return [throw.NoRollCalled(reason, state.throw)] if state.throw else []


def _check_game(state: TableState, game: Game) -> None:
    if state.game is not game:
        playing = "backgammon" if game is Game.CASINO else "Casino Backgammon"
        raise Refused(f"The table is set for {playing}: switch games first.")


def _start(state: TableState, command: messages.Start, token: str) -> list[Event]:
    if not state.table_id:
        return [messages.TableFounded(token, command.simulated), messages.Started(command.house)]
    if command.simulated != state.simulated:
        kind = "simulated" if state.simulated else "live"
        raise Refused(f"This journal is a {kind} table's, and the two never mix: use a new folder.")
    return [messages.Started(None if command.house == state.house else command.house)]


def _facts(state: TableState, order: Order, context: Context) -> floor_rules.Facts:
    unfinished = None
    if state.in_play:
        unfinished = "Finish or void the game in play"
    elif state.casino.bets:
        unfinished = "Take the bets down"
    elif state.casino.differences:
        unfinished = "Settle the open differences"
    return floor_rules.Facts(
        actor=order.actor,
        chips_cents=state.house.chips_cents,
        tray_cents=state.tray_cents,
        in_play=state.in_play,
        unfinished=unfinished,
        slip_used=bool(context.past),
    )
