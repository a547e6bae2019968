"""The `[shaker]` section of the settings file."""

from typing import TYPE_CHECKING, Annotated, Literal

from msgspec import Meta, Struct

from hardware.shaker.kinds import KINDS

if TYPE_CHECKING:
    KindName = str
else:
    KindName = Literal[*KINDS]


class ShakerSettings(Struct, frozen=True, forbid_unknown_fields=True):
    kind: KindName = "shake"
    port: Annotated[str, Meta(min_length=1)] = "/dev/jumpbar-shaker"
    baud: Annotated[int, Meta(ge=1200, le=4_000_000)] = 115_200
    roll_timeout_s: Annotated[float, Meta(ge=5, le=600)] = 20.0
