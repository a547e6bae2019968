"""Counts the stack on one betting spot, where the camera's place gives a second count."""

import math
from collections.abc import Iterator
from dataclasses import replace

import cv2
import numpy as np

from vision.chips import counting
from vision.chips.colours import SeenChips
from vision.chips.counting import ChipDoubt, Counted
from vision.chips.layout import Point
from vision.chips.planes import MOST_CHIPS
from vision.chips.rig import BetRig
from vision.chips.setting_up import in_picture
from vision.chips.strips import StripReader, StripReading, Window
from vision.reading import Frame

# In diameters, from a spot's middle to a stack's.
ALONE = 0.2  # any nearer, and no second stack has its middle on the spot
ON_SPOT = 0.6
SHARING = 0.85
CLEAR_OF_SPOT = 1.4  # chips this far behind it are the player's own

BARE, PLAINLY_BARE = 0.6, 0.88  # how like its bare self a spot looks

# The support that a count needs: this much, and more for each chip that its height is out by.
LEAST_SUPPORT, SUPPORT_A_CHIP = 0.45, 0.9
LEAN = 0.04  # each chip widens that allowance by this share, as a stack may lean
EARLY_SUPPORT = {1: 0.85, 2: 0.8, 4: 0.7}  # after so many views, this much ends the looking
WIDTH_SLACK = 1.2
# A bottom chip of the felt's colour, under an overhang, leaves only this hint. The height cannot
# tell, as the stack seems to stand a little further back. The first holds for fewer than all views.
HINTS_UNDER = 0.01, 0.025
_RIM = np.linspace(-1.1, 1.1, 24)  # radians round an edge, from its front
STRETCHING = 0.4  # less than for a photograph, as these chips' thickness is known


