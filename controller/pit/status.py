"""What a table says of itself each time that it calls the pit."""

from typing import Self

from msgspec import Struct

from controller.devices.faults import Fault
from controller.floor.state import Alarm
from controller.table.state import TableState


class Status(Struct, frozen=True):
    name: str | None
    game: str
    shift_open: bool
    dealer: str | None
    held: str | None
    dice_alarm: bool
    faults: tuple[str, ...]

    @classmethod
    def of(cls, state: TableState, halted_by: Fault | None = None) -> Self:
        floor = state.floor
        # If the pit gets this, it is reachable.
        faults = (f for f in (halted_by, *state.faults) if f and f is not Fault.PIT_UNREACHABLE)
        return cls(
            # A table that could not read its journal does not know its name.
            name=state.house.table_name if state.table_id else None,
            game=state.game,
            shift_open=floor.shift_open,
            dealer=floor.dealer,
            held=floor.hold,
            dice_alarm=floor.dice is not None and floor.dice.alarm is Alarm.RAISED,
            faults=tuple(faults),
        )
