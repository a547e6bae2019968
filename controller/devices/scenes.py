"""What a camera over a backgammon board tells the table: steady scenes, as plain numbers.

A place on the field is two fractions, from its top left corner. Points are numbered as they are
seen: 0 to 11 along the top, then 12 to 23 along the bottom, both from the left.
"""

from collections.abc import Sequence
from typing import Annotated, Protocol

from msgspec import Meta, Struct

from controller.devices.faults import Fault


class SeenDie(Struct, frozen=True, omit_defaults=True):
    x: float
    y: float
    face: int | None  # None unless it was read for certain
    chances: tuple[float, ...] = (1 / 6,) * 6  # of each face
    cocked: bool = False
    on_checker: bool = False
    from_hand: bool = False  # it was first seen as a hand left it, and not as it tumbled to rest


class BoardScene(Struct, frozen=True, kw_only=True, omit_defaults=True):
    at_s: float
    points: Sequence[Sequence[float]]
    """For each point, the log chance of each count from 15 darker checkers to 15 lighter."""

    bar: Sequence[Sequence[float]]
    """For the lighter colour and then the darker, the log chance of 0 to 15 on the bar."""

    hidden: Sequence[float]
    """The chance that each point, and last the bar, is out of sight."""

    stamps: tuple[int, ...] = ()
    """For each point, a number that comes again only when the point looks just the same."""

    dice: tuple[SeenDie, ...] = ()
    dice_hidden: bool = False  # something lies over the place of a die that was there
    blind_s: float = 0.0  # how long the board was out of sight just before
    cube: tuple[float, float] | None = None
    """Where it has been followed to; None while it is covered, in a hand or lost."""

    cube_turned: bool = False  # it shows another number than it did when it was on offer
    cube_searched: bool = False  # it is, after `look_again`
    cube_found: tuple[float, float] | None = None
    """Where this picture alone shows it, if it was searched for."""

    jpeg: bytes | None = None
    books: str = ""  # in a table's recording: what had just been tapped, in the game's own JSON


Corners = tuple[tuple[float, float], ...]
"""Of the field, as fractions of the picture: top left, top right, bottom right, bottom left."""

_Share = Annotated[float, Meta(ge=-0.25, le=1.25)]
FourCorners = Annotated[tuple[tuple[_Share, _Share], ...], Meta(min_length=4, max_length=4)]
"""As a file or a screen gives them."""


class Finding(Struct, frozen=True):
    topic: str
    good: bool
    sentence: str


class Survey(Struct, frozen=True):
    """How well the camera is set up."""

    corners: Corners | None  # None if no board was found
    findings: tuple[Finding, ...]


class BoardCamera(Protocol):
    """Like the devices of `controller.devices.ports`, it never blocks and never raises."""

    silent: bool
    """Nothing is asked during play, and the scenes are kept for review."""

    @property
    def watching(self) -> bool:
        """Cleared while no scenes are wanted, which spares the processor."""

    @watching.setter
    def watching(self, wanted: bool) -> None: ...

    @property
    def trouble(self) -> Fault | None: ...

    @property
    def sees_board(self) -> bool: ...

    def poll(self) -> list[BoardScene]:
        """The scenes since the last poll. Each differs from the one before."""

    def look_again(self) -> None:
        """Give a scene at the next still moment, even if nothing has changed."""
