"""Calibrates a running camera from practice throws, which never reach the table."""

from pathlib import Path

from controller.refusal import Refused
from hardware.camera.driver import DICE, CameraDriver
from hardware.camera.files import save_rig
from hardware.camera.frames import to_jpeg
from vision.dice.calibration import Calibration, RigProgress
from vision.dice.reader import DiceReader
from vision.dice.rig import Rig, Tray, fingerprint
from vision.dice.throws import ThrowWatcher
from vision.reading import Frame

MAX_PRACTICE_S = 900.0  # one that is left open ends by itself


class _Practice:
    """Runs in the capture thread."""

    def __init__(self, camera: CameraDriver, tray: Tray, dice: int) -> None:
        self.calibration = Calibration(tray)
        self._camera = camera
        self._watcher = ThrowWatcher(DiceReader().read, dice)
        self._watcher.arm()
        self._ends_s: float | None = None

    def __call__(self, frame: Frame, at_s: float) -> None:
        self._ends_s = self._ends_s or at_s + MAX_PRACTICE_S
        if at_s > self._ends_s:
            self._camera.on_idle_frame = None
        elif throw := self._watcher.see(self.calibration.tray.crop(frame), at_s):
            self.calibration.add(throw.frame, throw.reading)
            self._watcher.arm()


class Calibrator:
    def __init__(self, camera: CameraDriver, rig_path: Path, dice: int = DICE) -> None:
        self._camera, self._rig_path, self._dice = camera, rig_path, dice

    @property
    def tray(self) -> Tray:
        """The tray being tried, or else the one in use."""
        marked = self._calibration or self._camera.rig
        return marked.tray if marked else Tray()

    @property
    def progress(self) -> RigProgress | None:
        """None unless practice throws are being watched for."""
        calibration = self._calibration
        return calibration.progress if calibration else None

    def picture(self) -> bytes | None:
        """The camera's whole view, to mark the tray on."""
        frame = self._camera.frame()
        return None if frame is None else to_jpeg(frame)

    def start(self, tray: Tray) -> None:
        self._camera.on_idle_frame = _Practice(self._camera, tray, self._dice)

    def cancel(self) -> None:
        self._camera.on_idle_frame = None

    def save(self) -> str:
        """The new rig is on disk, and in use, when this returns its fingerprint."""
        calibration = self._calibration
        if calibration is None:
            raise Refused("Mark the tray and throw the dice first.")
        rig = finish(calibration, self._rig_path)
        self._camera.rig, self._camera.learnt = rig, None
        self.cancel()
        return fingerprint(rig)

    @property
    def _calibration(self) -> Calibration | None:
        practice = self._camera.on_idle_frame
        return practice.calibration if isinstance(practice, _Practice) else None


def finish(calibration: Calibration, rig_path: Path) -> Rig:
    try:
        rig = calibration.rig()
    except ValueError as error:
        raise Refused(str(error)) from error
    save_rig(rig, rig_path)
    return rig
