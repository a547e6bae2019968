"""The real drivers, wired to simulated devices that share one dice world."""

import threading
from collections.abc import Callable
from contextlib import ExitStack
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING

from controller.devices.ports import Clock, Shaker
from controller.house import HouseBasics
from hardware.panel import GpioPanel, PanelSettings
from hardware.shaker import SerialShaker, ShakerSettings
from simulators import digits, panel, shaker
from simulators.cable import lay_cable
from simulators.catalogue import COCKED, Catalogue, Mishap
from simulators.clock import ScriptClock
from simulators.shooter import CuedReader, Shooter
from simulators.world import DiceWorld

if TYPE_CHECKING:
    from hardware.bet_camera.driver import BetCameraDriver
    from hardware.board_camera.driver import BoardCameraDriver
    from hardware.camera.driver import CameraDriver
    from hardware.camera.frames import FrameLoop
    from simulators.board.table import SimulatedBoard
    from simulators.felt import SimulatedFelt

STEP_S = 0.05
REAL_TICK_S = 0.02
PANEL = PanelSettings(clock_1_button=5, clock_2_button=6)


class Setup(StrEnum):
    CAMERA = "camera"  # a shaker that only shakes, and a camera that reads
    SHAKER = "shaker"  # a shaker that reports faces
    BOTH = "both"  # that shaker and a camera, which must agree
    DIGITS = "digits"  # hand throws, and a reader that prints two digits
    HAND = "hand"  # hand throws, and a camera
    MANUAL = "manual"  # the dealer keys every roll


_SHAKER_KINDS: dict[Setup, str] = {
    Setup.CAMERA: "shake",
    Setup.SHAKER: "faces",
    Setup.BOTH: "faces",
}


