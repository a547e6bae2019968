"""Serves an application on waitress, from a thread of its own."""

import errno
import socket
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from flask import Flask
from waitress import wasyncore
from waitress.channel import HTTPChannel
from waitress.server import create_server

from controller.refusal import Refused
from dealer_ui.web.app import MAX_REQUEST_BYTES
from dealer_ui.web.listener import Listener

# Each stream holds one of the server's threads for as long as it is open.
MAX_DEALER_STREAMS = 6
MAX_KIOSK_STREAMS = 2  # more for dealers, which only this machine may take
MAX_WATCHER_STREAMS = 26
# These are left for commands and pages when every stream is taken.
SPARE_THREADS = 8
MAX_CONNECTIONS = 400
MAX_HEADER_BYTES = 32 * 1024
MAX_UNSENT_BYTES = 2**20
IDLE_CONNECTION_S = 30
# A screen that vanished without a word would otherwise keep its stream for many minutes.
UNACKNOWLEDGED_MS = 5000


class _Channel(HTTPChannel):
    """In a full house, a new connection takes the place of one that is not being answered.

    That is the oldest from the address that has the most, so a crowd displaces only itself.
    """

    def add_channel(self, map: Any = None) -> None:
        server: Any = self.server
        open_ = [each for each in server.active_channels.values() if not each.will_close]
        waiting = [each for each in open_ if not each.requests]
        if len(open_) >= MAX_CONNECTIONS and waiting:
            crowds = Counter(each.addr[0] for each in waiting)
            oldest = max(waiting, key=lambda each: (crowds[each.addr[0]], -each.creation_time))
            oldest.will_close = True
            # A peer that has stopped reading would never let it become writable, and so close.
            with suppress(OSError):
                oldest.socket.shutdown(socket.SHUT_RDWR)
        super().add_channel(map)


@contextmanager
def serve(app: Flask, host: str, port: int) -> Iterator[int]:
    """Serve until the block ends. Gives the port, which is a free one if `port` is 0."""
    listener = _listen(host, port)
    channels: dict[int, Any] = {}
    server: Any = create_server(
        app,
        map=channels,
        sockets=[listener],
        ident="Jumpbar",
        threads=MAX_DEALER_STREAMS + MAX_KIOSK_STREAMS + MAX_WATCHER_STREAMS + SPARE_THREADS,
        connection_limit=2 * MAX_CONNECTIONS,  # waitress would stop accepting; _Channel makes room
        channel_timeout=IDLE_CONNECTION_S,
        max_request_header_size=MAX_HEADER_BYTES,
        # Above Flask's limit, so that a body a little too large is refused in words.
        max_request_body_size=4 * MAX_REQUEST_BYTES,
        outbuf_high_watermark=MAX_UNSENT_BYTES,
        asyncore_use_poll=True,
        clear_untrusted_proxy_headers=False,  # nothing trusts them, and `is_local` looks for them
    )
    server.channel_class = _Channel
    app.extensions["listener"] = Listener(server, host, _listen)
    thread = threading.Thread(target=server.run, name="web", daemon=True)
    thread.start()
    try:
        yield listener.getsockname()[1]
    finally:
        if streams := app.extensions.get("streams"):
            streams.close()
        server.accepting = False
        server.task_dispatcher.shutdown()
        # Sockets are closed by the thread that polls them; with none left, it ends.
        # Unless locked out, it could close the trigger's own pipe before that is written to.
        with server.trigger.lock:
            server.trigger.thunks.append(lambda: wasyncore.close_all(channels))
            server.trigger.pull_trigger()
        thread.join()


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except (OSError, OverflowError) as error:
        busy = isinstance(error, OSError) and error.errno == errno.EADDRINUSE
        cause = "it is in use, so stop what is there or choose another port" if busy else error
        raise Refused(f"Cannot listen on {host}, port {port}: {cause}.") from error
    if hasattr(socket, "TCP_USER_TIMEOUT"):  # Linux only; accepted sockets inherit it
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, UNACKNOWLEDGED_MS)
    return listener
