"""Tells systemd that the table is up, and still turning. Does nothing outside systemd."""

import os
import socket
import time
from contextlib import suppress

FEED_EVERY_S = 1.0

_next_feed_s = 0.0


def ready() -> None:
    _notify(b"READY=1")


def feed() -> None:
    """Call from the writer loop on every turn: a timer thread would outlive a hung writer."""
    global _next_feed_s
    if (now_s := time.monotonic()) >= _next_feed_s:
        _next_feed_s = now_s + FEED_EVERY_S
        _notify(b"WATCHDOG=1")


def _notify(message: bytes) -> None:
    address = os.environ.get("NOTIFY_SOCKET")
    if not address:
        return
    if address.startswith("@"):  # the abstract namespace
        address = "\0" + address[1:]
    with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as sender:
        sender.setblocking(False)
        sender.sendto(message, address)
