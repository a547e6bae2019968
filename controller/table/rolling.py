"""The rules of a throw: arm it, take its reading, then accept it or call it off."""

from controller import backgammon
from controller.casino import betting, dealing
from controller.dice import Roll, check_roll
from controller.floor.events import DiceSuspected, Held
from controller.floor.state import Alarm
from controller.messages import check_text
from controller.refusal import Refused, Stale
from controller.table import throw
from controller.table.messages import Event
from controller.table.state import Game, TableState


def decide(state: TableState, command: throw.Command, roll_id: str) -> list[Event]:
    match command:
        case throw.ArmRoll():
            return _arm(state, roll_id)
        case throw.ConfirmRoll():
            if state.throw is None or state.throw.faces is None:
                raise Refused("There is no reading to confirm.")
            return _accept(state, state.throw.faces, state.throw.readings[0].source)
        case throw.KeyRoll(faces):
            check_roll(faces)
            _check_wants_roll(state)
            return _accept(state, faces, throw.Source.MANUAL)
        case throw.NoRoll(reason):
            _check_wants_roll(state)
            called = throw.NoRollCalled(check_text(reason, "a reason"), state.throw)
            return [called, *_past_the_cube(state)]


def report(state: TableState, reported: throw.Throw) -> list[Event]:
    if not state.throw or state.throw.roll_id != reported.roll_id or not state.throw.rolling:
        raise Stale(f"Roll {reported.roll_id} is not being waited for.")
    for reading in reported.readings:
        check_roll(reading.faces)
    events: list[Event] = [throw.ThrowReported(reported)]
    if reported.fault and state.failures + 1 >= throw.MAX_FAILURES_IN_A_ROW:
        events.append(Held(f"{state.failures + 1} rolls in a row failed: call the supervisor."))
    return events


def _arm(state: TableState, roll_id: str) -> list[Event]:
    armed = throw.RollArmed(roll_id)
    if state.throw:
        if state.throw.fault is None:
            raise Refused("This roll is already thrown: confirm it, key it, or call no roll.")
        return [throw.NoRollCalled(state.throw.fault.value, state.throw), armed]
    if state.game is Game.CASINO and not state.casino.in_play:
        return [betting.no_more_bets(state.casino, state.house.casino), armed]
    _check_wants_roll(state)
    return [*_past_the_cube(state), armed]


def _past_the_cube(state: TableState) -> list[Event]:
    """Once the dice are thrown it is too late to double, even if the throw is spoilt."""
    if state.game is Game.BACKGAMMON and not state.throw:
        return [*backgammon.roll_armed(state.sitting)]
    return []


def _check_wants_roll(state: TableState) -> None:
    if state.game is Game.CASINO:
        dealing.check_wants_roll(state.casino)
    else:
        backgammon.check_wants_roll(state.sitting)


def _accept(state: TableState, faces: Roll, source: throw.Source) -> list[Event]:
    photo = state.throw.photo if state.throw else None
    events: list[Event] = [throw.DiceAccepted(faces, source, photo)]
    if state.game is Game.CASINO:
        events += dealing.roll(state.casino, faces)
    else:
        events += backgammon.roll(state.sitting, faces)
    dice = state.floor.dice
    if dice and dice.alarm is Alarm.QUIET and dice.tally.after(faces).suspect:
        events.append(DiceSuspected(dice.name))
    return events
