"""Two dice in a tray: the one world that the simulated shaker throws and the camera watches."""

import math
import random
import threading
from dataclasses import dataclass
from typing import TYPE_CHECKING

from controller.devices.ports import Clock
from controller.dice import Roll, check_roll

if TYPE_CHECKING:
    from vision.reading import Frame

THROW_S = 1.0


@dataclass(frozen=True, eq=False)
class Toss:
    """One throw. Its seed fixes where the dice fly and land, so only a camera pays for that."""

    number: int
    faces: Roll
    seed: int
    thrown_s: float = -math.inf
    cocked: bool = False
    photo: "Frame | None" = None

    def progress(self, now_s: float) -> float:
        """0 as the dice leave the hand, 1 once they lie still."""
        # Rounded, so that ten steps of 0.1 s make a whole second.
        return min(1.0, round((now_s - self.thrown_s) / THROW_S, 6))


class DiceWorld:
    """Safe to use from any thread. Each choice holds for one throw."""

    def __init__(self, clock: Clock, seed: int | None = None) -> None:
        self._clock = clock
        self._random = random.Random(seed)
        self._lock = threading.Lock()
        self._chosen: Roll | None = None
        self._photo: Frame | None = None
        self._cock = False
        self._latest = Toss(0, self._fair_faces(), self._random.getrandbits(32))

    def choose(self, faces: Roll) -> None:
        """The next throw lands on these faces, the first on the left."""
        check_roll(faces)
        with self._lock:
            self._chosen, self._photo = faces, None

    def choose_photo(self, frame: "Frame") -> None:
        """The camera sees the next throw come to rest as this picture."""
        with self._lock:
            self._chosen, self._photo = None, frame

    def cock_next(self) -> None:
        """The next throw leaves a die tilted. A chosen result waits for the throw after it."""
        with self._lock:
            self._cock = True

    def throw(self) -> None:
        with self._lock:
            number, now_s = self._latest.number + 1, self._clock.monotonic()
            fair, seed = self._fair_faces(), self._random.getrandbits(32)
            if self._cock:
                self._latest = Toss(number, fair, seed, now_s, cocked=True)
                self._cock = False
            else:
                self._latest = Toss(number, self._chosen or fair, seed, now_s, photo=self._photo)
                self._chosen = self._photo = None

    @property
    def chosen(self) -> Roll | None:
        return self._chosen

    @property
    def latest(self) -> Toss:
        return self._latest

    @property
    def resting(self) -> bool:
        return self._latest.progress(self._clock.monotonic()) == 1

    @property
    def faces(self) -> Roll:
        """What the latest throw shows, or will show once it rests."""
        return self._latest.faces

    @property
    def cocked(self) -> bool:
        return self._latest.cocked

    def _fair_faces(self) -> Roll:
        return self._random.randint(1, 6), self._random.randint(1, 6)
