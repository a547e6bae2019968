"""The bet camera as the table sees it: the felt is read in the capture thread, and polled."""

import logging
import math
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

import cv2

from controller.devices.bet_camera import FeltPicture, FeltScene, SeatWager
from controller.devices.faults import Fault
from controller.devices.ports import Clock
from controller.refusal import Refused
from hardware.bet_camera.moves import ClosedFelt
from hardware.camera.files import load_set_up, save_rig
from hardware.camera.frames import JPEG_QUALITY, FrameLoop
from hardware.camera.opening import opener
from hardware.camera.settings import BetCameraSettings
from hardware.camera.sources import OpenSource
from vision.chips import room, setting_up
from vision.chips.bets import BetReader, SpotReading
from vision.chips.counting import ChipDoubt
from vision.chips.layout import Point, Spot
from vision.chips.mount import BetMount
from vision.chips.rig import BetRig, decode_bet_rig
from vision.chips.setting_up import SetUpError
from vision.reading import Frame

STILL_LOOK_S = 1.5  # decoding a picture is most of what a still felt costs
BUSY_LOOK_S = 0.2
UNWATCHED_LOOK_S = 2.0  # enough for the set-up screen's picture
LOOKS_TO_BELIEVE = 2
LOOKS_TO_DOUBT = 5  # so that a passing hand is no news
KNOCKED_S = 5.0
STALE_S = 10.0
SAVE_EVERY_S = 600.0  # what confirmed bets have taught
_CHIPS_IN_SIGHT = ChipDoubt.COUNT, ChipDoubt.TALL, ChipDoubt.COLOUR, ChipDoubt.OFF_SPOT

log = logging.getLogger(__name__)


