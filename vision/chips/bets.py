"""Reads every betting spot of a felt, frame after frame, and learns its chips."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from msgspec.structs import replace

from vision import network
from vision.chips import colours, counting
from vision.chips.colours import TaughtChip
from vision.chips.counting import ChipDoubt, Counted
from vision.chips.layout import Point, Spot
from vision.chips.plan import FeltPlan
from vision.chips.planes import MOST_CHIPS
from vision.chips.rig import BetRig
from vision.chips.setting_up import SetUpError, find_marks, in_picture, room_over
from vision.chips.strips import Glimpse, StripReader, Window
from vision.motion import SmallImage
from vision.reading import Frame

# In diameters, from a spot's middle to a stack's.
ON_SPOT = 0.62
CLEAR_OF_SPOT = 1.4  # chips this far behind it are the player's own
HEIGHT_SLACK = 0.6, 0.035  # in chips, and more for each, as a stack may lean toward the camera
WIDTH_SLACK = 1.2
STIR_PIXELS = 4
LEAST_SHOWN = 5  # chips in a stack that teaches


@dataclass(frozen=True)
class SpotReading:
    """An unsure reading holds no chips, so that none can be staked."""

    chips: tuple[int, ...] = ()  # each one's cents, from the bottom up
    doubt: ChipDoubt | None = None

    @property
    def cents(self) -> int | None:
        """0 for a bare spot, and None if unsure."""
        return None if self.doubt else sum(self.chips)


@dataclass(frozen=True)
class _Seen:
    reading: SpotReading
    window: Window  # what the reading rests on
    image: SmallImage
    bodies: Frame | None


class BetReader:
    """For one thread. `rig` is replaced as it learns, or finds a knocked camera again."""

    rig: BetRig

    def __init__(self, rig: BetRig, weights: Path = network.WEIGHTS) -> None:
        self._strips = StripReader(weights)
        self._take(rig)

    def read(self, frame: Frame, afresh: bool = False) -> dict[Spot, SpotReading]:
        """Unless `afresh`, a spot that looks as it did keeps its reading, which costs little."""
        stirred = [spot for spot in self._places if afresh or self._stirred(frame, spot)]
        if stirred:
            detail = self._felt_in(frame)
            if detail is None:
                self._seen.clear()
                return dict.fromkeys(self._places, SpotReading(doubt=ChipDoubt.LOST))
            for spot in self._places:
                if spot in stirred or spot not in self._seen:
                    self._seen[spot] = self._see(frame, self._places[spot], detail)
        return {spot: self._seen[spot].reading for spot in self._places}

    def teach(self, frame: Frame, shown: Mapping[Spot, int]) -> None:
        """Learns chips from a stack of one value on each of these spots. Raises SetUpError.

        A value that was known is learnt anew, and the others are kept.
        """
        if self._felt_in(frame) is None:
            raise SetUpError(ChipDoubt.LOST)
        chips = {chip.cents: chip for chip in self.rig.chips if chip.cents not in shown.values()}
        sizes = []
        for spot, cents in shown.items():
            stack, place = self._shown_on(frame, spot), self._places[spot]
            chip = chips.get(cents, TaughtChip(cents, (colours.as_look(stack.bodies.mean(0)),)))
            others = [each for each in chips.values() if each.cents != cents]
            if not colours.are_one_colour(stack.bodies):
                raise SetUpError(f"The stack at seat {spot.seat} is not all of one colour.")
            if colours.values([chip, *others], stack.bodies) != (
                (cents,) * len(stack.bodies),
                True,
            ):
                raise SetUpError(f"The chips at seat {spot.seat} look too like another value's.")
            for body in stack.bodies:
                chip = chip.shown(body)
            chips[cents] = chip
            chip_mm = self._width_mm(stack, place)
            sizes.append((chip_mm, self._height_mm(stack) / len(stack.bodies) / chip_mm))
        if sizes:
            chip_mm, thickness = np.median(sizes, 0).clip((10, 0.03), (150, 0.2)).tolist()
            taught = tuple(chips[cents] for cents in sorted(chips))
            self._take(replace(self.rig, chips=taught, chip_mm=chip_mm, thickness=thickness))

    def confirm(self, stakes: Mapping[Spot, int]) -> None:
        """Learns from the stacks last read, wherever their likeliest values make the stake."""
        chips = {chip.cents: chip for chip in self.rig.chips}
        for spot, cents in stakes.items():
            if spot not in self._seen or (bodies := self._seen[spot].bodies) is None:
                continue
            values, _ = colours.values(self.rig.chips, bodies)
            if values and sum(values) == cents:
                for value, body in zip(values, bodies, strict=True):
                    chips[value] = chips[value].shown(body)
        self.rig = replace(self.rig, chips=tuple(chips.values()))

    def photograph(self, frame: Frame) -> Frame:
        """The spots and their stacks. The rest is black, so that it holds no faces."""
        room = np.vstack([room_over(self.rig, place, 1.2) for place in self._places.values()])
        size = np.array(frame.shape[1::-1])
        pixels = self.rig.viewpoint.project(room) * size / self.rig.viewpoint.size
        hull = cv2.convexHull(pixels.clip(0, size - 1).astype(np.int32))
        x, y, width, height = cv2.boundingRect(hull)
        mask = cv2.fillConvexPoly(np.zeros((height, width), np.uint8), hull - (x, y), 1)
        return cv2.copyTo(frame[y : y + height, x : x + width], mask)

    def _take(self, rig: BetRig) -> None:
        self.rig, self._places = rig, rig.places
        self._plan = FeltPlan(rig.viewpoint, self._places.values())
        self._bare = self._plan.detail(self._plan.decoded(rig.bare_felt))
        self._seen: dict[Spot, _Seen] = {}

    def _stirred(self, frame: Frame, spot: Spot) -> bool:
        if not (seen := self._seen.get(spot)):
            return True
        return int(np.count_nonzero(_image(frame, seen.window).changes(seen.image))) >= STIR_PIXELS

    def _felt_in(self, frame: Frame) -> Frame | None:
        """The detail of the felt's plan, or None if the camera has lost its place."""
        if frame.shape[1::-1] == self.rig.viewpoint.size:
            detail = self._plan.detail(self._plan.of(frame))
            if self._plan.lines_up(detail, self._bare):
                return detail
        if not self.rig.marked:
            return None
        try:
            viewpoint, seats = find_marks(frame)
        except SetUpError:
            return None
        if seats != max(spot.seat for spot in self._places):
            return None
        self._take(replace(self.rig, viewpoint=viewpoint))
        return self._plan.detail(self._plan.of(frame))

    def _see(self, frame: Frame, place: Point, detail: Frame) -> _Seen:
        whole = self._window(place, self.rig.chip_mm)
        first = self._strips.look(frame, whole)
        stack, bodies, above = self._stack(frame, place, first, detail), None, whole.above
        if isinstance(stack, ChipDoubt):
            reading = SpotReading(doubt=stack)
        elif stack is None:
            reading, above = SpotReading(), 0.5
        else:
            bodies, above = stack.bodies, first.window.above
            values, sure = colours.values(self.rig.chips, bodies)
            reading = SpotReading(values) if sure else SpotReading(doubt=ChipDoubt.COLOUR)
        window = Window(whole.to_picture, above, whole.below)
        return _Seen(reading, window, _image(frame, window), bodies)

    def _stack(
        self, frame: Frame, place: Point, first: Glimpse, detail: Frame
    ) -> Counted | ChipDoubt | None:
        if not in_picture(self.rig, place):
            return ChipDoubt.LOST
        if not first.count or self._off_spot(first.seams[0], place) > CLEAR_OF_SPOT:
            bare = first.blocked < 0.9 and self._plan.is_bare(place, detail, self._bare)
            return None if bare else ChipDoubt.HIDDEN
        stack = self._counted(frame, first)
        if isinstance(stack, ChipDoubt):
            return stack
        if self._off_spot(stack.seams[0], place) > ON_SPOT:
            return ChipDoubt.OFF_SPOT
        count, rig = len(stack.bodies), self.rig
        by_height = self._height_mm(stack) / (rig.chip_mm * rig.thickness)
        fits = abs(by_height - count) < HEIGHT_SLACK[0] + HEIGHT_SLACK[1] * count
        fits &= 1 / WIDTH_SLACK < self._width_mm(stack, place) / rig.chip_mm < WIDTH_SLACK
        return stack if fits else ChipDoubt.COUNT

    def _counted(self, frame: Frame, first: Glimpse) -> Counted | ChipDoubt:
        others = counting.views(self._strips, frame, first.window)
        glimpses = [first, next(others)]
        return counting.agreed(glimpses if counting.are_plain(glimpses) else [*glimpses, *others])

    def _shown_on(self, frame: Frame, spot: Spot) -> Counted:
        """A stack whose size is not known yet."""
        glimpses = []
        for scale in 1, 0.8, 1.25, 1.5:
            window = self._window(self._places[spot], self.rig.chip_mm * scale)
            glimpses.append(self._strips.look(frame, self._strips.look(frame, window).window))
        stack = self._counted(frame, max(glimpses, key=lambda it: it.clarity * it.count))
        if isinstance(stack, ChipDoubt) or len(stack.bodies) < LEAST_SHOWN:
            raise SetUpError(
                f"Put a neat stack of {LEAST_SHOWN} to {MOST_CHIPS} chips on the"
                f" {spot.wager.title()} spot of seat {spot.seat}, and take your hand away."
            )
        return stack

    def _window(self, place: Point, chip_mm: float) -> Window:
        """Room for the tallest stack, anywhere on the spot."""
        viewpoint = self.rig.viewpoint
        sin, cos = (each(viewpoint.elevation(place)) for each in (math.sin, math.cos))
        to_foot = viewpoint.facing(place, chip_mm) @ [[1, 0, 0], [0, 1, sin / 2], [0, 0, 1]]
        tallest = (MOST_CHIPS + 1) * self.rig.thickness * cos
        return Window(to_foot, tallest + 1.4 * sin, 0.12 + ON_SPOT * sin)

    def _off_spot(self, foot_px: Frame, place: Point) -> float:
        foot = self.rig.viewpoint.on_felt(foot_px)[:2]
        away = foot - self.rig.viewpoint.position[:2]
        middle = foot + away / np.linalg.norm(away) * self.rig.chip_mm / 2
        return math.dist(middle, place) / self.rig.chip_mm

    def _height_mm(self, stack: Counted) -> float:
        """By similar triangles, from the point of the felt that its top edge hides."""
        camera = self.rig.viewpoint.position
        foot, hidden = self.rig.viewpoint.on_felt(stack.seams)[:, :2]
        return camera[2] * (1 - math.dist(foot, camera[:2]) / math.dist(hidden, camera[:2]))

    def _width_mm(self, stack: Counted, place: Point) -> float:
        return stack.width / math.hypot(*self.rig.viewpoint.facing(place, 1)[:2, 0])


def _image(frame: Frame, window: Window) -> SmallImage:
    return SmallImage(cv2.resize(window.cut(frame), None, fx=1, fy=0.5))
