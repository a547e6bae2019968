"""The `[shaker]` section of the settings file."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

# It only shakes; it shakes and reports faces; it only prints two digits a line.
Kind = Literal["shake", "faces", "digits"]


class ShakerSettings(Struct, frozen=True, forbid_unknown_fields=True):
    kind: Kind = "shake"
    port: Annotated[str, Meta(min_length=1)] = "/dev/jumpbar-shaker"
    baud: Annotated[int, Meta(ge=1200, le=4_000_000)] = 115_200
    roll_timeout_s: Annotated[float, Meta(ge=5, le=600)] = 20.0