class SpotCounter:
    def __init__(self, strips: StripReader, rig: BetRig, place: Point) -> None:
        self._strips, self._rig, self._place = strips, rig, place
        self._in_picture = in_picture(rig, place)
        self._px_a_mm = math.hypot(*rig.viewpoint.facing(place, 1)[:2, 0])
        self.window = self._window(place, rig.chip_mm)

    def count(self, frame: Frame, bareness: float) -> Counted | ChipDoubt | None:
        """None if the spot is bare, which takes both its printing in view and no chip seen."""
        if not self._in_picture:
            return ChipDoubt.LOST
        looks_bare = bareness > BARE
        window = replace(self.window, above=0) if looks_bare else self.window
        first = self._strips.look(frame, window)
        off = self._place_of(first.seams)[1] if first.count else math.inf
        if off > CLEAR_OF_SPOT:
            return None if looks_bare else ChipDoubt.HIDDEN
        if bareness > PLAINLY_BARE and off < ON_SPOT and first.clarity < EARLY_SUPPORT[4]:
            return None  # the network half took the printing for a chip
        if first.clarity < EARLY_SUPPORT[1]:  # it may have seen only the lower part
            first = self._strips.look(frame, replace(first.window, above=self.window.above))
            first = replace(first, window=replace(first.window, above=self.window.above))
        glimpses, others = [first], self._views(frame, first.window)
        for enough, support in EARLY_SUPPORT.items():
            glimpses += [next(others) for _ in range(enough - len(glimpses))]
            if isinstance(stack := self._judged(glimpses, support), Counted):
                break
        else:
            stack = self._judged([*glimpses, *others], 0)
        if isinstance(stack, Counted) and not self._is_alone(frame, stack):
            return ChipDoubt.OFF_SPOT
        return stack

    def closer(self, frame: Frame, stack: Counted) -> Counted | ChipDoubt:
        """From every view, which gives truer colours."""
        return self._judged([*self._views(frame, stack.window)], 0)

    def shown(self, frame: Frame) -> Counted | ChipDoubt:
        """A stack of chips whose size is not known yet."""
        glimpses = []
        for scale in 1, 0.8, 1.25, 1.5:
            window = self._window(self._place, self._rig.chip_mm * scale)
            glimpses.append(self._strips.look(frame, self._strips.look(frame, window).window))
        best = max(glimpses, key=lambda each: (each.clarity + 0.1) * min(each.count, 5))
        return counting.agreed([*self._views(frame, best.window)])

    def chips(self, frame: Frame, stack: Counted, gain: float) -> SeenChips:
        x, y, z = self._rig.viewpoint.position
        drops = z - np.arange(stack.count) * self._rig.thickness * self._rig.chip_mm
        sins = np.sin(np.arctan2(drops, math.dist((x, y), self._place)))[:, None]
        offsets = np.dstack(np.broadcast_arrays(np.sin(_RIM), sins * (np.cos(_RIM) - 1))) / 2
        pixels = stack.middles[:, None] + offsets @ self.window.to_picture[:2, :2].T
        rims = cv2.remap(frame, pixels.astype(np.float32), None, cv2.INTER_LINEAR) / 255
        return SeenChips((stack.bodies * gain).clip(0, 1), stack.names, (rims * gain).clip(0, 1))

    def size_mm(self, stack: Counted) -> tuple[float, float]:
        """Its width; and its height, by similar triangles from the felt that its top edge hides."""
        x, y, z = self._rig.viewpoint.position
        foot, hidden = self._rig.viewpoint.on_felt(stack.seams)[:, :2]
        height = z * (1 - math.dist(foot, (x, y)) / math.dist(hidden, (x, y)))
        return stack.width / self._px_a_mm, height

    def _views(self, frame: Frame, window: Window) -> Iterator[StripReading]:
        return counting.views(self._strips, frame, window, STRETCHING)

    def _judged(self, glimpses: list[StripReading], least: float) -> Counted | ChipDoubt:
        stack = counting.agreed(glimpses)
        if isinstance(stack, ChipDoubt):
            return stack
        width, height = (each / self._rig.chip_mm for each in self.size_mm(stack))
        out_by = abs(height / self._rig.thickness - stack.count) / (1 + LEAN * stack.count)
        # A chip that is half hidden shows first in the network's own sense of the height.
        out_by = max(out_by, (stack.by_height - stack.count) / (1 + 0.2 * stack.count))
        sure = stack.support > max(least, LEAST_SUPPORT + SUPPORT_A_CHIP * out_by)
        sure &= stack.under < HINTS_UNDER[0 if least else 1]
        return stack if sure and 1 / WIDTH_SLACK < width < WIDTH_SLACK else ChipDoubt.COUNT

    def _is_alone(self, frame: Frame, stack: Counted) -> bool:
        """Whether it is on the spot, with no other in the room that it leaves."""
        middle, off = self._place_of(stack.seams)
        if not ALONE < off < ON_SPOT:
            return off < ON_SPOT
        toward = (self._place - middle) / off
        x, y = middle + toward * 1.05
        beside = self._strips.look(frame, self._window((x, y), self._rig.chip_mm))
        if beside.count:
            other, its_off = self._place_of(beside.seams)
            if its_off < SHARING and math.dist(other, middle) > 0.7 * self._rig.chip_mm:
                return False
        if toward @ self._away(middle) < 0.5 * self._rig.chip_mm:
            return True
        over = stack.window.to_picture.copy()
        over[:2, 2] = stack.seams[1]
        return not self._strips.look(frame, Window(over, 1.4, -0.03)).count

    def _window(self, place: Point, chip_mm: float) -> Window:
        """Room for the tallest stack, and for the foot of any that stands just before it."""
        viewpoint = self._rig.viewpoint
        sin, cos = (each(viewpoint.elevation(place)) for each in (math.sin, math.cos))
        to_foot = viewpoint.facing(place, chip_mm) @ [[1, 0, 0], [0, 1, sin / 2], [0, 0, 1]]
        tallest = (MOST_CHIPS + 1) * self._rig.thickness * cos
        return Window(to_foot, tallest + 1.2 * sin, 0.1 + 1.2 * sin)

    def _place_of(self, seams: Frame) -> tuple[Frame, float]:
        """Where a stack's middle is, and how many diameters that is from the spot's."""
        foot = self._rig.viewpoint.on_felt(seams[0])[:2]
        middle = foot + self._away(foot) * self._rig.chip_mm / 2
        return middle, math.dist(middle, self._place) / self._rig.chip_mm

    def _away(self, place: Frame) -> Frame:
        camera = self._rig.viewpoint.position[:2]
        return np.asarray((place - camera) / math.dist(place, camera))
