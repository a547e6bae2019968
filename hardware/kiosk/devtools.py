"""A Chromium that is watched over its DevTools pipe, which unlike a port nobody else can reach."""

import json
import os
import signal
import subprocess
from contextlib import suppress
from typing import Any

MAX_READ_BYTES = 1 << 20

# Chromium listens on descriptor 3 and answers on 4.
_PLUMBING = 'exec "$@" --remote-debugging-pipe 3<&0 4>&1 </dev/null >&2'

Message = dict[str, Any]


class Chromium:
    def __init__(self, command: list[str]) -> None:
        their_in, self._out = os.pipe()
        self._in, their_out = os.pipe()
        self._process = subprocess.Popen(
            ["sh", "-c", _PLUMBING, "sh", *command],
            stdin=their_in,
            stdout=their_out,
            start_new_session=True,
        )
        for descriptor in their_in, their_out:
            os.close(descriptor)
        for descriptor in self._in, self._out:
            os.set_blocking(descriptor, False)
        self._held = b""

    @property
    def has_exited(self) -> bool:
        return self._process.poll() is not None

    def send(self, method: str, session: str | None = None, **params: object) -> None:
        message = {"id": 1, "method": method, "params": params}
        if session:
            message["sessionId"] = session
        with suppress(OSError):  # one that has stopped listening is found out by its silence
            os.write(self._out, json.dumps(message).encode() + b"\0")

    def receive(self) -> list[Message]:
        with suppress(BlockingIOError):
            self._held += os.read(self._in, MAX_READ_BYTES)
        *messages, self._held = self._held.split(b"\0")
        return [json.loads(message) for message in messages]

    def kill(self) -> None:
        with suppress(ProcessLookupError):
            os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()
        os.close(self._in)
        os.close(self._out)
