"""The dice as the screens show them, and what the dealer may do about them, in either game."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from controller.casino.dealing import last_roll_unpaid
from controller.crew.crew import Devices
from controller.dice import Roll, ascending
from controller.ports import Mark
from controller.table.state import Game, TableState
from controller.table.throw import Source, Throw

KeyCommand = Literal["key_roll", "correct_roll", "bg_correct_roll"]


class DiceView(Struct, kw_only=True):
    """The throw in hand; or, while `idle`, the last roll that counted."""

    phase: Literal["idle", "rolling", "read", "failed"]
    roll_id: str | None = None
    faces: Roll | None = None
    source: Source | None = None
    photo: str | None = None
    marks: tuple[Mark, ...] = ()
    camera: bool = False
    machine_reads: bool = False
    key_commands: list[KeyCommand] = []
    may_no_roll: bool = False


def dice_view(state: TableState, devices: Devices) -> DiceView:
    view = _seen(state.throw) if state.throw else _last_counted(state)
    view.camera = devices.camera is not None
    view.machine_reads = view.camera or (devices.shaker is not None and devices.shaker.reads)
    view.key_commands = _key_commands(state)
    view.may_no_roll = state.wants_roll
    return view


def photo_url(photo: str | None) -> str | None:
    return photo and f"/pictures/{photo}.jpg"


def _seen(throw: Throw) -> DiceView:
    view = DiceView(phase="rolling", roll_id=throw.roll_id, photo=photo_url(throw.photo))
    if throw.fault:
        view.phase = "failed"
    elif throw.readings:
        reading = throw.readings[0]
        view.phase, view.faces = "read", reading.faces
        view.source, view.marks = reading.source, reading.marks
    return view


def _last_counted(state: TableState) -> DiceView:
    faces, counted = _last_roll(state), state.counted
    # After a correction, or a change of games, the last throw is not the roll that stands.
    if faces and counted and counted.faces and ascending(counted.faces) == ascending(faces):
        return replace(_seen(counted), phase="idle", roll_id=None)
    return DiceView(phase="idle", faces=faces)


def _last_roll(state: TableState) -> Roll | None:
    if state.game is Game.CASINO:
        round_ = state.casino.round
        return round_.rolls[-1] if round_ and round_.rolls else None
    last = state.sitting.last_roll if state.sitting else None
    return last.faces if last else None


def _key_commands(state: TableState) -> list[KeyCommand]:
    """What two keyed faces may be sent as, the usual meaning first."""
    commands: list[KeyCommand] = ["key_roll"] if state.wants_roll else []
    if state.throw:
        return commands
    if state.game is Game.CASINO:
        if last_roll_unpaid(state.casino) and not state.casino.payout_unconfirmed:
            commands.append("correct_roll")
    elif state.sitting and state.sitting.game and state.sitting.game.dice:
        commands.append("bg_correct_roll")
    return commands
