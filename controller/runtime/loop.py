"""One turn of the writer loop."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from controller.devices.ports import DiceCamera, Panel, Shaker
from controller.files.photos import Photos, free_bytes
from controller.messages import Message
from controller.refusal import Halted, Refused
from controller.runtime.bets import BetWatcher
from controller.runtime.buttons import Buttons
from controller.runtime.health import Device, HealthCheck
from controller.runtime.referee import Referee
from controller.runtime.rolls import RollCoordinator
from controller.table.order import Order
from controller.table.table import Table


@dataclass
class Devices:
    """A table with none of these is dealt by keying the dice. They may change in play."""

    shaker: Shaker | None = None
    camera: DiceCamera | None = None
    panel: Panel | None = None
    referee: Referee | None = None  # with its camera over a backgammon board
    bets: BetWatcher | None = None  # with its camera over the betting spots

    def __iter__(self) -> Iterator[Device]:
        return filter(None, vars(self).values())


class Runtime:
    def __init__(
        self,
        table: Table,
        devices: Devices,
        photos: Photos,
        free_bytes: Callable[[Path], int] = free_bytes,
    ) -> None:
        photos.take_stock()
        self._table, self._devices, self._photos = table, devices, photos
        self._buttons = Buttons(table, devices.panel, self._check) if devices.panel else None
        self._health = HealthCheck(table, devices, photos, free_bytes)
        self.refit()

    def refit(self) -> None:
        """Call it, between turns, when the devices have changed."""
        devices = self._devices
        self._rolls = RollCoordinator(self._table, self._photos, devices.shaker, devices.camera)

    def turn(self) -> None:
        if self._buttons:
            self._buttons.turn()
        give_what_is_due(self._table)
        self._rolls.turn()
        if referee := self._devices.referee:
            referee.turn()
        if bets := self._devices.bets:
            bets.turn()
        self._health.turn()

    def _check(self, command: Message) -> None:
        if referee := self._devices.referee:
            referee.check_command(command)


def give_what_is_due(table: Table) -> None:
    """Gives the command that a game has asked for at a set time, as a running clock does."""
    due = None if table.halt else table.state.status.due
    if due and table.clock.monotonic() >= due[0]:
        # A screen's command may have got in first; the next turn looks again.
        with suppress(Refused, Halted):
            table.submit(Order(due[1]))
