"""Server-sent events: the newest state to every screen, with room always kept for the dealer."""

import threading
import time
from collections.abc import Iterator, Sized

from flask import Response
from werkzeug.exceptions import ServiceUnavailable

from controller.table.table import Table
from dealer_ui.table.view import Viewer
from dealer_ui.web.origins import is_local
from dealer_ui.web.server import MAX_DEALER_STREAMS, MAX_KIOSK_STREAMS, MAX_WATCHER_STREAMS

HEARTBEAT_S = 1.0
# A crowd of watchers stands back after a change, so that the dealer's answer goes out first.
CROWD = 3
WATCHER_LAG_S = 0.05

_BEAT = b"event: beat\ndata: {}\n\n"


class Streams:
    def __init__(self, table: Table, viewer: Viewer) -> None:
        self._table = table
        self._viewer = viewer
        self._dealers = threading.BoundedSemaphore(MAX_DEALER_STREAMS)
        self._kiosks = threading.BoundedSemaphore(MAX_KIOSK_STREAMS)
        self._watchers = threading.BoundedSemaphore(MAX_WATCHER_STREAMS)
        self._watching: set[object] = set()
        self._closed = False
        self.host: Streams | None = None
        """The table whose server this one borrows. Its screens then count as watchers there."""

    def open(self, *, dealer: bool) -> Response:
        kinds = [self._dealers if dealer else self._watchers]
        if self.host:
            kinds = [self.host._watchers]
        elif dealer and is_local():
            kinds.append(self._kiosks)
        places = next((kind for kind in kinds if kind.acquire(blocking=False)), None)
        if places is None:
            raise ServiceUnavailable("Too many screens are open on this table: close one.")
        events = self._events() if dealer else self._watch()
        response = Response(events, mimetype="text/event-stream")
        response.call_on_close(places.release)
        return response

    def close(self) -> None:
        """End every stream; an open one would hold up the server's exit."""
        self._closed = True
        self._table.announce()

    def _watch(self) -> Iterator[bytes]:
        watcher = object()
        self._watching.add(watcher)
        try:
            yield from self._events(self._watching)
        finally:
            self._watching.remove(watcher)

    def _events(self, company: Sized = ()) -> Iterator[bytes]:
        # A slow screen skips to the newest state, so nothing queues up behind it.
        sent = None
        while not (self._closed or (self.host and self.host._closed)):
            revision, state = self._viewer.latest()
            yield _BEAT if revision == sent else b"event: state\ndata: " + state + b"\n\n"
            sent = revision
            self._table.wait_for_change(revision, HEARTBEAT_S)
            if len(company) >= CROWD:
                time.sleep(WATCHER_LAG_S)
