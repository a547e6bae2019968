"""The board's camera as the table sees it: scenes are read in the capture thread, and polled."""

import threading
from collections import deque
from pathlib import Path

from msgspec import Struct, json

from controller.devices.faults import Fault
from controller.devices.ports import Clock
from controller.devices.scenes import BoardScene, Corners, FourCorners, Survey
from controller.refusal import Refused
from hardware.board_camera.survey import survey
from hardware.board_camera.watcher import GLANCE_S, Readers, SceneWatcher
from hardware.camera.files import load_set_up, save_rig
from hardware.camera.frames import FrameLoop
from hardware.camera.opening import opener
from hardware.camera.settings import BoardCameraSettings
from hardware.camera.sources import OpenSource
from vision.board.geometry import is_field
from vision.reading import Frame

MAX_WAITING_SCENES = 32
IDLE_GLANCE_S = 0.3  # enough for the set-up screen's picture


class BoardRig(Struct, frozen=True):
    corners: FourCorners

    def __post_init__(self) -> None:
        if not is_field(self.corners):
            raise ValueError("the corners do not go round a board")


def load_board_rig(path: Path | None) -> BoardRig | None:
    return load_set_up(path, json.Decoder(BoardRig).decode, "board")


class BoardCameraDriver:
    """`frames` keeps the camera open: start, pump and close that."""

    def __init__(
        self,
        open_source: OpenSource,
        clock: Clock,
        rig_path: Path | None = None,
        settings: BoardCameraSettings | None = None,
    ) -> None:
        """Refuses a damaged rig file."""
        self._rig_path, self._rig = rig_path, load_board_rig(rig_path)
        settings = settings or BoardCameraSettings()
        self.silent, self._die_on_checker = settings.silent, settings.die_on_checker
        self._readers, self._reading = Readers(), threading.Lock()
        self._watcher: SceneWatcher | None = None
        self._scenes: deque[BoardScene] = deque(maxlen=MAX_WAITING_SCENES)
        self.frames = FrameLoop(open_source, clock, self)

    @property
    def watching(self) -> bool:
        return self._watcher is not None

    @watching.setter
    def watching(self, wanted: bool) -> None:
        if wanted != self.watching:
            self._watcher = self._new_watcher() if wanted else None

    @property
    def frame_interval_s(self) -> float:
        return GLANCE_S if self.watching else IDLE_GLANCE_S

    @property
    def trouble(self) -> Fault | None:
        return self.frames.trouble and Fault.BOARD_CAMERA_LOST

    @property
    def sees_board(self) -> bool:
        watcher = self._watcher
        return watcher is not None and watcher.sees_board

    def poll(self) -> list[BoardScene]:
        return [self._scenes.popleft() for _ in range(len(self._scenes))]

    def look_again(self) -> None:
        if watcher := self._watcher:
            watcher.look_again()

    def picture(self) -> bytes | None:
        return self.frames.picture()

    @property
    def corners(self) -> Corners | None:
        return self._rig.corners if self._rig else None

    def survey(self, corners: Corners | None) -> Survey:
        """Slow, so not for the writer loop."""
        frame = self.frames.latest
        if frame is None:
            raise Refused(f"No picture from the board's camera. {self.frames.cause}".strip())
        with self._reading:
            return survey(self._readers, frame, corners)

    def keep(self, corners: Corners) -> None:
        """The corners are on disk, and in use, when this returns."""
        rig = BoardRig(corners)
        if self._rig_path:
            save_rig(rig, self._rig_path)
        self._rig = rig
        self._watcher = self._watcher and self._new_watcher()

    def on_frame(self, frame: Frame, at_s: float) -> None:
        if watcher := self._watcher:
            with self._reading:
                scene = watcher.see(frame, at_s)
            if scene:
                self._scenes.append(scene)

    def on_lost(self, fault: Fault) -> None:
        if watcher := self._watcher:
            watcher.interrupt()

    def _new_watcher(self) -> SceneWatcher:
        return SceneWatcher(
            self._readers, self.corners, photographs=True, die_on_checker=self._die_on_checker
        )


def build_board_camera(
    settings: BoardCameraSettings, clock: Clock, folder: Path
) -> BoardCameraDriver:
    """Not yet started. Relative paths are taken from `folder`."""
    return BoardCameraDriver(
        opener(settings, clock, folder), clock, folder / settings.rig, settings
    )
