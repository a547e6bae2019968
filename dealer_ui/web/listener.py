"""Moves a running server to another address, so that no session ends and nothing restarts."""

import socket
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from ipaddress import ip_address
from typing import Any

from controller.refusal import Refused


class Listener:
    """`server` is waitress's, and `listen` opens a socket or raises Refused."""

    def __init__(self, server: Any, host: str, listen: Callable[[str, int], socket.socket]) -> None:
        self.host = host
        self.port: int = server.socket.getsockname()[1]
        self._server, self._listen = server, listen

    def move_to(self, host: str) -> None:
        """If that is refused, it stays where it was."""
        moved: Future[None] = Future()

        def move() -> None:
            try:
                self._move(host)
            except Refused as refusal:
                moved.set_exception(refusal)
            else:
                moved.set_result(None)

        # Only the thread that polls the sockets may close one.
        self._server.trigger.pull_trigger(move)
        moved.result()

    def _move(self, host: str) -> None:
        server = self._server
        server.del_channel()
        server.socket.close()  # the two addresses may overlap, so the old one goes first
        try:
            listening, self.host = self._listen(host, self.port), host
        except Refused:
            self._accept_from(self._listen(self.host, self.port))
            raise
        self._accept_from(listening)
        if not ip_address(listening.getsockname()[0]).is_unspecified:
            self._hang_up_except_on(listening.getsockname()[0])

    def _accept_from(self, listening: socket.socket) -> None:
        listening.setblocking(False)
        self._server.set_socket(listening)

    def _hang_up_except_on(self, address: str) -> None:
        for channel in self._server.active_channels.values():
            with suppress(OSError):
                if channel.socket.getsockname()[0] != address:
                    channel.socket.shutdown(socket.SHUT_RDWR)
