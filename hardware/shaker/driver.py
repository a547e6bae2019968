"""The `Shaker` port over pyserial: moves bytes for a state machine, and never waits."""

import logging

import serial

from controller.devices.faults import Fault
from controller.devices.ports import Clock, Report
from hardware.backoff import Backoff
from hardware.shaker.kinds import KINDS
from hardware.shaker.port import PORT_ERRORS, Port, drain, send
from hardware.shaker.settings import ShakerSettings

RECONNECT_S, LONGEST_RECONNECT_S = 0.5, 5.0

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
        self._port = Port(settings, clock)
        self._reconnecting = Backoff(RECONNECT_S, LONGEST_RECONNECT_S)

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
            if port := self._port.serial or self._open(now_s):
                for line in self._dialect.split(drain(port), now_s):
                    reports += self._dialect.hear(line, now_s)
                # Before speaking, so that a roll out of time is not ordered as it fails.
                reports += self._dialect.expire(now_s)
                self._send(port, now_s)
                self._reconnecting.worked()
        except PORT_ERRORS as error:
            self._reconnecting.failed(now_s)
            self._lose_port(str(error))
        return reports + self._dialect.expire(now_s)

    def close(self) -> None:
        self._port.close()

    def _open(self, now_s: float) -> serial.Serial | None:
        port = self._port.open() if self._reconnecting.is_due(now_s) else None
        if port:
            self.port_error = ""
            self._dialect.connected(now_s)
        return port

    def _send(self, port: serial.Serial, now_s: float) -> None:
        if self._dialect.wants_reopening(now_s):
            self.close()
        elif data := self._dialect.speak(now_s):
            send(port, data)

    def _lose_port(self, reason: str) -> None:
        if reason != self.port_error:
            log.info("Shaker port %s: %s", self._settings.port, reason)
        self.port_error = reason
        self.close()
        self._dialect.disconnected()