class BetCameraDriver:
    """`frames` keeps the camera open: start, pump and close that."""

    def __init__(
        self,
        open_source: OpenSource,
        clock: Clock,
        rig_path: Path | None = None,
        mount: BetMount | None = None,
    ) -> None:
        """Refuses a damaged rig file."""
        self.watching = False
        self.frames = FrameLoop(open_source, clock, self)
        self._clock, self._rig_path, self._mount = clock, rig_path, mount or BetMount()
        rig = load_set_up(rig_path, decode_bet_rig, "bet camera's")
        self._reader = BetReader(rig) if rig else None
        self._reading = threading.Lock()
        self._scene: FeltScene | None = None
        self._looks: dict[SeatWager, tuple[int | str, int]] = {}  # the last reading, and its run
        self._frames_read = 0  # since there was last no scene
        self._confirmed: tuple[Mapping[SeatWager, int], Frame] | None = None
        self._closed: ClosedFelt | None = None
        # The last frame, unless the felt was not in its place there: it may then hold faces.
        self._in_view: tuple[BetRig, Frame] | None = None
        self._afresh = False
        self._lost_since_s, self._saved_s = math.inf, clock.monotonic()

    @property
    def rig(self) -> BetRig | None:
        return self._reader.rig if self._reader else None

    @property
    def trouble(self) -> Fault | None:
        return self.frames.trouble and Fault.BET_CAMERA_LOST

    @property
    def scene(self) -> FeltScene | None:
        scene = self._scene
        if scene is None or not self.watching or self._frames_read < LOOKS_TO_BELIEVE:
            return None
        return scene if self._clock.monotonic() - scene.at_s < STALE_S else None

    @property
    def frame_interval_s(self) -> float:
        if not self.watching or not self._reader:
            return UNWATCHED_LOOK_S
        scene = self._scene
        busy = not scene or scene.changing or self._afresh or self._confirmed is not None
        return BUSY_LOOK_S if busy else STILL_LOOK_S

    def knows(self, spots: set[SeatWager], chips_cents: tuple[int, ...]) -> bool:
        rig = self.rig
        if rig is None or self._clock.monotonic() - self._lost_since_s > KNOCKED_S:
            return False
        taught = {chip.cents for chip in rig.chips}
        return taught >= set(chips_cents) and {(it.seat, it.wager) for it in rig.spots} >= spots

    def photograph(self) -> FeltPicture | None:
        if (in_view := self._in_view) is None:
            return None
        picture, seats = room.photograph(*in_view)
        # At full size, or a person could not count the chips in it.
        jpeg = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY])[1]
        return FeltPicture(jpeg.tobytes(), {at: tuple(box.tolist()) for at, box in seats.items()})

    def confirm(self, stakes: Mapping[SeatWager, int]) -> None:
        if (frame := self.frames.latest) is not None:
            self._confirmed = stakes, frame

    def look_afresh(self) -> None:
        self._afresh = True

    def on_frame(self, frame: Frame, at_s: float) -> None:
        with self._reading:
            if not self.watching or self._reader is None:
                self._scene = None
                return
            confirmed, self._confirmed = self._confirmed, None
            if confirmed:
                stakes, at_close = confirmed
                self._learn(self._reader, stakes, at_s)
                self._closed = ClosedFelt(self._reader.rig, at_close)
            afresh, self._afresh = self._afresh, False
            readings = self._reader.read(frame, afresh)
            lost = all(each.doubt is ChipDoubt.LOST for each in readings.values())
            self._in_view = None if lost else (self._reader.rig, frame)
            self._lost_since_s = min(self._lost_since_s, at_s) if lost else math.inf
            self._frames_read = self._frames_read + 1 if self._scene else 1
            scene = self._believed(readings, at_s)
            if self._closed and not lost:
                unsure = (spot for spot, it in readings.items() if it.doubt in _CHIPS_IN_SIGHT)
                moved = self._closed.moved(self._reader.rig, frame, at_s, unsure)
                scene = scene._replace(moved=moved)
            self._scene = scene

    def on_lost(self, fault: Fault) -> None:
        self._scene = None

    # Setting up. These are slow, so not for the writer loop, and each is on disk when it returns.

    def picture(self) -> bytes | None:
        return self.frames.picture()

    def find_marks(self, wagers: Sequence[str]) -> None:
        """On a bare printed felt, which has a spot for each of `wagers`."""
        with self._setting_up() as frame:
            self._start_from(setting_up.by_marks(frame, wagers), frame)

    def mark_spots(self, touches: Mapping[SeatWager, Point]) -> None:
        """On a bare felt, from each spot's middle as fractions of the picture."""
        with self._setting_up() as frame:
            spots = {Spot(*spot): place for spot, place in touches.items()}
            self._start_from(setting_up.by_touch(frame, spots, self._mount), frame)

    def teach(self, spot: SeatWager, cents: int) -> None:
        """From a stack of that one value on this spot."""
        with self._setting_up() as frame:
            if self._reader is None or spot not in self._reader.rig.places:
                raise Refused("Find the spots first.")
            self._reader.teach(frame, {Spot(*spot): cents})

    def places(self) -> dict[SeatWager, Point]:
        """Each spot's middle, as fractions of the picture."""
        if not (rig := self.rig):
            return {}
        pixels = rig.viewpoint.project([(*it.place, 0) for it in rig.spots]) / rig.viewpoint.size
        return dict(zip(rig.places, map(tuple, pixels.tolist()), strict=True))

    def taught_cents(self) -> list[int]:
        return [chip.cents for chip in self.rig.chips] if self.rig else []

    def advice(self) -> list[str]:
        """What is wrong with the camera's place."""
        return setting_up.faults(self.rig) if self.rig else []

    @contextmanager
    def _setting_up(self) -> Iterator[Frame]:
        frame = self.frames.latest
        if frame is None:
            raise Refused(f"No picture from the bet camera. {self.frames.cause}".strip())
        with self._reading:
            try:
                yield frame
            except SetUpError as error:
                raise Refused(str(error)) from None
            self._scene, self._closed, self._lost_since_s = None, None, math.inf
            self._save()

    def _start_from(self, rig: BetRig, frame: Frame) -> None:
        reader = BetReader(rig)
        reader.check_bare(frame)
        self._reader = reader

    def _save(self) -> None:
        if self._rig_path and self.rig:
            save_rig(self.rig, self._rig_path)

    def _learn(self, reader: BetReader, stakes: Mapping[SeatWager, int], at_s: float) -> None:
        reader.confirm({Spot(*spot): cents for spot, cents in stakes.items()})
        if at_s - self._saved_s > SAVE_EVERY_S:
            self._saved_s = at_s
            try:
                self._save()
            except Refused as refusal:
                log.warning("%s", refusal)

    def _believed(self, readings: Mapping[Spot, SpotReading], at_s: float) -> FeltScene:
        """A spot keeps its last value until frames running agree on another."""
        before = self._scene.spots if self._scene else {}
        spots: dict[SeatWager, int | str] = {}
        changing = set()
        for (seat, wager), reading in readings.items():
            spot, seen = (seat, wager), str(reading.doubt) if reading.doubt else sum(reading.chips)
            last, run = self._looks[spot] if spot in before else (seen, 0)
            run = run + 1 if _alike(seen, last) else 1
            self._looks[spot], was = (seen, run), before.get(spot, str(ChipDoubt.COUNT))
            if spot in before and _alike(seen, was):
                spots[spot] = was
            elif run >= (LOOKS_TO_DOUBT if reading.doubt else LOOKS_TO_BELIEVE):
                spots[spot] = seen
            else:
                spots[spot] = was
                changing.add(spot)
        return FeltScene(at_s, spots, frozenset(changing))


def _alike(first: int | str, second: int | str) -> bool:
    """One doubt is as good as another."""
    return first == second or (isinstance(first, str) and isinstance(second, str))


def build_bet_camera(settings: BetCameraSettings, clock: Clock, folder: Path) -> BetCameraDriver:
    """Not yet started. Relative paths are taken from `folder`."""
    mount = BetMount(settings.height_mm, settings.reach_mm, settings.view_degrees)
    return BetCameraDriver(opener(settings, clock, folder), clock, folder / settings.rig, mount)
