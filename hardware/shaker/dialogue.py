"""The host's half of the shaker protocol: a pure state machine, with no port and no clock."""

import logging
from collections import deque
from dataclasses import dataclass
from math import inf

from controller.devices.faults import Fault
from controller.devices.ports import Failed, Read, Report, Shaken
from hardware.firmware.lines import Splitter, seal
from hardware.shaker.protocol import (
    VERSION,
    Beat,
    Done,
    Fail,
    Greeting,
    Reply,
    Unknown,
    parse,
)

REPEAT_S = 0.5
SILENT_AFTER_S = 3.0  # six heartbeats, and longer than an Arduino takes to boot
REOPEN_AFTER_S = 10.0
# Later than this, the motor would surprise the dealer, and the camera may have read the old dice.
ORDER_WITHIN_S = 4.0
MAX_OWED_ACKS = 8

log = logging.getLogger(__name__)


@dataclass
class _Armed:
    roll_id: str
    armed_s: float
    may_shake: bool
    if_unknown: Fault = Fault.INTERRUPTED
    boot_id: str | None = None  # the one boot that was ever told to shake for this roll
    reported: bool = False


class Dialogue:
    """Repeats its question until it is answered, so a lost or damaged line costs only time."""

    def __init__(self, *, reads: bool, roll_timeout_s: float) -> None:
        self.trouble: Fault | None = None
        self._reads = reads
        self._roll_timeout_s = roll_timeout_s
        self._boot_id: str | None = None
        self._armed: _Armed | None = None
        self._owed_acks: deque[str] = deque(maxlen=MAX_OWED_ACKS)
        self._heard_s = self._asked_s = -inf
        self._splitter = Splitter()

    def connected(self, now_s: float) -> None:
        self._splitter = Splitter()
        self._heard_s, self._asked_s = now_s, -inf

    def disconnected(self) -> None:
        self.trouble, self._boot_id = Fault.SHAKER_UNPLUGGED, None

    def wants_reopening(self, now_s: float) -> bool:
        return now_s - self._heard_s > REOPEN_AFTER_S

    def arm(self, roll_id: str, now_s: float, *, may_shake: bool) -> None:
        if not self._armed or self._armed.roll_id != roll_id:
            self.disarm()
        elif may_shake:
            return
        self._armed = _Armed(roll_id, now_s, may_shake)
        self._asked_s = -inf

    def disarm(self) -> None:
        if self._armed:
            self._owed_acks.append(self._armed.roll_id)
        self._armed = None

    def split(self, data: bytes, now_s: float) -> list[bytes]:
        return self._splitter.feed(data)

    def hear(self, line: bytes, now_s: float) -> list[Report]:
        message = parse(line)
        if message is None:
            log.debug("Ignored a damaged line from the shaker: %r", line)
            return []
        # A shaker that beats but never answers HELLO cannot hear us, which is as bad as silence.
        if self._boot_id or isinstance(message, Greeting):
            self._heard_s = now_s
        if isinstance(message, Greeting):
            self._meet(message)
        elif not isinstance(message, Beat):
            return self._answer(message)
        elif message.boot_id != self._boot_id:
            self._boot_id = None
        return []

    def speak(self, now_s: float) -> bytes:
        """What to send now. Asked only while the port is open."""
        if now_s - self._heard_s > SILENT_AFTER_S:
            self.trouble, self._boot_id = Fault.SHAKER_SILENT, None
        lines = []
        while self._boot_id and self._owed_acks:
            lines.append(f"ACK {self._owed_acks.popleft()}")
        if now_s - self._asked_s >= REPEAT_S and (question := self._question(now_s)):
            self._asked_s = now_s
            lines.append(question)
        return b"".join(map(seal, lines))

    def expire(self, now_s: float) -> list[Report]:
        armed = self._armed
        if not armed or armed.reported:
            return []
        unordered = armed.may_shake and armed.boot_id is None
        if now_s - armed.armed_s < (ORDER_WITHIN_S if unordered else self._roll_timeout_s):
            return []
        armed.reported = True
        return [Failed(armed.roll_id, self.trouble or Fault.SHAKER_SILENT)]

    def _meet(self, greeting: Greeting) -> None:
        needed = {"shake", "read"} if self._reads else {"shake"}
        if greeting.version == VERSION and needed <= greeting.abilities:
            self.trouble, self._boot_id, self._asked_s = None, greeting.boot_id, -inf
        else:
            self.trouble, self._boot_id = Fault.SHAKER_UNSUPPORTED, None

    def _question(self, now_s: float) -> str | None:
        armed = self._armed
        if self._boot_id is None:
            return "HELLO"
        if not armed or armed.reported:
            return None
        if armed.may_shake and armed.boot_id in (None, self._boot_id):
            if now_s - armed.armed_s < ORDER_WITHIN_S:
                armed.boot_id, armed.if_unknown = self._boot_id, Fault.SHAKER_RESTARTED
                return f"ROLL {armed.roll_id} {self._boot_id}"
            armed.if_unknown = Fault.NO_SHAKE  # the same boot, so the order never reached it
        return f"ASK {armed.roll_id}"

    def _answer(self, reply: Reply) -> list[Report]:
        armed = self._armed
        if not armed or armed.reported or reply.roll_id != armed.roll_id:
            log.info("Ignored a late or unrequested reply from the shaker: %s", reply)
            return []
        report = self._report(reply, armed)
        armed.reported = report is not None
        return [report] if report else []

    def _report(self, reply: Reply, armed: _Armed) -> Report | None:
        match reply:
            case Done(roll_id) if not self._reads:
                return Shaken(roll_id)
            case Done(roll_id, faces):
                return Read(roll_id, faces) if faces else Failed(roll_id, Fault.SHAKER_UNSUPPORTED)
            case Fail(roll_id, fault):
                return Failed(roll_id, fault)
            case Unknown(roll_id):
                return Failed(roll_id, armed.if_unknown)
        return None
