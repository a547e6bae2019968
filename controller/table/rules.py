"""Decides each order: who may give it, when, and whose rules it falls under."""

from collections.abc import Sequence
from typing import NamedTuple

from controller import throw
from controller.floor import commands as floor
from controller.floor import rules as floor_rules
from controller.floor.events import DealerChanged
from controller.floor.state import TABLE, FloorFacts
from controller.games.game import Facts, Moment
from controller.games.registry import GAMES
from controller.money.ledger import Posted
from controller.refusal import Forbidden, Refused
from controller.settings import BadSetting
from controller.table import messages, rolling
from controller.table.changes import changes
from controller.table.evolve import evolve_all, transfers
from controller.table.house import House
from controller.table.messages import Command, Event, game_of
from controller.table.order import Order
from controller.table.state import TableState
from controller.throw import as_seen


class Context(NamedTuple):
    """What the rules cannot know by themselves."""

    token: str
    """Never seen before; it names a new roll, or a new table."""

    now: Moment
    past: Sequence[Event] = ()
    """The events already filed under the order's subject, if it looks back."""


def decide(state: TableState, order: Order, context: Context) -> list[Event]:
    """All that the order causes, its postings included. Raises Refused."""
    _authorise(state, order)
    events = _route(state, order, context)
    if order.seen:
        events = as_seen(events, order.seen)
    game = state.playing
    if game.clock and game.clock.is_set(state.of(game)):
        after = evolve_all(state, events)
        held = after.floor.hold is not None
        events += game.clock.keep_time(after.of(game), events, context.now, held)
    if moved := [each for event in events for each in transfers(event) if each.cents]:
        events.append(Posted(tuple(moved)))
    if state.next_house or isinstance(order.command, messages.Start):
        after = evolve_all(state, events)
        if after.next_house and not after.in_play:
            events.append(_house_changed(state, after.next_house))
    return events


def large_payment(state: TableState, command: Command) -> str | None:
    """A sentence on what this command pays, if that is too much for one tap.

    A staffed table takes a supervisor for it, a solo table's screen asks, and the panel refuses.
    """
    if isinstance(command, floor.CashOut) and command.cents >= state.large_cents:
        return f"A cash-out of {state.house.money.write(command.cents)} is a large payment."
    game = game_of(command, state.playing)
    if game is None or game.bank is None:
        return None
    return game.bank.large_payment(state.of(game), command, state.large_cents, state.house.money)


def needs_supervisor(state: TableState, command: Command) -> bool:
    if command.needs_supervisor or (large_payment(state, command) and not state.floor.solo):
        return True
    game = game_of(command, state.playing)
    thrown = state.no_roll or (state.throw is not None and not state.throw.rolling)
    return game is not None and game.needs_supervisor(state.of(game), command, thrown=thrown)


def _authorise(state: TableState, order: Order) -> None:
    roster, command, signers = state.floor, order.command, [order.actor, order.witness]
    for name in filter(None, signers):
        if name != TABLE and name not in roster.staff:
            raise Forbidden(f"{name} is not on the roster.")
    if order.actor != TABLE and command.internal and not command.supervised:
        raise Forbidden("Only the table itself gives that command.")
    if floor_rules.needs_witness(roster, command) and order.witness in (None, order.actor):
        raise Forbidden("A second person must sign this.")
    signed = order.seen or any(map(roster.is_supervisor, signers))
    if not signed and needs_supervisor(state, command):
        raise Forbidden("A supervisor must approve this.")


def _route(state: TableState, order: Order, context: Context) -> list[Event]:
    command = order.command
    match command:
        case messages.Start():
            return _start(state, command, context.token)
        case messages.ChangeHouse(house):
            return [_change_house(state, house)]
        case messages.NoteFault(fault, present):
            return [messages.FaultNoted(fault, present)]
        case messages.NoteUpkeep(what):
            return [messages.UpkeepNoted(what)]
        case throw.ReportThrow(reported):
            facts = Facts(state.house, context.now, context.token, reported)
            return rolling.report(state, reported, facts)
    if isinstance(command, floor.Command):
        return [*floor_rules.decide(state.floor, command, _floor_facts(state, order, context))]

    floor_rules.check_shift_open(state.floor)
    game = game_of(command, state.playing)
    on_table = game in (None, state.playing)
    facts = Facts(state.house, context.now, context.token, state.throw, on_table, context.past)
    if game and game.is_ruling(command):
        return [*game.decide(state.of(game), command, facts)]

    if state.floor.hold is not None:
        raise Refused(f"Play is held until a supervisor releases it. {state.floor.hold}")
    takes_over = order.actor not in (TABLE, state.floor.dealer)
    dealer: list[Event] = [DealerChanged(order.actor)] if takes_over else []
    return dealer + _deal(state, command, facts)


def _deal(state: TableState, command: Command, facts: Facts) -> list[Event]:
    if isinstance(command, throw.Command):
        return rolling.decide(state, command, facts)
    if isinstance(command, messages.SwitchGame):
        if state.in_play or state.status.bets_down:
            raise Refused("Finish the game, and take down any bets, before switching.")
        return [messages.GameSwitched(command.game)]
    game = state.playing
    if game_of(command, game) is not game:
        raise Refused(f"The table is set for {game.title}: switch games first.")
    if state.throw and game.waits_for_dice(command):
        raise Refused("The dice are thrown: confirm them, key them, or call no roll.")
    return [*game.decide(state.of(game), command, facts)]


def _start(state: TableState, command: messages.Start, token: str) -> list[Event]:
    editions = {name: game.edition for name, game in GAMES.items() if game.edition != 1}
    if not state.table_id:
        founded = messages.TableFounded(token, command.simulated)
        return [founded, messages.Started(command.house, editions)]
    if command.simulated != state.simulated:
        kind = "simulated" if state.simulated else "live"
        raise Refused(f"This journal is a {kind} table's, and the two never mix: use a new folder.")
    _check_keeps_currency(state, command.house)
    return [messages.Started(None if command.house == state.house else command.house, editions)]


def _change_house(state: TableState, house: House) -> Event:
    if state.in_play or state.status.bets_down:
        raise Refused("Settings change between rounds: finish the game, and take down any bets.")
    _check_keeps_currency(state, house)
    gone = set(state.house.chips_cents) - set(house.chips_cents)
    if gone and state.floor.shift_open and state.floor.counted:
        chip = state.house.money.write(min(gone))
        raise Refused(f"The {chip} chips must be counted out: remove them between shifts.")
    return _house_changed(state, house)


def _house_changed(state: TableState, house: House) -> Event:
    return messages.HouseChanged(house, changes(state.house, house) if state.table_id else ())


def _check_keeps_currency(state: TableState, house: House) -> None:
    if state.floor.shifts and house.currency != state.house.currency:
        raise BadSetting(
            f"This table's books are in {state.house.currency}, and a journal keeps its currency: "
            f"set the currency back, or open a new table for {house.currency}.",
            "table.currency",
            cures=[{"table.currency": state.house.currency}],
        )


def _floor_facts(state: TableState, order: Order, context: Context) -> FloorFacts:
    return FloorFacts(
        actor=order.actor,
        money=state.house.money,
        chips_cents=state.house.chips_cents,
        tray_cents=state.tray_cents,
        in_play=state.in_play,
        unfinished=_unfinished(state),
        slip_used=bool(context.past),
    )


def _unfinished(state: TableState) -> str | None:
    if state.in_play:
        return "Finish or void the game in play"
    if state.status.bets_down:
        return "Take the bets down"
    unsettled = (game.status(state.of(game)).unsettled for game in GAMES.values())
    return next(filter(None, unsettled), None)
