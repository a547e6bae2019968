"""The state machine for a home-built reader that only prints two digits a line."""

import logging
import re

from controller.devices.faults import Fault
from controller.devices.ports import Failed, Read, Report
from hardware.firmware.lines import MAX_LINE_BYTES

# No throw lands this soon after its roll is armed, so such a line is about the last one.
SOONEST_THROW_S = 0.5
BROKEN_OFF_S = 0.2  # a pause this long is not within a line

_DIGITS = re.compile(rb"\s*([1-6])[ ,\t-]{0,3}([1-6])\s*")

log = logging.getLogger(__name__)


class Digits:
    """With no roll ids to go by, it takes only the first line that follows arming."""

    def __init__(self, *, roll_timeout_s: float) -> None:
        self.trouble: Fault | None = None
        self._roll_timeout_s = roll_timeout_s
        self._roll_id: str | None = None
        self._armed_s = 0.0
        self._resumed = False
        self._held, self._held_s = b"", 0.0  # the start of a line, and when its last byte came

    def connected(self, now_s: float) -> None:
        self.trouble, self._held = None, b""

    def disconnected(self) -> None:
        self.trouble = Fault.SHAKER_UNPLUGGED

    def wants_reopening(self, now_s: float) -> bool:
        return False  # silence is all that it says between throws

    def arm(self, roll_id: str, now_s: float, *, may_shake: bool) -> None:
        self._roll_id, self._armed_s, self._resumed = roll_id, now_s, not may_shake

    def disarm(self) -> None:
        self._roll_id = None

    def split(self, data: bytes, now_s: float) -> list[bytes]:
        """An overlong line is cut short, but kept: it may have been the throw."""
        if not data:
            return []
        is_old = self._held_s - self._armed_s < SOONEST_THROW_S
        if is_old and now_s - self._held_s >= BROKEN_OFF_S:
            self._held = b""
        *lines, self._held = (
            line[:MAX_LINE_BYTES] for line in re.split(rb"[\r\n]", self._held + data)
        )
        self._held_s = now_s
        return lines

    def hear(self, line: bytes, now_s: float) -> list[Report]:
        is_whole = len(line) < MAX_LINE_BYTES
        if (is_whole and not line.strip()) or line.startswith(b"#"):
            return []
        if not self._roll_id or self._resumed or now_s - self._armed_s < SOONEST_THROW_S:
            log.info("Ignored a late or unrequested line from the reader: %r", line)
            return []
        roll_id, self._roll_id = self._roll_id, None
        if is_whole and (found := _DIGITS.fullmatch(line)):
            return [Read(roll_id, (int(found[1]), int(found[2])))]
        return [Failed(roll_id, Fault.UNREADABLE)]

    def speak(self, now_s: float) -> bytes:
        return b""

    def expire(self, now_s: float) -> list[Report]:
        # It cannot be asked again, so a gap in listening loses the roll.
        fault = Fault.INTERRUPTED if self._resumed else self.trouble
        if not self._roll_id or not (fault or now_s - self._armed_s >= self._roll_timeout_s):
            return []
        roll_id, self._roll_id = self._roll_id, None
        return [Failed(roll_id, fault or Fault.NO_THROW)]
