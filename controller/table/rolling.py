"""The rules of a throw: arm it, take its reading, then accept it or call it off."""

from msgspec.structs import replace

from controller import throw
from controller.dice import Roll, check_roll
from controller.floor.events import DiceSuspected, Held
from controller.floor.state import Alarm
from controller.games.game import Facts
from controller.messages import check_text
from controller.refusal import Refused, Stale
from controller.table.messages import Event
from controller.table.state import TableState


def decide(state: TableState, command: throw.Command, facts: Facts) -> list[Event]:
    game, play = state.playing, state.of(state.playing)
    match command:
        case throw.ArmRoll():
            armed = throw.RollArmed(facts.roll_id)
            if state.throw is None:
                return [*game.arm(play, facts), armed]
            if state.throw.fault is None:
                raise Refused("This roll is already thrown: confirm it, key it, or call no roll.")
            return [*facts.call_off(state.throw.fault.value), armed]
        case throw.ConfirmRoll():
            if state.throw is None or state.throw.faces is None:
                raise Refused("There is no reading to confirm.")
            return _accept(state, state.throw.faces, state.throw.readings[0].source, facts)
        case throw.KeyRoll(faces):
            check_roll(faces)
            game.check_wants_roll(play)
            return _accept(state, faces, throw.Source.MANUAL, facts)
        case throw.NoRoll(reason, last):
            if last or _reading_is_unconfirmed(state):
                return _withdraw(state, check_text(reason, "a reason"))
            game.check_wants_roll(play)
            called = throw.NoRollCalled(check_text(reason, "a reason"), state.throw)
            # Dice that were thrown without being armed were still picked up.
            return [called] if state.throw else [called, *game.arm(play, facts)]


def report(state: TableState, reported: throw.Throw, facts: Facts) -> list[Event]:
    if not state.throw or state.throw.roll_id != reported.roll_id or not state.throw.rolling:
        raise Stale(f"Roll {reported.roll_id} is not being waited for.")
    for reading in reported.readings:
        check_roll(reading.faces)
    events: list[Event] = [throw.ThrowReported(reported)]
    if reported.fault and state.failures + 1 >= throw.MAX_FAILURES_IN_A_ROW:
        events.append(Held(f"{state.failures + 1} rolls in a row failed: call the supervisor."))
    # During a hold nothing is settled, so the reading waits for Confirm.
    if reported.faces and state.floor.hold is None and state.playing.trusts_readings(state.house):
        source = reported.readings[0].source
        events += _accept(replace(state, throw=reported), reported.faces, source, facts)
    return events


def _reading_is_unconfirmed(state: TableState) -> bool:
    """Its payout is on show, in a house where Paid is what confirms it."""
    on_show = state.status.withdrawal is not None and not state.wants_roll
    return on_show and state.playing.trusts_readings(state.house)


def _withdraw(state: TableState, reason: str) -> list[Event]:
    """A bad throw that was noticed after it was confirmed."""
    withdrawal, faces = state.status.withdrawal, state.status.last_roll
    if state.throw:
        raise Refused("The next roll is already thrown: call no roll on that one first.")
    if withdrawal is None or faces is None:
        raise Refused("Chips may have moved on the last roll, so a supervisor must rule on it.")
    keyed = throw.Throw("", (throw.Reading(throw.Source.MANUAL, faces),))
    return [withdrawal, throw.NoRollCalled(reason, state.counted or keyed)]


def _accept(state: TableState, faces: Roll, source: throw.Source, facts: Facts) -> list[Event]:
    photo = state.throw.photo if state.throw else None
    rolled = state.playing.roll(state.of(state.playing), faces, facts)
    events: list[Event] = [throw.DiceAccepted(faces, source, photo), *rolled]
    dice = state.floor.dice
    if dice and dice.alarm is Alarm.QUIET and dice.tally.after(faces).suspect:
        events.append(DiceSuspected(dice.name))
    return events
