"""A Raspberry Pi as pi/install.sh sets it up: its USB sticks, power and systemd's watchdog."""

import os
import socket
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from controller.refusal import Refused

MEDIA = Path("/media")
POWER_OFF = ("systemctl", "--no-ask-password", "poweroff")
POWER_OFF_TIMEOUT_S = 3
FEED_EVERY_S = 1.0

_next_feed_s = 0.0


class LinuxMachine:
    def __init__(self, media: Path = MEDIA, power_off: Sequence[str] = POWER_OFF) -> None:
        self._media, self._power_off = media, power_off

    def sticks(self) -> list[Path]:
        # A folder that outlived its stick is on the table's own card.
        return sorted(folder for folder in self._media.glob("usb-*") if os.path.ismount(folder))

    def shut_down(self) -> None:
        try:
            ran = subprocess.run(
                self._power_off, capture_output=True, text=True, timeout=POWER_OFF_TIMEOUT_S
            )
        except (OSError, subprocess.TimeoutExpired) as error:
            raise Refused(f"The computer did not shut down: {error}.") from error
        # A negative code is a signal: the shutdown has already reached that process.
        if ran.returncode > 0:
            cause = ran.stderr.strip().partition("\n")[0].rstrip(".")
            raise Refused(f"The computer did not shut down: {cause or 'it gave no cause'}.")


def notify_ready() -> None:
    _notify(b"READY=1")


def feed_watchdog() -> None:
    """Call from the writer loop on every turn: a timer thread would outlive a hung writer."""
    global _next_feed_s
    if (now_s := time.monotonic()) >= _next_feed_s:
        _next_feed_s = now_s + FEED_EVERY_S
        _notify(b"WATCHDOG=1")


def _notify(message: bytes) -> None:
    """Does nothing outside systemd."""
    address = os.environ.get("NOTIFY_SOCKET")
    if sys.platform != "linux" or not address:
        return
    if address.startswith("@"):  # the abstract namespace
        address = "\0" + address[1:]
    with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as sender:
        sender.setblocking(False)
        sender.sendto(message, address)
