"""Hangs the real camera driver over the simulated dice. Importing this loads OpenCV."""

from controller.devices.ports import Clock
from hardware.camera.driver import CameraDriver
from simulators.camera import SimulatedCamera
from simulators.shooter import Shooter


class OverheadCamera(CameraDriver):
    """Where the dice are thrown by hand, the shooter sees it being armed."""

    def __init__(self, lens: SimulatedCamera, clock: Clock, shooter: Shooter | None) -> None:
        super().__init__(lens.open, clock)
        self._shooter = shooter

    def arm(self, roll_id: str) -> None:
        super().arm(roll_id)
        if self._shooter:
            self._shooter.cue()
