"""Watches frames for a throw: armed, then motion, then rest, then several readings that agree."""

import math
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from vision.dice.recent import QUEUED_FRAMES, TrayHistory
from vision.motion import Shot
from vision.reading import Cause, DiceReading, Frame

REST_FRAMES = QUEUED_FRAMES + 2  # more than a queue of old frames could supply
AGREEING_READINGS = 3
REST_DRIFT = 0.12  # in die edges, over those frames
PICTURE_DRIFT_PX = 1.0  # or, if it is more, so far in each frame: a shaker rocks the camera's arm
REST_LIKENESS = 0.75
EAGER_READINGS = 9  # after these, a scene that stays refused is read every RETRY_S
RETRY_S = 0.5
RESTLESS_FRAMES = 12  # something else may never stop moving, so look at the dice this often
REFUSAL_WAIT_S = 1.5  # a teetering die may yet fall, and a lens may yet focus
HAND_WAIT_S = 4.0
GLANCE_S = 0.5

ReadDice = Callable[[Frame, int], DiceReading]


@dataclass(frozen=True)
class Landing:
    """Dice that came to rest: their reading or its refusal, and the frame that shows them."""

    reading: DiceReading
    frame: Frame
    at_s: float


@dataclass
class _StillRun:
    """A run of frames in which nothing stirred."""

    since_s: float
    frames: int = 1
    readings: int = 0
    read_s: float = -math.inf
    agreed: list[DiceReading] = field(default_factory=list)
    judged: bool = False


