"""Counts the stack on one betting spot, where the camera's place gives a second count."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import cv2
import numpy as np

from vision.chips import counting
from vision.chips.colours import SeenChips
from vision.chips.counting import ChipDoubt, Counted
from vision.chips.layout import Point
from vision.chips.planes import MOST_CHIPS
from vision.chips.rig import BetRig
from vision.chips.room import in_picture
from vision.chips.strips import StripReader, StripReading
from vision.chips.windows import Window
from vision.reading import Frame

# In diameters, from a spot's middle to a stack's.
ALONE = 0.2  # any nearer, and no second stack has its middle on a printed spot
FORWARD = 0.32  # any further toward the camera, and it could hide one that has
ON_SPOT = 0.6
SHARING = 1.25
ROOMY = 2.2  # if the next spot is further off, there is room for a second stack between them
CLEAR_OF_SPOT = 1.4  # chips this far behind it are the player's own

BARE = 0.85  # how like its bare self a spot must look. Its ring alone, round a chip, gives 0.75
# From low down, a spot's printed name can look just like the edge of one chip.
UNTOUCHED = 0.975  # so like its bare self, a chip that is seen at its name is that name
NAME_REACH = 0.5  # in diameters, from the spot's middle to such a chip's
FOOT_ABOVE = 0.55  # the first look takes in only this much of a stack, to find where it stands
A_CHIP = 0.5  # the least clarity of a real one, against printing that is half taken for one

# The support that a count needs: this much, and more for each chip that its height is out by.
LEAST_SUPPORT, SUPPORT_A_CHIP = 0.3, 1.0
LEAN = 0.04  # each chip widens that allowance by this share, as a stack may lean
WIDTH_SLACK = 1.2
ENOUGH = (1, 0.88), (4, 0.75), (9, 0)  # after so many views, this much support ends the looking
# The height cannot show a missed bottom chip, as the stack then seems to stand further back.
MOST_UNDER = 0.07
_RIM = np.linspace(-1.1, 1.1, 24)  # radians round an edge, from its front
STRETCHING = 0.5  # less than for a photograph, as these chips' thickness is known


class SpotCounter:
    def __init__(self, strips: StripReader, rig: BetRig, place: Point) -> None:
        self._strips, self._rig, self._place = strips, rig, place
        self._in_picture = in_picture(rig, place)
        self._px_a_mm = math.hypot(*rig.viewpoint.facing(place, 1)[:2, 0])
        self.window = self._window(place, rig.chip_mm)
        right = self._away(np.array(place))[::-1] * (1, -1) * rig.chip_mm
        near = np.subtract([*rig.places.values()], place)
        near = near[np.hypot(*near.T) < ROOMY * rig.chip_mm]
        self._open_sides = [way for way in (right, -right) if (near @ way).max() <= 0]

    def count(self, frame: Frame, bareness: float) -> Counted | ChipDoubt | None:
        """None if the spot is bare. A spot whose printing shows is never counted."""
        if not self._in_picture:
            return ChipDoubt.LOST
        first = self._strips.look(frame, replace(self.window, above=FOOT_ABOVE))
        middle, off = self._place_of(first.seams) if first.count else (np.zeros(2), math.inf)
        if off > CLEAR_OF_SPOT:
            return None if bareness > BARE else ChipDoubt.HIDDEN
        if bareness > UNTOUCHED and off < NAME_REACH:
            return None
        window = replace(self._window((middle[0], middle[1]), self._rig.chip_mm), below=0.25)
        if not first.cut_off:
            window = replace(window, above=first.window.above)
        second = self._strips.look(frame, window)
        if second.cut_off and not first.cut_off:  # the first saw only the lower part
            second = self._strips.look(frame, replace(window, above=self.window.above))
        if bareness > BARE:
            return ChipDoubt.COUNT if second.count and second.clarity >= A_CHIP else None
        stack = self._counted(frame, second)
        if isinstance(stack, Counted) and not self._is_alone(frame, stack):
            return ChipDoubt.OFF_SPOT
        return stack

    def shown(self, frame: Frame) -> Counted | ChipDoubt:
        """A stack of chips whose size is not known yet."""
        looks = []
        for scale in 1, 0.8, 1.25, 1.5:
            window = self._window(self._place, self._rig.chip_mm * scale)
            looks.append(self._strips.look(frame, self._strips.look(frame, window).window))
        best = max(looks, key=lambda each: (each.clarity + 0.1) * min(each.count, 5))
        return counting.agreed([*self._views(frame, best.window)])

    def chips(self, frame: Frame, stack: Counted, gain: Frame) -> SeenChips:
        rims = self._rims(frame, stack.middles)
        colours, rims = ((each * gain).clip(0, 1) for each in (stack.colours, rims))
        return SeenChips(colours, stack.spreads, stack.names, rims)

    def under(self, frame: Frame, stack: Counted, gain: Frame) -> Frame:
        """The pixels where the edge of one more chip would be, under the foot."""
        middle = stack.middles[:1] - np.diff(stack.seams, axis=0) / stack.count
        return np.asarray((self._rims(frame, middle)[0] * gain).clip(0, 1))

    def size_mm(self, stack: Counted) -> tuple[float, float]:
        """Its width; and its height, by similar triangles from the felt that its top edge hides."""
        x, y, z = self._rig.viewpoint.position
        foot, hidden = self._rig.viewpoint.on_felt(stack.seams)[:, :2]
        height = z * (1 - math.dist(foot, (x, y)) / math.dist(hidden, (x, y)))
        return stack.width / self._px_a_mm, height

    def _rims(self, frame: Frame, middles: Frame) -> Frame:
        """The pixels along each edge, from the bottom up."""
        x, y, z = self._rig.viewpoint.position
        drops = z - np.arange(len(middles)) * self._rig.thickness * self._rig.chip_mm
        sins = np.sin(np.arctan2(drops, math.dist((x, y), self._place)))[:, None]
        offsets = np.dstack(np.broadcast_arrays(np.sin(_RIM), sins * (np.cos(_RIM) - 1))) / 2
        pixels = middles[:, None] + offsets @ self.window.to_picture[:2, :2].T
        return cv2.remap(frame, pixels.astype(np.float32), None, cv2.INTER_LINEAR) / 255

    def _counted(self, frame: Frame, first: StripReading) -> Counted | ChipDoubt:
        """From no more views than it takes."""
        looks, others = [first], self._views(frame, first.window)
        for views, support in ENOUGH:
            looks += islice(others, views - len(looks))
            stack = counting.agreed(looks)
            if isinstance(stack, Counted) and self._is_sure(stack, support):
                return stack
        return stack if isinstance(stack, ChipDoubt) else ChipDoubt.COUNT

    def _views(self, frame: Frame, window: Window) -> Iterator[StripReading]:
        return counting.views(self._strips, frame, window, STRETCHING)

    def _is_sure(self, stack: Counted, least: float) -> bool:
        width, height = (each / self._rig.chip_mm for each in self.size_mm(stack))
        out_by = abs(height / self._rig.thickness - stack.count) / (1 + LEAN * stack.count)
        # A chip that is half hidden shows first in the network's own sense of the height.
        out_by = max(out_by, (stack.by_height - stack.count) / (1 + 0.2 * stack.count))
        needed = max(least, LEAST_SUPPORT + SUPPORT_A_CHIP * out_by)
        fits = 1 / WIDTH_SLACK < width < WIDTH_SLACK and stack.under < MOST_UNDER
        return fits and stack.support > needed

    def _is_alone(self, frame: Frame, stack: Counted) -> bool:
        """Whether it is on the spot, with no other in the room that it leaves."""
        middle, off = self._place_of(stack.seams)
        toward = (self._place - middle) / max(off, 0.01)
        if off > ON_SPOT or off * toward @ self._away(middle) > FORWARD * self._rig.chip_mm:
            return False
        ways = self._open_sides if off < ALONE else [toward, *self._open_sides]
        for x, y in (middle + 1.05 * way for way in ways):
            window = replace(self._window((x, y), self._rig.chip_mm), above=FOOT_ABOVE)
            beside = self._strips.look(frame, window)
            if beside.count and (beside.clarity > A_CHIP or beside.cut_off):
                other, its_off = self._place_of(beside.seams)
                if its_off < SHARING and math.dist(other, middle) > 0.8 * self._rig.chip_mm:
                    return False
        return True

    def _window(self, place: Point, chip_mm: float) -> Window:
        """Room for the tallest stack, and for the foot of any that stands just before it."""
        viewpoint = self._rig.viewpoint
        sin, cos = (each(viewpoint.elevation(place)) for each in (math.sin, math.cos))
        to_foot = viewpoint.facing(place, chip_mm) @ [[1, 0, 0], [0, 1, sin / 2], [0, 0, 1]]
        tallest = (MOST_CHIPS + 1) * self._rig.thickness * cos
        return Window(to_foot, sin, tallest + 0.9 * sin, 0.1 + 1.2 * sin)

    def _place_of(self, seams: Frame) -> tuple[Frame, float]:
        """Where a stack's middle is, and how many diameters that is from the spot's."""
        foot = self._rig.viewpoint.on_felt(seams[0])[:2]
        middle = foot + self._away(foot) * self._rig.chip_mm / 2
        return middle, math.dist(middle, self._place) / self._rig.chip_mm

    def _away(self, place: Frame) -> Frame:
        camera = self._rig.viewpoint.position[:2]
        return np.asarray((place - camera) / math.dist(place, camera))
