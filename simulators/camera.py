"""A camera over the simulated dice: rendered pixels, a queue of old frames, and faults to order."""

import math
import time
from collections import deque
from dataclasses import dataclass
from functools import cache, lru_cache

import cv2
import numpy as np

from controller.devices.ports import Clock
from controller.refusal import Refused
from hardware.camera.driver import CameraDriver
from hardware.camera.sources import CameraLost, FrameSource
from simulators.render import CASINO, Hand, Stage
from simulators.shooter import Shooter
from simulators.tumble import poses
from simulators.world import THROW_S, DiceWorld, Toss
from vision.dice.recent import QUEUED_FRAMES
from vision.reading import Frame

FPS = 20
SIZE = (640, 480)
HAND_S = 7.0  # longer than the driver will wait
UNPLUGGED_S = 3.0
STALLED_READ_S = 10.0  # as long as OpenCV blocks before it gives up
STALE_AT = 0.6  # of the throw: once motion has been seen, when old frames could do most harm

FAULTS = {
    "hand": "A hand comes down over the dice as they land, and stays too long.",
    "stale-frames": "Four queued frames of the previous roll arrive in the middle of the throw.",
    "camera-hang": "The camera stops answering as the dice are thrown, until it is reopened.",
    "camera-unplug": "The camera's cable is out for three seconds as the dice are thrown.",
}


@dataclass(frozen=True)
class _Exposure:
    """What a frame shows. It is drawn only if the driver asks for the pixels."""

    throw: Toss
    progress: float
    hand_reach: float = 0.0  # 1 when the hand is right over the dice


class SimulatedCamera:
    """Give `open` to the real driver.

    `live` is for a driver with threads, on a real clock: a hang really blocks, and each throw is
    drawn in flight. Otherwise every flight is one stock film, and only the rest is drawn afresh.
    """

    def __init__(self, world: DiceWorld, clock: Clock, live: bool = False) -> None:
        self._world, self._clock, self._live = world, clock, live
        self._strikes: dict[str, int] = {}  # the number of the throw that each fault strikes
        self._unplugged_until_s = -math.inf

    def strike(self, name: str) -> None:
        """The fault strikes the next throw, and then heals."""
        if name not in FAULTS:
            raise Refused(f"The camera has no fault called {name!r}: try {', '.join(FAULTS)}.")
        self._strikes[name] = self._world.latest.number + 1

    def open(self) -> FrameSource:
        if self._clock.monotonic() < self._unplugged_until_s:
            raise CameraLost("The simulated camera is unplugged.")
        return _Connection(self, self._world, self._clock, self._live)

    def is_struck(self, name: str, throw: Toss) -> bool:
        return self._strikes.get(name) == throw.number

    def spend(self, name: str, throw: Toss) -> bool:
        """True once for each strike."""
        return self.is_struck(name, throw) and bool(self._strikes.pop(name))

    def unplug(self) -> None:
        self._unplugged_until_s = self._clock.monotonic() + UNPLUGGED_S


