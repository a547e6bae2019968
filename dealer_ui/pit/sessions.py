"""Managers' passwords, lock-outs and sessions."""

import secrets
import threading
import time
from collections.abc import Callable, Mapping
from typing import NamedTuple

from werkzeug.security import check_password_hash, generate_password_hash

from controller.refusal import Forbidden, Refused

PASSWORD_CHARS = range(8, 201)
MAX_FAILURES = 5
LOCK_S = 60
SESSION_S = 12 * 3600
MAX_SESSIONS_EACH = 8

# Managers' password hashes by name, read afresh from the pit for each request.
Managers = Mapping[str, str]


def hash_password(password: str) -> str:
    if len(password) not in PASSWORD_CHARS:
        raise Refused(f"A password has {PASSWORD_CHARS[0]} to {PASSWORD_CHARS[-1]} characters.")
    return generate_password_hash(password)


class _Session(NamedTuple):
    name: str
    password_hash: str
    ends_s: float


class ManagerSessions:
    def __init__(self, monotonic: Callable[[], float] = time.monotonic) -> None:
        self._monotonic = monotonic
        self._sessions: dict[str, _Session] = {}
        self._failures: dict[str, tuple[int, float]] = {}
        # A stranger's name takes as long to refuse as a manager's.
        self._decoy = hash_password(secrets.token_hex())
        # Guesses are taken one at a time, which also bounds scrypt's memory.
        self._guessing = threading.Lock()
        self._lock = threading.Lock()

    def sign_in(self, name: str, password: str, managers: Managers) -> str:
        """Gives a session's token."""
        with self._guessing:
            right = check_password_hash(managers.get(name, self._decoy), password)
            if name not in managers or not self._admit(name, right=right):
                raise Forbidden(
                    f"Wrong name or password. After {MAX_FAILURES} wrong tries, wait {LOCK_S} s."
                )
        token = secrets.token_urlsafe(32)
        with self._lock:
            self._sessions[token] = _Session(name, managers[name], self._monotonic() + SESSION_S)
            theirs = [each for each, session in self._sessions.items() if session.name == name]
            for old in theirs[:-MAX_SESSIONS_EACH]:
                del self._sessions[old]
        return token

    def sign_out(self, token: str) -> None:
        with self._lock:
            self._sessions.pop(token, None)

    def knows(self, token: str) -> bool:
        return token in self._sessions

    def who(self, token: str, managers: Managers) -> str | None:
        """A session ends with its time, with a new password, or with the manager's removal."""
        session = self._sessions.get(token)
        if session is None or self._monotonic() >= session.ends_s:
            return None
        return session.name if managers.get(session.name) == session.password_hash else None

    def _admit(self, name: str, *, right: bool) -> bool:
        failures, last_s = self._failures.get(name, (0, 0.0))
        if failures >= MAX_FAILURES and self._monotonic() < last_s + LOCK_S:
            return False
        self._failures[name] = (0 if right else failures + 1, self._monotonic())
        return right
