"""The picture at any time of a recording, as a JPEG, since browsers cannot play every video."""

import math
import threading
from bisect import bisect_right
from collections.abc import Callable, Generator, Iterable, Sequence
from itertools import accumulate
from pathlib import Path

from controller.devices.scenes import BoardScene
from hardware.board_camera.video import lengths_s
from hardware.camera.frames import to_jpeg
from hardware.camera.video import Video
from vision.reading import Frame

NEAR_S = 3.0  # decoding this far on is about as quick as a seek
SLACK_S = 0.005
# A seek in a camcorder's file may land after the time that was asked for.
_LEADS_S = (0.0, 2.0, 20.0, math.inf)

_Timed = tuple[Callable[[], Frame], float]


class VideoStills:
    """The files are one recording, whose last scene is at `end_s`."""

    def __init__(self, paths: Sequence[str | Path], end_s: float) -> None:
        self._paths = paths
        *self._starts_s, stated_s = accumulate(lengths_s(paths), initial=0.0)
        self.length_s = max(stated_s, end_s)
        # Recordings that were joined into one file repeat their stamps, so a seek would mislead.
        self._leads_s = _LEADS_S if end_s < stated_s + NEAR_S else _LEADS_S[-1:]
        self._lock = threading.Lock()
        self._file = -1
        self._frames: Generator[_Timed] | None = None
        self._shown: _Timed | None = None
        self._ahead: _Timed | None = None

    def jpeg_at(self, at_s: float) -> bytes | None:
        file = max(0, bisect_right(self._starts_s, at_s + SLACK_S) - 1)
        at_s += SLACK_S - self._starts_s[file]
        with self._lock:
            onward_s = at_s - self._shown[1] if self._shown and file == self._file else -1
            if onward_s < 0 or (onward_s > NEAR_S and self._leads_s[1:]):
                self._seek(file, at_s)
            while self._frames and self._ahead and self._ahead[1] <= at_s:
                self._shown, self._ahead = self._ahead, next(self._frames, None)
            return to_jpeg(self._shown[0]()) if self._shown else None

    def close(self) -> None:
        if self._frames:
            self._frames.close()

    def _seek(self, file: int, at_s: float) -> None:
        for lead_s in self._leads_s:
            self.close()
            self._file, self._frames = file, Video(self._paths[file]).frames_near(at_s - lead_s)
            self._shown = self._ahead = next(self._frames, None)
            if self._shown and self._shown[1] <= at_s:
                return


class SceneStills:
    """A table keeps no video, but a photograph of each scene in which something changed."""

    def __init__(self, scenes: Iterable[BoardScene]) -> None:
        self._stills = [(it.at_s, it.jpeg) for it in scenes]
        self.length_s = self._stills[-1][0] if self._stills else 0.0

    def jpeg_at(self, at_s: float) -> bytes | None:
        until = bisect_right(self._stills, at_s + SLACK_S, key=lambda it: it[0])
        return next((jpeg for _, jpeg in reversed(self._stills[:until]) if jpeg), None)

    def close(self) -> None:
        self._stills = []
