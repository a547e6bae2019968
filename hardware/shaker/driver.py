"""The `Shaker` port over pyserial: moves bytes for a state machine, and never waits."""

import logging
import os
import termios
from contextlib import suppress
from math import inf

import serial

from controller.faults import Fault
from controller.ports import Clock, Report
from hardware.firmware.lines import Splitter
from hardware.shaker.kinds import KINDS
from hardware.shaker.settings import ShakerSettings

RECONNECT_S = 0.5
MAX_POLL_BYTES = 4096  # so that a babbling device cannot hold up the table

# pyserial lets each of these through when a cable is pulled or a setting is refused.
_PORT_ERRORS = (OSError, termios.error, ValueError)

log = logging.getLogger(__name__)


class SerialShaker:
    """Opens its port by a stable name at the first poll, and again whenever it is lost."""

    def __init__(self, settings: ShakerSettings, clock: Clock) -> None:
        kind = KINDS[settings.kind]
        self.shakes, self.reads = kind.shakes, kind.reads
        self.port_error = ""  # for the technician: why the port is not open
        self._settings = settings
        self._clock = clock
        self._dialect = kind.dialect(roll_timeout_s=settings.roll_timeout_s)
        self._port: serial.Serial | None = None
        self._splitter = Splitter()
        self._next_open_s = -inf

    @property
    def trouble(self) -> Fault | None:
        return self._dialect.trouble

    def arm(self, roll_id: str) -> None:
        self._dialect.arm(roll_id, self._clock.monotonic(), may_shake=True)

    def resume(self, roll_id: str) -> None:
        self._dialect.arm(roll_id, self._clock.monotonic(), may_shake=False)

    def disarm(self) -> None:
        self._dialect.disarm()

    def poll(self) -> list[Report]:
        now_s = self._clock.monotonic()
        reports: list[Report] = []
        try:
            if port := self._port or self._open(now_s):
                for line in self._splitter.feed(_drain(port)):
                    reports += self._dialect.hear(line, now_s)
                # Before speaking, so that a roll out of time is not ordered as it fails.
                reports += self._dialect.expire(now_s)
                self._send(port, now_s)
        except _PORT_ERRORS as error:
            self._lose_port(str(error))
        return reports + self._dialect.expire(now_s)

    def close(self) -> None:
        port, self._port = self._port, None
        if port:
            # Closing would otherwise wait for a dead device to take what is queued.
            with suppress(*_PORT_ERRORS):
                port.reset_output_buffer()
            with suppress(*_PORT_ERRORS):
                port.close()

    def _open(self, now_s: float) -> serial.Serial | None:
        if now_s < self._next_open_s:
            return None
        self._next_open_s = now_s + RECONNECT_S
        self._port = serial.Serial(
            self._settings.port, self._settings.baud, timeout=0, exclusive=True
        )
        self._splitter, self.port_error = Splitter(), ""
        self._dialect.connected(now_s)
        return self._port

    def _send(self, port: serial.Serial, now_s: float) -> None:
        if self._dialect.wants_reopening(now_s):
            self.close()
        elif data := self._dialect.speak(now_s):
            # pyserial's own write spins for ever on a full port. What is lost here is asked again.
            with suppress(BlockingIOError):
                os.write(port.fileno(), data)

    def _lose_port(self, reason: str) -> None:
        if reason != self.port_error:
            log.info("Shaker port %s: %s", self._settings.port, reason)
        self.port_error = reason
        self.close()
        self._dialect.disconnected()


def _drain(port: serial.Serial) -> bytes:
    """Reads until nothing is left: `in_waiting` misses bytes that the kernel has yet to queue."""
    data = b""
    while len(data) < MAX_POLL_BYTES and (more := port.read(MAX_POLL_BYTES - len(data))):
        data += more
    return data