class Bench(ExitStack):
    """Call `step` on a ScriptClock, or `start` on a real one. Any thread may strike a fault."""

    def __init__(self, setup: Setup, clock: Clock, seed: int | None = None) -> None:
        super().__init__()
        self.setup = setup
        self.world = DiceWorld(clock, seed)
        self.faults = Catalogue(_needs)
        self.shaker: Shaker | None = None
        self.camera: CameraDriver | None = None
        self.board_camera: BoardCameraDriver | None = None
        self.board: SimulatedBoard | None = None
        self.bet_camera: BetCameraDriver | None = None
        self.felt: SimulatedFelt | None = None
        self.dome: shaker.SimulatedShaker | None = None
        self._clock, self._seed = clock, seed
        self._cameras: list[FrameLoop] = []
        self._lock = threading.RLock()
        self._shooter = Shooter(self.world, clock)
        self._ticks: list[Callable[[], None]] = [self._shooter.tick]
        if setup in _SHAKER_KINDS:
            self._fit_shaker(_SHAKER_KINDS[setup])
        if setup is Setup.DIGITS:
            self._fit_digits()
        if setup in (Setup.CAMERA, Setup.BOTH, Setup.HAND):
            self._simulate_camera()
        if setup is not Setup.MANUAL:
            self.faults.add(Mishap("cocked", COCKED, "dice", self.world.cock_next))
        self.pins = panel.SimulatedPanel(PANEL, clock)
        self.panel = GpioPanel(PANEL, clock, lambda: self.pins)
        self.callback(self.panel.close)
        self.faults.add_device("panel", panel.FAULTS, self.pins.strike)

    def add_fault(self, name: str, help: str, action: Callable[[], None]) -> None:
        """Offer a fault of the table's own. Its action runs in the thread that strikes it."""
        self.faults.add(Mishap(name, help, "table", action))

    def fit_shaker(self, settings: ShakerSettings) -> None:
        """On this port, which may be a real shaker's."""
        self.shaker = SerialShaker(settings, self._clock)
        self.callback(self.shaker.close)

    def fit_camera(self, camera: "CameraDriver") -> None:
        """A real camera over the dice, or a video."""
        self.camera = camera
        self._connect(camera.frames)

    def fit_board_camera(self, camera: "BoardCameraDriver") -> None:
        self.board_camera = camera
        self._connect(camera.frames)

    def fit_board(self, rig_path: Path | None = None) -> "SimulatedBoard":
        """A backgammon board with two players, and a camera over it."""
        from hardware.board_camera.driver import BoardCameraDriver
        from simulators.board import table

        self.board = table.SimulatedBoard(self._clock, self._seed)
        self.fit_board_camera(BoardCameraDriver(self.board.open, self._clock, rig_path))
        self._ticks.append(self.board.tick)
        self._add_device("board", table.FAULTS, self.board.strike)
        return self.board

    def fit_bet_camera(self, camera: "BetCameraDriver") -> None:
        self.bet_camera = camera
        self._connect(camera.frames)

    def fit_felt(self, house: HouseBasics, look: int = 0) -> "SimulatedFelt":
        """A felt with players and their chips, and a camera that is set up over it."""
        from simulators import felt

        self.felt = felt.SimulatedFelt(self._clock, house, self._seed, look)
        self.felt.set_up()
        self.fit_bet_camera(self.felt.camera)
        self._ticks.append(self.felt.tick)
        self._add_device("felt", felt.FAULTS, self.felt.strike)
        return self.felt

    def strike(self, name: str) -> None:
        self.faults.find(name).action()

    def step(self, seconds: float = STEP_S) -> None:
        """Let time pass, and the devices act. The drivers are then ready to be polled."""
        if not isinstance(self._clock, ScriptClock):
            raise TypeError("Only a ScriptClock can be stepped")
        self._clock.advance(seconds)
        self._tick()
        for camera in self._cameras:
            camera.pump()

    def start(self) -> None:
        """Run the devices in real time until the bench is closed."""
        for camera in self._cameras:
            camera.start()
        stop = threading.Event()
        thread = threading.Thread(target=self._run, args=(stop,), name="bench", daemon=True)
        thread.start()
        self.callback(thread.join)
        self.callback(stop.set)

    def _run(self, stop: threading.Event) -> None:
        while not stop.wait(REAL_TICK_S):
            self._tick()

    def _tick(self) -> None:
        with self._lock:
            for tick in self._ticks:
                tick()

    def _fit_shaker(self, kind: str) -> None:
        cable = self.enter_context(lay_cable(self._clock))
        self.dome = shaker.SimulatedShaker(self.world, self._clock, cable, reads=kind == "faces")
        self.fit_shaker(ShakerSettings(kind, cable.port))
        self._ticks.append(self.dome.tick)
        faults = dict(shaker.FAULTS)
        if self.setup is not Setup.BOTH:
            del faults["disagree"]  # with nothing to check it, a lying shaker is just a roll
        self._add_device("shaker", faults, self.dome.strike)

    def _fit_digits(self) -> None:
        cable = self.enter_context(lay_cable(self._clock))
        reader = digits.SimulatedDigits(self.world, cable)
        settings = ShakerSettings("digits", cable.port)
        self.shaker = CuedReader(settings, self._clock, self._shooter)
        self.callback(self.shaker.close)
        self._ticks.append(reader.tick)
        self._add_device("shaker", digits.FAULTS, reader.strike)

    def _simulate_camera(self) -> None:
        # Here, so that a table with no camera does not wait for OpenCV.
        from simulators import camera

        live = not isinstance(self._clock, ScriptClock)
        lens = camera.SimulatedCamera(self.world, self._clock, live)
        shooter = self._shooter if self.setup is Setup.HAND else None
        self.fit_camera(camera.OverheadCamera(lens, self._clock, shooter))
        self._add_device("camera", camera.FAULTS, lens.strike)

    def _connect(self, camera: "FrameLoop") -> None:
        self._cameras.append(camera)
        self.callback(camera.close)

    def _add_device(
        self, device: str, faults: dict[str, str], strike: Callable[[str], None]
    ) -> None:
        def strike_between_ticks(name: str) -> None:
            with self._lock:
                strike(name)

        self.faults.add_device(device, faults, strike_between_ticks)


def _needs() -> dict[str, str]:
    """What each fault needs, for refusing one that this set-up lacks."""
    from simulators import camera, felt
    from simulators.board import table

    return {
        **dict.fromkeys(felt.FAULTS, "a bet camera (--bets)"),
        **dict.fromkeys(table.FAULTS, "a camera over the board (--referee)"),
        **dict.fromkeys(shaker.FAULTS, "a motorised shaker"),
        **dict.fromkeys(camera.FAULTS, "a camera"),
        "disagree": "a shaker and a camera that both read",
        "cocked": "a shaker or a camera",
    }
