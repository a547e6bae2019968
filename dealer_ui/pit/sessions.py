"""Managers' passwords, lock-outs and sessions."""

import secrets
import threading
import time
from collections.abc import Callable, Mapping

from werkzeug.security import check_password_hash, generate_password_hash

from controller.floor.guessing import FIRST_LOCK_S, MAX_FAILURES, Lockout, on_hashing_thread
from controller.messages import tidy
from controller.refusal import Forbidden, Refused
from dealer_ui.web.sessions import Sessions

PASSWORD_CHARS = range(8, 201)
SESSION_S = 12 * 3600

# Managers' password hashes by name, read afresh from the pit for each request.
Managers = Mapping[str, str]


def hash_password(password: str) -> str:
    if len(password) not in PASSWORD_CHARS:
        raise Refused(f"A password has {PASSWORD_CHARS[0]} to {PASSWORD_CHARS[-1]} characters.")
    return on_hashing_thread(lambda: generate_password_hash(password))


class ManagerSessions:
    def __init__(self, monotonic: Callable[[], float] = time.monotonic) -> None:
        self._monotonic = monotonic
        self._sessions = Sessions(SESSION_S, monotonic)
        self._lockouts: dict[str, Lockout] = {}
        # A stranger's name takes as long to refuse as a manager's.
        self._decoy = hash_password(secrets.token_hex())
        self._guessing = threading.Lock()

    def sign_in(self, name: str, password: str, managers: Managers) -> str:
        """Gives a session's token."""
        if name not in managers:
            name = next((each for each in managers if tidy(each) == tidy(name)), name)
        hashed = managers.get(name, self._decoy)
        with self._guessing:
            right = on_hashing_thread(lambda: check_password_hash(hashed, password))
            if name not in managers or not self._admit(name, right=right):
                raise Forbidden(
                    f"Wrong name or password. {MAX_FAILURES} wrong tries lock a name for "
                    f"{FIRST_LOCK_S} s, and each further one doubles that."
                )
        return self._sessions.open(name, hashed)

    def sign_out(self, token: str) -> None:
        self._sessions.close(token)

    def knows(self, token: str) -> bool:
        return self._sessions.get(token) is not None

    def who(self, token: str, managers: Managers) -> str | None:
        """A session ends with its time, with a new password, or with the manager's removal."""
        session = self._sessions.get(token)
        return (
            session.name if session and managers.get(session.name) == session.credential else None
        )

    def _admit(self, name: str, *, right: bool) -> bool:
        lockout, now_s = self._lockouts.get(name, Lockout()), self._monotonic()
        if lockout.wait_s(now_s):
            return False
        self._lockouts[name] = lockout.after_guess(now_s, right=right)
        return right
