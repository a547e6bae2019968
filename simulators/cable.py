"""A USB serial cable: a real pty behind a stable name, as udev would give it."""

import os
import tty
from contextlib import suppress
from math import inf
from pathlib import Path

from controller.devices.ports import Clock

MAX_READ_BYTES = 4096


class Cable:
    """The device's end. Bytes that nobody is listening for are lost, as on a real line."""

    def __init__(self, link: Path, clock: Clock) -> None:
        self.link = link
        self.host_is_listening = False
        self._clock = clock
        self._fd, self._name = _open_pty()
        self._replug_s = inf
        try:
            link.symlink_to(self._name)
        except OSError:
            os.close(self._fd)
            raise

    def unplug(self, for_s: float) -> None:
        """It comes back under another name, as ttyACM0 returns as ttyACM1."""
        self.link.unlink(missing_ok=True)
        old_fd = self._fd
        self._fd, self._name = _open_pty()
        os.close(old_fd)
        self.host_is_listening = False
        self._replug_s = self._clock.monotonic() + for_s

    def receive(self) -> bytes:
        if self._clock.monotonic() >= self._replug_s:
            self._replug_s = inf
            self.link.symlink_to(self._name)
        data = b""
        # Linux finishes queueing a pty's bytes before it says that there are none. So reading
        # to the end gets all that was written, however loaded the machine is.
        try:
            while len(data) < MAX_READ_BYTES and (more := os.read(self._fd, MAX_READ_BYTES)):
                data += more
        except OSError as error:
            self.host_is_listening = isinstance(error, BlockingIOError)
        return data

    def send(self, data: bytes) -> None:
        if self.host_is_listening:
            with suppress(OSError):
                os.write(self._fd, data)

    def close(self) -> None:
        self.link.unlink(missing_ok=True)
        os.close(self._fd)


def _open_pty() -> tuple[int, str]:
    device_fd, host_fd = os.openpty()
    tty.setraw(host_fd)  # or it would echo
    name = os.ttyname(host_fd)
    os.close(host_fd)
    os.set_blocking(device_fd, False)
    return device_fd, name
