"""The `[shaker]` section of the settings file."""

from typing import TYPE_CHECKING, Annotated, Literal

from msgspec import Meta, Struct

from controller.settings import Setting
from hardware.shaker.kinds import KINDS

if TYPE_CHECKING:
    KindName = str
else:
    KindName = Literal[*KINDS]


class ShakerSettings(Struct, frozen=True, forbid_unknown_fields=True):
    kind: Annotated[
        KindName, Setting("Kind", "The camera reads (shake), it reads (faces), or a bare reader")
    ] = "shake"
    port: Annotated[str, Meta(min_length=1), Setting("Port", "Its serial port")] = (
        "/dev/jumpbar-shaker"
    )
    baud: Annotated[int, Meta(ge=1200, le=4_000_000), Setting("Baud", "The port's speed")] = 115_200
    roll_timeout_s: Annotated[
        float, Meta(ge=5, le=600), Setting("Time-out", "How long a roll is waited for")
    ] = 20.0
