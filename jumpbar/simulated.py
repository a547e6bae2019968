"""A real table and runtime on simulated hardware, and the faults that strike the table itself."""

from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Self

from controller.files.photos import Photos, free_bytes
from controller.floor.commands import EnrolStaff, OpenShift
from controller.floor.state import Role
from controller.games.game import Phase
from controller.journal.reader import JournalReader
from controller.journal.writer import Journal
from controller.money.amounts import MAX_CENTS
from controller.refusal import Refused, Stale
from controller.runtime.bets import BetWatcher
from controller.runtime.loop import Devices, Runtime
from controller.runtime.referee import Referee
from controller.table.house import House
from controller.table.messages import command_decoder
from controller.table.order import Order
from controller.table.table import Table
from simulators.bench import Bench
from simulators.clock import SteppableClock
from simulators.machine import FaultyJournal

DEALER = "Dealer 1"
SUPERVISOR = "Supervisor 1"
CHIPS_OF_EACH_KIND = 200
DISK_FAULT_S = 5.0
MAX_WAITING_FAULTS = 100
_HOUR_S = 3600


class SimulatedTable:
    """Enter it to open the journal, then call `turn` as the writer loop would."""

    def __init__(self, folder: Path, house: House, bench: Bench, clock: SteppableClock) -> None:
        """Adds the table's own faults to the bench's. Each waits for the next roll."""
        self.bench = bench
        self.clock = clock
        self.devices = Devices(bench.shaker, bench.camera, bench.panel)
        self._folder, self._house = folder, house
        self._photos = Photos(folder)
        self._waiting: deque[Callable[[], None]] = deque(maxlen=MAX_WAITING_FAULTS)
        self._disk_full_until_s = self._disk_low_until_s = -1.0
        self._offer_faults()

    def __enter__(self) -> Self:
        self.table = Table(self._open_journal(), self.clock, self._house, simulated=True)
        if camera := self.bench.board_camera:
            self.devices.referee = Referee(self.table, camera, self._photos)
        if bet_camera := self.bench.bet_camera:
            self.devices.bets = BetWatcher(self.table, bet_camera, self._photos)
        if self.bench.felt:
            self.bench.felt.follow(lambda: self.table.state)
        self._runtime = self._new_runtime()
        return self

    def __exit__(self, *_: object) -> None:
        self.table.close()

    def open_shift(self) -> None:
        """Staff the table and open a shift, where that is still to do."""
        for name, role in (SUPERVISOR, Role.SUPERVISOR), (DEALER, Role.DEALER):
            if name not in self.table.state.floor.staff:
                self.table.submit(Order(EnrolStaff(name, role)))
        if not self.table.state.floor.shift_open:
            chips = self.table.state.house.chips_cents
            count = dict.fromkeys(chips, min(CHIPS_OF_EACH_KIND, MAX_CENTS // sum(chips)))
            self.table.submit(Order(OpenShift(count, "Simulated"), DEALER, SUPERVISOR))

    def turn(self) -> None:
        self._journal.disk_full = self.clock.monotonic() < self._disk_full_until_s
        self._runtime.turn()
        if self._waiting and self.table.state.phase is Phase.ROLLING:
            self._waiting.popleft()()

    def restart(self, while_stopped: Callable[[], None] = lambda: None) -> None:
        def open_journal() -> FaultyJournal:
            while_stopped()
            return self._open_journal()

        self.table.restart(open_journal)
        if self.bench.camera:
            self.bench.camera.disarm()  # it lives in the controller; the shaker does not
        if self.devices.referee:
            self.devices.referee.forget()
        if self.devices.bets:
            self.devices.bets.forget()
        self._runtime = self._new_runtime()

    def _open_journal(self) -> FaultyJournal:
        self._journal = FaultyJournal(self._folder)
        return self._journal

    def _new_runtime(self) -> Runtime:
        return Runtime(self.table, self.devices, self._photos, self._free_bytes)

    def _free_bytes(self, folder: Path) -> int:
        return 0 if self.clock.monotonic() < self._disk_low_until_s else free_bytes(folder)

    def _offer_faults(self) -> None:
        step = self.clock.step_wall
        faults: list[tuple[str, str, Callable[[], None]]] = [
            ("power-cut", "The controller restarts while the dice are rolling.", self.restart),
            ("disk-low", "The disk is nearly full for a few seconds.", self._run_disk_low),
            ("disk-full", "Journal writes fail for a few seconds.", self._fill_disk),
            ("clock-back", "The clock steps back an hour.", partial(step, -_HOUR_S)),
            ("clock-forward", "The clock steps forward an hour.", partial(step, _HOUR_S)),
            ("double-tap", "The last tap comes again, and again from a stale screen.", self._retap),
            ("second-controller", "Another controller starts on this folder.", self._start_rival),
            ("corrupt", "The journal is really damaged; only a restore mends it.", self._corrupt),
        ]
        for name, help_, action in faults:
            self.bench.add_fault(name, help_, partial(self._waiting.append, action))

    def _run_disk_low(self) -> None:
        self._disk_low_until_s = self.clock.monotonic() + DISK_FAULT_S

    def _fill_disk(self) -> None:
        self._disk_full_until_s = self.clock.monotonic() + DISK_FAULT_S

    def _retap(self) -> None:
        with JournalReader(self._folder) as journal:
            tap = journal.row(self.table.head.seq)
        if tap and not self.table.halt:
            command, seen = command_decoder.decode(tap.command), self.table.state.version - 1
            self.table.submit(Order(command, tap.actor, id=tap.command_id, version=seen))
            with suppress(Stale):
                self.table.submit(Order(command, tap.actor, version=seen))

    def _start_rival(self) -> None:
        with suppress(Refused):
            Journal(self._folder).close()
            raise RuntimeError("A second controller was let in.")

    def _corrupt(self) -> None:
        self._journal.rot()
        self.restart()
