"""One turn of the writer loop."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from controller.devices.ports import Camera, Panel, Shaker
from controller.files.photos import Photos, free_bytes
from controller.refusal import Halted, Refused
from controller.runtime.buttons import Buttons
from controller.runtime.health import HealthCheck
from controller.runtime.referee import Referee
from controller.runtime.rolls import RollCoordinator
from controller.table.order import Order
from controller.table.table import Table


class Devices(NamedTuple):
    """A table with none of these is dealt by keying the dice."""

    shaker: Shaker | None = None
    camera: Camera | None = None
    panel: Panel | None = None
    referee: Referee | None = None  # with its camera over a backgammon board


class Runtime:
    def __init__(
        self,
        table: Table,
        devices: Devices,
        photos: Photos,
        free_bytes: Callable[[Path], int] = free_bytes,
    ) -> None:
        photos.take_stock()
        self._table = table
        self._rolls = RollCoordinator(table, photos, devices.shaker, devices.camera)
        self._buttons = Buttons(table, devices.panel) if devices.panel else None
        self._referee = devices.referee
        self._health = HealthCheck(
            table, [device for device in devices if device], photos, free_bytes
        )

    def turn(self) -> None:
        if self._buttons:
            self._buttons.turn()
        give_what_is_due(self._table)
        self._rolls.turn()
        if self._referee:
            self._referee.turn()
        self._health.turn()


def give_what_is_due(table: Table) -> None:
    """Gives the command that a game has asked for at a set time, as a running clock does."""
    due = None if table.halt else table.state.status.due
    if due and table.clock.monotonic() >= due[0]:
        # A screen's command may have got in first; the next turn looks again.
        with suppress(Refused, Halted):
            table.submit(Order(due[1]))
