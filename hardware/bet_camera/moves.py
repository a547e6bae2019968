"""Tells that a stack has been changed, where the reader cannot say what it now holds."""

from collections.abc import Iterable

import cv2

from controller.devices.bet_camera import SeatWager
from vision.chips.layout import Point
from vision.chips.rig import BetRig
from vision.chips.room import covered
from vision.motion import SmallImage
from vision.reading import Frame

REACH = 0.5  # in diameters: narrow, so that what is paid at the next spot stays out of it
MOVED_SHARE = 0.015  # of the column over a spot, in which one chip's edge is about 0.04
REST_S = 1.0  # longer than a hand stays quite still


class _Column:
    """The room that a stack could take up on one spot."""

    def __init__(self, rig: BetRig, place: Point, frame: Frame) -> None:
        self._box, mask = covered(rig, [place], REACH)
        self._mask = mask > 0
        self._at_close = self._last = self._cut(frame)
        self._still_since_s: float | None = None

    def moved_since_s(self, frame: Frame, at_s: float) -> float | None:
        now = self._cut(frame)
        if self._still_since_s is None or self._differ(now, self._last):
            self._last, self._still_since_s = now, at_s
            return None
        at_rest = at_s - self._still_since_s >= REST_S
        return self._still_since_s if at_rest and self._differ(now, self._at_close) else None

    def _cut(self, frame: Frame) -> SmallImage:
        return SmallImage(cv2.blur(frame[self._box], (3, 3)))

    def _differ(self, first: SmallImage, second: SmallImage) -> bool:
        return bool(first.stirred_since(second)[self._mask].mean() > MOVED_SHARE)


class ClosedFelt:
    """Each spot as it looked at No more bets."""

    def __init__(self, rig: BetRig, frame: Frame) -> None:
        self._viewpoint = rig.viewpoint
        self._columns: dict[SeatWager, _Column] = {
            spot: _Column(rig, place, frame) for spot, place in rig.places.items()
        }

    def moved(
        self, rig: BetRig, frame: Frame, at_s: float, spots: Iterable[SeatWager]
    ) -> dict[SeatWager, float]:
        """Those of these spots that have come to rest looking otherwise, and since when."""
        if rig.viewpoint != self._viewpoint:  # the camera was knocked, so everything has moved
            return {}
        since = {spot: self._columns[spot].moved_since_s(frame, at_s) for spot in spots}
        return {spot: since_s for spot, since_s in since.items() if since_s is not None}
