"""Folds events into the table's state, and says which chips each one moves."""

from collections.abc import Iterable

from msgspec.structs import replace

from controller import backgammon, ledger
from controller.casino import events as casino_events
from controller.casino import evolve as casino
from controller.faults import Fault
from controller.floor import events as floor_events
from controller.floor import evolve as floor
from controller.table import messages, throw
from controller.table.messages import Event
from controller.table.state import TableState


def evolve_all(state: TableState, events: Iterable[Event]) -> TableState:
    """The state after one journal row."""
    version = state.version
    for event in events:
        state = evolve(state, event)
        # A fault that comes or goes must not cost the dealer a tap.
        if not isinstance(event, messages.FaultNoted):
            version = state.version + 1
    return replace(state, version=version)


def evolve(state: TableState, event: Event) -> TableState:
    if isinstance(event, throw.Event):
        return _evolve_throw(state, event)
    if isinstance(event, casino_events.RollWithdrawn | casino_events.RoundAmended):
        state = replace(state, counted=None)  # those dice may no longer be the ones that count
    if isinstance(event, casino_events.Event):
        return replace(state, casino=casino.evolve(state.casino, event))
    if isinstance(event, messages.TableEvent):
        return _evolve_table(state, event)
    if isinstance(event, floor_events.ShiftClosed):
        state = replace(state, casino=casino.emptied(state.casino))
    if isinstance(event, floor_events.Event):
        failures = 0 if isinstance(event, floor_events.Released) else state.failures
        return replace(state, floor=floor.evolve(state.floor, event), failures=failures)
    sitting = backgammon.evolve(state.sitting, event)
    return replace(state, sitting=sitting, sittings=state.sittings + opens_sitting(event))


def opens_sitting(event: Event) -> bool:
    return isinstance(event, backgammon.SittingOpened)


def transfers(event: Event) -> list[ledger.Transfer]:
    if isinstance(event, casino_events.Event):
        return casino.transfers(event)
    if isinstance(event, floor_events.Event):
        return floor.transfers(event)
    if isinstance(event, backgammon.Event):
        return [ledger.transfer(*each) for each in backgammon.transfers(event)]
    return []


def _evolve_throw(state: TableState, event: throw.Event) -> TableState:
    match event:
        case throw.RollArmed(roll_id):
            return replace(state, throw=throw.Throw(roll_id))
        case throw.ThrowReported(reported):
            return replace(state, throw=reported, failures=state.failures + bool(reported.fault))
        case throw.NoRollCalled():
            return replace(state, throw=None)
        case throw.DiceAccepted(faces):
            tallied, counted = floor.tally(state.floor, faces), _counted(state.throw, event)
            return replace(state, throw=None, counted=counted, failures=0, floor=tallied)


def _counted(thrown: throw.Throw | None, accepted: throw.DiceAccepted) -> throw.Throw:
    thrown = thrown or throw.Throw(roll_id="")
    marks = next((each.marks for each in thrown.readings if each.source is accepted.source), ())
    reading = throw.Reading(accepted.source, accepted.faces, marks)
    return throw.Throw(thrown.roll_id, (reading,), photo=accepted.photo)


def _evolve_table(state: TableState, event: messages.TableEvent) -> TableState:
    match event:
        case ledger.Posted(moved):
            return replace(state, balances=ledger.post(state.balances, moved))
        case messages.TableFounded(table_id, simulated):
            return replace(state, table_id=table_id, simulated=simulated)
        case messages.Started(next_house):
            return replace(_resumed(state), next_house=next_house, faults=())
        case messages.FaultNoted(Fault.JOURNAL_UNWRITABLE, present=False):
            return _resumed(state)
        case messages.HouseChanged(house):
            return replace(state, house=house, next_house=None)
        case messages.GameSwitched(game):
            return replace(state, game=game)
        case messages.FaultNoted(fault, present):
            others = tuple(each for each in state.faults if each is not fault)
            return replace(state, faults=(*others, fault) if present else others)


def _resumed(state: TableState) -> TableState:
    """After a restart or a failed write, the payout on show may have been made and not recorded."""
    resumed = replace(state.casino, payout_unconfirmed=bool(state.casino.payout))
    return replace(state, casino=resumed, sitting=backgammon.restarted(state.sitting))
