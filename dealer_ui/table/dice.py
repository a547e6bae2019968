"""The dice as the screens show them, and what the dealer may do about them, in any game."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from controller.devices.faults import Fault
from controller.devices.ports import Mark
from controller.dice import Roll, ascending
from controller.games.game import GameStatus, Phase
from controller.runtime.loop import Devices
from controller.table.state import TableState
from controller.throw import KeyRoll, Source, Throw
from dealer_ui.web.replies import photo_url

# While one of these lasts, another throw would fail. Each names the device that is out.
OUTAGES = {
    Fault.SHAKER_UNPLUGGED: "shaker",
    Fault.SHAKER_SILENT: "shaker",
    Fault.SHAKER_UNSUPPORTED: "shaker",
    Fault.CAMERA_HUNG: "camera",
    Fault.CAMERA_UNPLUGGED: "camera",
}


class Seen(Struct):
    source: Source
    faces: Roll


class DiceView(Struct, kw_only=True):
    """The throw in hand; or, while `idle`, the last roll that counted.

    `readings` are what each device made of a throw that failed, as when the two disagree.
    `no_roll` says that the last throw was called off, and `rolls` how many stand in the round.
    """

    phase: Literal["idle", "rolling", "read", "failed"]
    roll_id: str | None = None
    faces: Roll | None = None
    source: Source | None = None
    photo: str | None = None
    marks: tuple[Mark, ...] = ()
    readings: list[Seen] = []
    no_roll: bool = False
    rolls: int | None = None
    camera: bool = False
    machine_reads: bool = False
    key_commands: list[str] = []
    may_no_roll: bool = False
    may_no_roll_last: bool = False
    may_roll_again: bool = False


def dice_view(state: TableState, devices: Devices) -> DiceView:
    status = state.status
    view = _seen(state.throw) if state.throw else _last_counted(status.last_roll, state.counted)
    view.camera = devices.camera is not None
    view.machine_reads = view.camera or (devices.shaker is not None and devices.shaker.reads)
    view.key_commands = _key_commands(status, state.throw)
    view.may_no_roll = status.phase is Phase.TO_ROLL
    view.may_no_roll_last = state.throw is None and status.withdrawal is not None
    view.may_roll_again = _may_roll_again(state)
    view.no_roll, view.rolls = state.no_roll, status.rolls
    return view


def _seen(throw: Throw) -> DiceView:
    view = DiceView(phase="rolling", roll_id=throw.roll_id, photo=photo_url(throw.photo))
    if throw.fault:
        view.phase = "failed"
        view.readings = [Seen(each.source, each.faces) for each in throw.readings]
    elif throw.readings:
        reading = throw.readings[0]
        view.phase, view.faces = "read", reading.faces
        view.source, view.marks = reading.source, reading.marks
    return view


def _last_counted(faces: Roll | None, counted: Throw | None) -> DiceView:
    # After a correction, or a change of games, the last throw is not the roll that stands.
    if faces and counted and counted.faces and ascending(counted.faces) == ascending(faces):
        return replace(_seen(counted), phase="idle", roll_id=None)
    return DiceView(phase="idle", faces=faces)


def _may_roll_again(state: TableState) -> bool:
    """Not where the fault's advice is to key the dice, which are good."""
    fault = state.throw.fault if state.throw else None
    return fault not in (None, Fault.DISAGREEMENT) and OUTAGES.keys().isdisjoint(state.faults)


def _key_commands(status: GameStatus, throw: Throw | None) -> list[str]:
    """What two keyed faces may be sent as, the usual meaning first."""
    commands = [KeyRoll] if status.phase is Phase.TO_ROLL else []
    correction = None if throw else status.correct_roll
    return [str(kind.__struct_config__.tag) for kind in (*commands, correction) if kind]