class _Connection:
    def __init__(self, camera: SimulatedCamera, world: DiceWorld, clock: Clock, live: bool) -> None:
        self._camera, self._world, self._clock, self._live = camera, world, clock, live
        self._throw = self._throw_before = world.latest
        self._queue: deque[_Exposure] = deque()
        self._ticks = self._ticks_now() - 1
        self._hung = False
        self._grabbed: _Exposure | None = None
        self._drawn: tuple[_Exposure, Frame] | None = None

    def grab(self) -> bool:
        if (latest := self._world.latest) is not self._throw:
            self._throw_before, self._throw = self._throw, latest
        self._suffer_faults()
        if self._hung:
            return False
        self._expose()
        self._grabbed = self._queue.popleft() if self._queue else None
        return self._grabbed is not None

    def retrieve(self) -> Frame | None:
        shown = self._grabbed
        if shown is None:
            return None
        if shown.progress == 1 and shown.throw.photo is not None and not shown.hand_reach:
            return shown.throw.photo
        if self._drawn is None or self._drawn[0] != shown:
            self._drawn = shown, _draw(shown) if self._live else _draw_quickly(shown)
        frame = cv2.add(self._drawn[1], _grain(self._ticks % 5))
        # A picture of another size is another view, which is what a photograph is.
        is_before_twin = shown.throw.photo is not None and shown.throw.photo.shape == frame.shape
        return frame[:, :-8] if is_before_twin else frame

    def close(self) -> None:
        self._queue.clear()

    def _ticks_now(self) -> int:
        return math.floor(round(self._clock.monotonic() * FPS, 6))

    def _suffer_faults(self) -> None:
        camera, throw = self._camera, self._throw
        if camera.spend("camera-unplug", throw):
            camera.unplug()
            raise CameraLost("The simulated camera was unplugged.")
        self._hung = self._hung or camera.spend("camera-hang", throw)
        if self._hung and self._live:
            until_s = self._clock.monotonic() + STALLED_READ_S
            while self._clock.monotonic() < until_s:
                time.sleep(0.02)
            raise CameraLost("The simulated camera timed out.")
        is_late = throw.progress(self._clock.monotonic()) >= STALE_AT
        if is_late and camera.spend("stale-frames", throw):
            self._queue = deque([_Exposure(self._throw_before, 1)] * QUEUED_FRAMES)

    def _expose(self) -> None:
        """As in a real camera, a full queue keeps its old frames and the new ones are lost."""
        first, self._ticks = self._ticks + 1, self._ticks_now()
        for tick in range(first, self._ticks + 1)[: QUEUED_FRAMES - len(self._queue)]:
            at_s = tick / FPS
            throw = self._throw if at_s >= self._throw.thrown_s else self._throw_before
            reach = _hand_reach(at_s - throw.thrown_s) * self._camera.is_struck("hand", throw)
            self._queue.append(_Exposure(throw, max(0, throw.progress(at_s)), reach))


def _hand_reach(since_throw_s: float) -> float:
    """In as the dice land, and out again after `HAND_S`."""
    arriving, leaving = since_throw_s - 0.6 * THROW_S, THROW_S + HAND_S - since_throw_s
    return max(0.0, min(1.0, arriving / 0.3, leaving / 0.3))


def _draw(shown: _Exposure) -> Frame:
    stage = _stage()
    dice = poses(shown.throw, shown.progress, stage.reach)
    hand = None
    if shown.hand_reach:
        over = poses(shown.throw, 1, stage.reach)[0]
        hand = Hand(over.x, over.y + 3 + 10 * (1 - shown.hand_reach), turn=-math.pi / 2)
    return stage.draw(dice, hand=hand, seed=shown.throw.seed)


def _draw_quickly(shown: _Exposure) -> Frame:
    in_flight = shown.progress < 1 and not shown.hand_reach
    return _stock_flight(int(shown.progress * FPS * THROW_S)) if in_flight else _draw(shown)


@lru_cache(maxsize=int(FPS * THROW_S))
def _stock_flight(tick: int) -> Frame:
    """Only the first half of a throw, so that the places where dice land are seen empty."""
    return _draw(_Exposure(Toss(0, (1, 6), seed=0), 0.5 * tick / (FPS * THROW_S)))


@cache
def _stage() -> Stage:
    return Stage(CASINO, SIZE)


@cache
def _grain(seed: int) -> Frame:
    """A little more sensor noise, so that no two frames in a row are the same."""
    return np.random.default_rng(seed).integers(0, 4, (SIZE[1], SIZE[0], 3), np.uint8)


class OverheadCamera(CameraDriver):
    """Where the dice are thrown by hand, the shooter sees it being armed."""

    def __init__(self, lens: SimulatedCamera, clock: Clock, shooter: Shooter | None) -> None:
        super().__init__(lens.open, clock)
        self._shooter = shooter

    def arm(self, roll_id: str) -> None:
        super().arm(roll_id)
        if self._shooter:
            self._shooter.cue()
