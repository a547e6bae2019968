"""Reads every betting spot of a felt, frame after frame, and learns its chips."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np
from msgspec import structs

from vision import network
from vision.chips import colours
from vision.chips.colours import SeenChips, TaughtChip
from vision.chips.counting import ChipDoubt, Counted
from vision.chips.layout import Spot
from vision.chips.plan import FeltPlan, gain_between
from vision.chips.planes import MOST_CHIPS
from vision.chips.rig import BetRig
from vision.chips.setting_up import SetUpError, find_marks
from vision.chips.spots import SpotCounter
from vision.chips.strips import StripReader
from vision.chips.windows import Window
from vision.motion import SmallImage
from vision.reading import Frame

STIR_PIXELS = 4
LEAST_SHOWN = 5  # chips in a stack that teaches
MEASURED_SUPPORT = 0.6  # that its count needs, to teach the chips' size as well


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
    chips: SeenChips | None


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
                    self._seen[spot] = self._see(frame, spot, detail)
        return {spot: self._seen[spot].reading for spot in self._places}

    def check_bare(self, frame: Frame) -> None:
        """Raises SetUpError if a stack was left down when the felt was set up from this frame.

        A single chip is let pass, as printing can look like one. Its spot is unsure without it.
        """
        for spot, counter in self._counters.items():
            stack = counter.count(frame, bareness=0)
            if isinstance(stack, Counted) and stack.count > 1:
                raise SetUpError(f"Take the chips off {spot.named}, and try again.")

    def teach(self, frame: Frame, shown: Mapping[Spot, int]) -> None:
        """Learns chips from a stack of one value on each of these spots. Raises SetUpError.

        A value that was known is learnt anew, and the others are kept.
        """
        if self._felt_in(frame) is None:
            raise SetUpError(ChipDoubt.LOST)
        chips = {chip.cents: chip for chip in self.rig.chips if chip.cents not in shown.values()}
        sizes = []
        for spot, cents in shown.items():
            stack = self._shown_on(frame, spot)
            chips[cents] = _taught(
                cents, self._counters[spot].chips(frame, stack, self._gain), chips, spot
            )
            if stack.support > MEASURED_SUPPORT:
                width, height = self._counters[spot].size_mm(stack)
                sizes.append((width, height / stack.count / width))
        size = np.median(sizes or [(self.rig.chip_mm, self.rig.thickness)], 0)
        chip_mm, thickness = size.clip((10, 0.03), (150, 0.2)).tolist()
        taught = tuple(chips[cents] for cents in sorted(chips))
        self._take(structs.replace(self.rig, chips=taught, chip_mm=chip_mm, thickness=thickness))

    def confirm(self, stakes: Mapping[Spot, int]) -> None:
        """Learns from the stacks last read, wherever their likeliest values make the stake."""
        chips = {chip.cents: chip for chip in self.rig.chips}
        for spot, cents in stakes.items():
            if spot not in self._seen or not (seen := self._seen[spot].chips):
                continue
            values = colours.values(self.rig.chips, seen).cents
            if values and sum(values) == cents:
                # A chip is tinted by what lies under it, unless that is its like.
                for under, value, rim in zip(values, values[1:], seen.rims[1:], strict=False):
                    if value == under:
                        chips[value] = chips[value].shown(rim)
        self.rig = structs.replace(self.rig, chips=tuple(chips.values()))

    def _take(self, rig: BetRig) -> None:
        self.rig, self._places = rig, rig.places
        self._plan = FeltPlan(rig.viewpoint, self._places.values())
        bare = self._plan.decoded(rig.bare_felt)
        self._bare, self._bare_light = self._plan.detail(bare), self._plan.light(bare)
        self._felts = {
            spot: colours.palette_of(self._plan.pixels_at(place, bare), 4)
            for spot, place in self._places.items()
        }
        self._gain = np.ones(3)  # brings colours to the light in which the felt was set up
        self._counters = {
            spot: SpotCounter(self._strips, rig, place) for spot, place in self._places.items()
        }
        self._seen: dict[Spot, _Seen] = {}

    def _stirred(self, frame: Frame, spot: Spot) -> bool:
        if not (seen := self._seen.get(spot)):
            return True
        return int(np.count_nonzero(_image(frame, seen.window).changes(seen.image))) >= STIR_PIXELS

    def _felt_in(self, frame: Frame) -> Frame | None:
        """The detail of the felt's plan, or None if the camera has lost its place."""
        if frame.shape[1::-1] == self.rig.viewpoint.size:
            detail = self._surveyed(frame)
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
        self._take(structs.replace(self.rig, viewpoint=viewpoint))
        return self._surveyed(frame)

    def _surveyed(self, frame: Frame) -> Frame:
        plan = self._plan.of(frame)
        self._gain = gain_between(self._plan.light(plan), self._bare_light)
        return self._plan.detail(plan)

    def _see(self, frame: Frame, spot: Spot, detail: Frame) -> _Seen:
        counter = self._counters[spot]
        stack = counter.count(frame, self._plan.bareness(self._places[spot], detail, self._bare))
        reading, chips = self._reading(frame, spot, stack)
        window = counter.window
        if not isinstance(stack, ChipDoubt):  # what moves above the stack does not matter
            window = replace(window, above=stack.window.above if stack else 0)
        return _Seen(reading, window, _image(frame, window), chips)

    def _reading(
        self, frame: Frame, spot: Spot, stack: Counted | ChipDoubt | None
    ) -> tuple[SpotReading, SeenChips | None]:
        if not isinstance(stack, Counted):
            return SpotReading(doubt=stack), None
        counter, taught = self._counters[spot], self.rig.chips
        # The network can miss a bottom chip that has some of the felt's colour.
        if colours.is_chip(taught, self._felts[spot], counter.under(frame, stack, self._gain)):
            return SpotReading(doubt=ChipDoubt.COUNT), None
        chips = counter.chips(frame, stack, self._gain)
        values, sure = colours.values(taught, chips)
        return SpotReading(values) if sure.all() else SpotReading(doubt=ChipDoubt.COLOUR), chips

    def _shown_on(self, frame: Frame, spot: Spot) -> Counted:
        stack = self._counters[spot].shown(frame)
        if isinstance(stack, ChipDoubt) or stack.count < LEAST_SHOWN:
            raise SetUpError(
                f"Put a stack of {LEAST_SHOWN} to {MOST_CHIPS} chips on {spot.named},"
                " and take your hand away."
            )
        return stack


def _taught(cents: int, seen: SeenChips, chips: Mapping[int, TaughtChip], spot: Spot) -> TaughtChip:
    """The bottom chip is left out, as the felt tints it."""
    seen = SeenChips(*(each[1:] for each in seen))
    usual = colours.are_usual(seen)
    if usual.mean() < 0.75:
        raise SetUpError(f"The stack at seat {spot.seat} is not all of one colour.")
    seen = SeenChips(*(each[usual] for each in seen))
    chip = TaughtChip.first_shown(cents, seen)
    if colours.values([*{**chips, cents: chip}.values()], seen).sure.mean() < 0.75:
        raise SetUpError(
            f"The chips at seat {spot.seat} look too like another value's."
            " If the values have changed, find the spots again, and teach every chip anew."
        )
    return chip


def _image(frame: Frame, window: Window) -> SmallImage:
    return SmallImage(cv2.resize(window.cut(frame), None, fx=1, fy=0.5))