class ThrowWatcher:
    """Pure: frames and their times go in, and at most one throw comes out for each `arm`."""

    def __init__(
        self,
        read: ReadDice,
        dice: int,
        queued_frames: int = QUEUED_FRAMES,
        hand_wait_s: float = HAND_WAIT_S,
    ) -> None:
        self._read, self._dice = read, dice
        self._queued_frames, self._hand_wait_s = queued_frames, hand_wait_s
        self._history = TrayHistory(lambda frame: read(frame, dice))
        self._recent: deque[Shot] = deque(maxlen=REST_FRAMES)
        self._armed = False
        self._frames = 0
        self._glanced_s = -math.inf
        self._still: _StillRun | None = None  # None until something has moved
        self._unread_frames = 0
        self.last_reading: DiceReading | None = None

    def arm(self) -> None:
        self._armed, self._frames, self._unread_frames = True, 0, 0
        self._still = self.last_reading = None

    def disarm(self) -> None:
        self._armed = False

    def see(self, frame: Frame, at_s: float, *, shaking: bool = False) -> Landing | None:
        """Give every frame while armed, and one every `GLANCE_S` or so between rolls."""
        if not self._armed:
            self._glance(frame, at_s)
            return None
        shot, stirred = self._take(frame)
        self._frames += 1
        if self._frames <= self._queued_frames + 1:
            # These may have been exposed before arming, so they show only how things stood.
            if self._frames in (1, self._queued_frames + 1):
                self._history.start_from(shot)
            return None
        self._history.follow(shot)
        if stirred:
            self._still = _StillRun(at_s)
        elif self._still:
            self._still.frames += 1
        reading = self._judge(self._still, at_s) if self._still and not shaking else None
        if reading is None:
            return None
        self._armed = False
        if not reading.refusal:
            self._history.forget()
        self._history.start_from(shot)
        return Landing(reading, frame, at_s)

    def _glance(self, frame: Frame, at_s: float) -> None:
        if at_s - self._glanced_s >= GLANCE_S:
            self._glanced_s = at_s
            shot, stirred = self._take(frame)
            if not stirred:
                self._history.start_from(shot)

    def _take(self, frame: Frame) -> tuple[Shot, bool]:
        """The frame as a shot, and whether anything has stirred since the one before."""
        if self._recent and frame.shape != self._recent[-1].frame.shape:
            self._recent.clear()  # another view altogether: nothing in the old one compares
            self._history.forget()
        shot = Shot(frame)
        stirred = not self._recent or shot.thumb.differs_from(self._recent[-1].thumb)
        self._recent.append(shot)
        return shot, stirred

    def _judge(self, still: _StillRun, at_s: float) -> DiceReading | None:
        self._unread_frames += 1
        if still.judged or not self._is_time_to_read(still, at_s):
            return None
        self._unread_frames, still.read_s = 0, at_s
        still.readings += 1
        reading = self.last_reading = self._read(self._recent[-1].frame, self._dice)
        if reading.refusal:
            still.agreed.clear()
            return reading if self._lasts(reading.refusal.cause, still, at_s) else None
        if still.agreed and sorted(still.agreed[-1].faces or ()) != sorted(reading.faces or ()):
            return self._on_disagreement(still, reading)
        still.agreed.append(reading)
        if still.frames < REST_FRAMES - AGREEING_READINGS + 1 and self._at_rest(reading):
            still.agreed += self._earlier_readings(reading)
        if len(still.agreed) < AGREEING_READINGS or not self._at_rest(reading):
            return None
        still.judged = True
        return reading if self._history.were_thrown(reading.dice, self._recent[-1]) else None

    def _is_time_to_read(self, still: _StillRun, at_s: float) -> bool:
        if still.frames <= REST_FRAMES - AGREEING_READINGS:
            return self._unread_frames >= RESTLESS_FRAMES
        eager = still.readings < EAGER_READINGS or bool(still.agreed)
        return eager or at_s - still.read_s >= RETRY_S

    def _earlier_readings(self, reading: DiceReading) -> list[DiceReading]:
        """Readings of the frames just past that agree, for dice at rest in a restless picture."""
        earlier = list(self._recent)[-AGREEING_READINGS:-1]
        opinions = (self._read(shot.frame, self._dice) for shot in earlier)
        return [opinion for opinion in opinions if opinion.faces == reading.faces]

    def _at_rest(self, reading: DiceReading) -> bool:
        *earlier, now = self._recent
        return len(self._recent) == REST_FRAMES and all(
            now.likeness(die, shot, REST_DRIFT, age * PICTURE_DRIFT_PX + 1) > REST_LIKENESS
            for age, shot in enumerate(reversed(earlier), 1)
            for die in reading.dice
        )

    def _on_disagreement(self, still: _StillRun, reading: DiceReading) -> DiceReading | None:
        """Two readings of dice that lie still cannot both be right, so neither is trusted."""
        still.agreed.clear()
        if self._at_rest(reading) and self._history.were_thrown(reading.dice, self._recent[-1]):
            return DiceReading.refused(
                Cause.UNSURE, "The dice read differently from frame to frame."
            )
        return None

    def _lasts(self, cause: Cause, still: _StillRun, at_s: float) -> bool:
        """Whether this refusal is the end of a throw, rather than something to wait out."""
        wait_s = self._hand_wait_s if cause is Cause.HAND else REFUSAL_WAIT_S
        if at_s - still.since_s < wait_s:
            return False
        still.judged = True
        now = self._recent[-1]
        if self._history.is_unchanged(now):
            return False
        # An empty tray means only that the shooter is holding the dice.
        nearly = (count for count in (self._dice - 1, self._dice + 1) if count)
        return cause is not Cause.COUNT or any(self._read(now.frame, n).faces for n in nearly)


def throws_in(
    frames: Iterable[tuple[Frame, float]], read: ReadDice, dice: int
) -> Iterator[Landing]:
    """Every throw in a recording, which has no queue of old frames and nobody to wait for."""
    watcher = ThrowWatcher(read, dice, queued_frames=0, hand_wait_s=math.inf)
    watcher.arm()
    for frame, at_s in frames:
        if throw := watcher.see(frame, at_s):
            yield throw
            watcher.arm()
