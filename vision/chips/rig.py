"""The bet camera's rig file: where it stands, where the spots are, and how the chips look."""

from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from vision.chips.colours import TaughtChip
from vision.chips.layout import CHIP_MM, CHIP_THICKNESS, Point, Spot
from vision.chips.plan import FeltPlan
from vision.chips.viewpoint import Viewpoint

FORMAT = 1
MOST_SPOTS = 64

_Millimetres = Annotated[float, Meta(ge=-5000, le=5000)]


class PlacedSpot(Struct, frozen=True, forbid_unknown_fields=True):
    seat: int
    wager: str
    place: tuple[_Millimetres, _Millimetres]


class BetRig(Struct, frozen=True, forbid_unknown_fields=True):
    format: Annotated[int, Meta(ge=1, le=FORMAT)]
    viewpoint: Viewpoint
    spots: Annotated[tuple[PlacedSpot, ...], Meta(min_length=1, max_length=MOST_SPOTS)]
    marked: bool  # the felt has marks, by which a camera that is knocked finds itself again
    bare_felt: bytes  # a PNG of its plan, with no chips on it
    # A felt may be printed at any size, so a chip is measured in the felt's own millimetres.
    chip_mm: Annotated[float, Meta(ge=10, le=150)] = CHIP_MM
    thickness: Annotated[float, Meta(ge=0.03, le=0.2)] = CHIP_THICKNESS
    chips: tuple[TaughtChip, ...] = ()

    @property
    def places(self) -> dict[Spot, Point]:
        return {Spot(each.seat, each.wager): each.place for each in self.spots}


def decode_bet_rig(text: str | bytes) -> BetRig:
    """Raises ValueError, naming what is wrong."""
    try:
        rig = msgspec.json.decode(text, type=BetRig)
    except (msgspec.DecodeError, RecursionError) as error:
        raise ValueError(str(error)) from error
    FeltPlan(rig.viewpoint, rig.places.values()).decoded(rig.bare_felt)
    return rig
