"""What the table asks of a camera over the betting spots."""

from collections.abc import Mapping
from typing import NamedTuple, Protocol

from controller.devices.faults import Fault

SeatWager = tuple[int, str]
# Left, top, right and bottom, as fractions of a picture.
Box = tuple[float, float, float, float]


class FeltScene(NamedTuple):
    """What each spot holds: cents, or a sentence on why that is not known."""

    at_s: float
    spots: Mapping[SeatWager, int | str]
    changing: frozenset[SeatWager]
    """The last frame showed something else at these, which is not yet believed."""

    moved: Mapping[SeatWager, float] = {}
    """Unsure spots that do not look as they did at `confirm`, and since when they have lain so."""


class FeltPicture(NamedTuple):
    """Cut to the betting spots, so that it holds no faces."""

    jpeg: bytes
    seats: dict[int, Box]


class BetCamera(Protocol):
    """No call blocks on the camera."""

    watching: bool
    """While it is off, nothing is read."""

    @property
    def trouble(self) -> Fault | None: ...

    @property
    def scene(self) -> FeltScene | None:
        """None until it has seen the felt, and whenever it cannot."""

    def knows(self, spots: set[SeatWager], chips_cents: tuple[int, ...]) -> bool:
        """Whether it is set up for all of these, and still in its place."""

    def photograph(self) -> FeltPicture | None: ...

    def confirm(self, stakes: Mapping[SeatWager, int]) -> None:
        """Learn from the stacks that the dealer has confirmed, and look again at once."""

    def look_afresh(self) -> None:
        """Read every spot at once, even those that seem not to have changed."""
