"""Who holds which session cookie, at a table or at the pit."""

import math
import secrets
import threading
import time
from collections.abc import Callable
from typing import NamedTuple

# Past this, a person's oldest session ends.
MAX_SESSIONS_EACH = 8


class Session(NamedTuple):
    name: str
    credential: str
    """What it was opened with, for a keeper who must notice when that changes."""

    ends_s: float


class Sessions:
    """They are kept in memory, so a restart ends them all."""

    def __init__(
        self, lifetime_s: float = math.inf, monotonic: Callable[[], float] = time.monotonic
    ) -> None:
        self._lifetime_s = lifetime_s
        self._monotonic = monotonic
        self._lock = threading.Lock()
        self._open: dict[str, Session] = {}

    def open(self, name: str, credential: str = "") -> str:
        """Gives the new session's token."""
        token = secrets.token_urlsafe(32)
        with self._lock:
            self._open[token] = Session(name, credential, self._monotonic() + self._lifetime_s)
            for old in self._tokens_of(name)[:-MAX_SESSIONS_EACH]:
                del self._open[old]
        return token

    def get(self, token: str) -> Session | None:
        session = self._open.get(token)
        return session if session and self._monotonic() < session.ends_s else None

    def close(self, token: str) -> None:
        with self._lock:
            self._open.pop(token, None)

    def close_all_of(self, name: str, but: str = "") -> None:
        with self._lock:
            for token in set(self._tokens_of(name)) - {but}:
                del self._open[token]

    def _tokens_of(self, name: str) -> list[str]:
        return [token for token, session in self._open.items() if session.name == name]
