"""A serial port that is opened and closed off the table's loop.

Each of those sends several requests to a USB device, and a hung one holds each for 5 s.
"""

import os
import socket
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from functools import partial
from typing import Any, cast

import serial

from controller.devices.ports import Clock
from hardware.shaker.settings import ShakerSettings

WAIT_S = 0.02  # a working port takes less, and is then ready in the same turn
HUNG_AFTER_S = 3.0
MAX_READ_BYTES = 4096  # so that a babbling device cannot hold up the table

# pyserial lets each of these through when a cable is pulled or a setting is refused.
if sys.platform == "win32":
    PORT_ERRORS = (OSError, ValueError)
else:
    import termios

    PORT_ERRORS = (OSError, termios.error, ValueError)


class Port:
    """Runs one job at a time, so a hung device takes one thread."""

    def __init__(self, settings: ShakerSettings, clock: Clock) -> None:
        self.serial: serial.Serial | None = None
        self._settings, self._clock = settings, clock
        self._job: Future[serial.Serial | None] | None = None
        self._started_s = 0.0

    def open(self) -> serial.Serial | None:
        """None until it is open: ask again. Raises one of `PORT_ERRORS`."""
        if self._job is None:
            self._job = self._start(partial(open_serial, self._settings))
        if self._job.done():
            job, self._job = self._job, None
            self.serial = job.result()
        elif self._clock.monotonic() - self._started_s > HUNG_AFTER_S:
            raise TimeoutError("The device has hung: unplug it, and plug it in again.")
        return self.serial

    def close(self) -> None:
        port, self.serial = self.serial, None
        if port:
            job = self._start(partial(close_serial, port))
            self._job = None if job.done() else job

    def _start(self, work: Callable[[], serial.Serial | None]) -> Future[serial.Serial | None]:
        job: Future[serial.Serial | None] = Future()

        def run() -> None:
            try:
                job.set_result(work())
            except Exception as error:
                job.set_exception(error)

        self._started_s = self._clock.monotonic()
        threading.Thread(target=run, name="shaker-port", daemon=True).start()
        # Timed by the table's clock, so that a simulation, whose clock stands, always waits.
        while not job.done() and self._clock.monotonic() - self._started_s < WAIT_S:
            wait([job], WAIT_S / 4)
        return job


def open_serial(settings: ShakerSettings) -> serial.Serial:
    """Its port is a device, such as COM3 or /dev/ttyACM0, or pyserial's socket://HOST:PORT."""
    is_socket = settings.port.startswith("socket://")
    opener: Any = serial.serial_for_url if is_socket else serial.Serial
    port = opener(settings.port, settings.baud, timeout=0, write_timeout=WAIT_S, exclusive=True)
    if is_socket:  # or a line could wait 200 ms for the one before it to be acknowledged
        port._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return cast(serial.Serial, port)


def send(port: serial.Serial, data: bytes) -> None:
    """What a full port cannot take is dropped: the protocol asks again."""
    with suppress(BlockingIOError, serial.SerialTimeoutException):
        if sys.platform == "win32":
            port.write(data)
        else:  # here pyserial's own write spins for ever on a full port
            os.write(port.fileno(), data)


def close_serial(port: serial.Serial) -> None:
    # Closing would otherwise wait for a dead device to take what is queued.
    with suppress(*PORT_ERRORS):
        port.reset_output_buffer()
    with suppress(*PORT_ERRORS):
        port.close()


def drain(port: serial.Serial) -> bytes:
    """Reads until nothing is left: `in_waiting` misses bytes that the kernel has yet to queue."""
    data = b""
    while len(data) < MAX_READ_BYTES and (more := port.read(MAX_READ_BYTES - len(data))):
        data += more
    return data
