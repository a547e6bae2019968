"""Every kind of shaker. To add one, write its `Dialect` and name it in `KINDS`."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple, Protocol

from controller.devices.faults import Fault
from controller.devices.ports import Report
from hardware.shaker.dialogue import Dialogue
from hardware.shaker.digits import Digits


class Dialect(Protocol):
    """A pure state machine for one way of talking: bytes and times in, bytes and reports out."""

    @property
    def trouble(self) -> Fault | None: ...

    def connected(self, now_s: float) -> None: ...

    def disconnected(self) -> None: ...

    def wants_reopening(self, now_s: float) -> bool: ...

    def arm(self, roll_id: str, now_s: float, *, may_shake: bool) -> None:
        """After a restart the roll may have been shaken already, so `may_shake` is false."""

    def disarm(self) -> None: ...

    def split(self, data: bytes, now_s: float) -> list[bytes]:
        """The lines that these bytes complete, each to be heard in turn."""

    def hear(self, line: bytes, now_s: float) -> list[Report]: ...

    def speak(self, now_s: float) -> bytes: ...

    def expire(self, now_s: float) -> list[Report]:
        """Fails a roll that can no longer be had."""


class ShakerKind(NamedTuple):
    dialect: Callable[..., Dialect]  # is given `roll_timeout_s`
    shakes: bool
    reads: bool
    title: str = "Shaker"
    help: str = ""


KINDS = {
    "shake": ShakerKind(
        partial(Dialogue, reads=False),
        shakes=True,
        reads=False,
        title="Shaker",
        help="It only shakes",
    ),
    "faces": ShakerKind(
        partial(Dialogue, reads=True),
        shakes=True,
        reads=True,
        title="Reading shaker",
        help="It reports the faces",
    ),
    "digits": ShakerKind(
        Digits,
        shakes=False,
        reads=True,
        title="Dice reader",
        help="It prints two digits for each throw",
    ),
}
