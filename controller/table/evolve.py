"""Folds events into the table's state, and says which chips each one moves."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from controller import throw
from controller.devices.faults import Fault
from controller.floor import events as floor_events
from controller.floor import evolve as floor
from controller.games.registry import GAMES
from controller.messages import Message
from controller.money import ledger
from controller.table import messages
from controller.table.messages import Event, game_of
from controller.table.state import TableState
from controller.throw import SeenOnBoard

# A fault that comes or goes must not cost the dealer a tap, nor must a clock that runs.
_QUIET: tuple[type[Message], ...] = (
    messages.FaultNoted,
    messages.UpkeepNoted,
    *(kind for game in GAMES.values() for kind in game.quiet),
)


def evolve_all(state: TableState, events: Iterable[Event]) -> TableState:
    """The state after one journal row."""
    version = state.version
    for event in events:
        state = evolve(state, event)
        if not isinstance(event, _QUIET):
            version = state.version + 1
    return replace(state, version=version)


def evolve(state: TableState, event: Event) -> TableState:
    if game := game_of(event):
        if isinstance(event, game.withdrawals):
            state = replace(state, counted=None)
        state = state.with_game(game, game.evolve(state.of(game), event))
        return replace(state, no_roll=state.wants_roll) if state.no_roll else state
    if isinstance(event, throw.Event):
        return _evolve_throw(state, event)
    if isinstance(event, floor_events.Event):
        return _evolve_floor(state, event)
    if isinstance(event, messages.TableEvent):
        return _evolve_table(state, event)
    raise TypeError(f"{event} is not an event")


def transfers(event: Event) -> Sequence[ledger.Transfer]:
    if game := game_of(event):
        return game.transfers(event)
    return floor.transfers(event) if isinstance(event, floor_events.Event) else []


def _evolve_floor(state: TableState, event: floor_events.Event) -> TableState:
    if isinstance(event, floor_events.ShiftClosed):
        state = state.with_each_game(
            lambda game, play: game.bank.shift_closed(play) if game.bank else play
        )
    failures = 0 if isinstance(event, floor_events.Released) else state.failures
    return replace(state, floor=floor.evolve(state.floor, event), failures=failures)


def _evolve_throw(state: TableState, event: throw.Event) -> TableState:
    match event:
        case throw.RollArmed(roll_id):
            return replace(state, throw=throw.Throw(roll_id))
        case throw.ThrowReported(reported):
            failures = state.failures + bool(reported.fault)
            return replace(state, throw=reported, no_roll=False, failures=failures)
        case throw.NoRollCalled():
            return replace(state, throw=None, no_roll=True)
        case throw.DiceAccepted(faces):
            tallied, counted = floor.tally(state.floor, faces), _counted(state.throw, event)
            state = replace(state, throw=None, no_roll=False, failures=0)
            return replace(state, counted=counted, floor=tallied)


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
        case messages.Started(next_house, editions):
            return replace(_resumed(state), next_house=next_house, editions=editions, faults=())
        case messages.FaultNoted(Fault.JOURNAL_UNWRITABLE, present=False):
            return _resumed(state)
        case messages.HouseChanged(house):
            return replace(state, house=house, next_house=None)
        case SeenOnBoard():
            return state
        case messages.UpkeepNoted():
            return state
        case messages.GameSwitched(game):
            return replace(state, game=game)
        case messages.FaultNoted(fault, present):
            others = tuple(each for each in state.faults if each is not fault)
            return replace(state, faults=(*others, fault) if present else others)


def _resumed(state: TableState) -> TableState:
    return state.with_each_game(lambda game, play: game.restarted(play))
