"""A simulated device's serial cable: a pty, or where there is none, a socket on this machine."""

import os
import socket
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from math import inf
from pathlib import Path
from typing import Protocol

from controller.devices.ports import Clock
from controller.refusal import Refused

MAX_READ_BYTES = 4096


class Cable(Protocol):
    """The device's end. Bytes that nobody is listening for are lost, as on a real line."""

    port: str  # for the host to open
    host_is_listening: bool

    def unplug(self, for_s: float) -> None: ...

    def receive(self) -> bytes: ...

    def send(self, data: bytes) -> None: ...


@contextmanager
def lay_cable(clock: Clock, link: Path | None = None) -> Iterator[Cable]:
    if sys.platform == "win32" and not link:
        with closing(SocketCable(clock)) as socket_cable:
            yield socket_cable
        return
    with (
        tempfile.TemporaryDirectory(prefix="jumpbar-") as folder,
        closing(PtyCable(link or Path(folder, "shaker"), clock)) as cable,
    ):
        yield cable


class PtyCable:
    """A real pty behind a stable name, as udev would give it."""

    def __init__(self, link: Path, clock: Clock) -> None:
        self.link, self.port = link, str(link)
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


class SocketCable:
    """The host opens it by pyserial's socket:// URL."""

    def __init__(self, clock: Clock) -> None:
        self._server = socket.create_server(("127.0.0.1", 0))
        self._server.setblocking(False)
        self.port = f"socket://127.0.0.1:{self._server.getsockname()[1]}"
        self.host_is_listening = False
        self._clock, self._replug_s = clock, -inf
        self._host: socket.socket | None = None

    def unplug(self, for_s: float) -> None:
        self._hang_up()
        self._replug_s = self._clock.monotonic() + for_s

    def receive(self) -> bytes:
        with suppress(BlockingIOError, ConnectionError):
            host, _ = self._server.accept()
            self._hang_up()
            host.setblocking(False)
            host.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self._host, self.host_is_listening = host, True
        try:
            is_plugged_in = self._clock.monotonic() >= self._replug_s
            if self._host and is_plugged_in and (data := self._host.recv(MAX_READ_BYTES)):
                return data
        except BlockingIOError:
            return b""
        except ConnectionError:
            pass
        self._hang_up()
        return b""

    def send(self, data: bytes) -> None:
        if self._host:
            with suppress(OSError):
                self._host.send(data)

    def close(self) -> None:
        self._hang_up()
        self._server.close()

    def _hang_up(self) -> None:
        if self._host:
            self._host.close()
        self._host, self.host_is_listening = None, False


def _open_pty() -> tuple[int, str]:
    if sys.platform == "win32":
        raise Refused("Windows has no pseudo-terminal to link to.")
    import tty

    device_fd, host_fd = os.openpty()
    tty.setraw(host_fd)  # or it would echo
    name = os.ttyname(host_fd)
    os.close(host_fd)
    os.set_blocking(device_fd, False)
    return device_fd, name
