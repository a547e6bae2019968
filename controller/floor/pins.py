"""The staff's PINs and their lock-outs, kept out of the journal, which is copied to the pit."""

import hashlib
import hmac
import logging
import os
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from math import ceil
from pathlib import Path

import msgspec
from msgspec import Struct

from controller.devices.ports import Clock
from controller.files.disk import lock, replace_durably
from controller.floor.guessing import MAX_FAILURES, Lockout, on_hashing_thread
from controller.refusal import Forbidden, Refused

PINS_FILE = "pins.json"
FORMAT_VERSION = 1
SCRYPT_COST = 2**14  # 16 MB for each guess

log = logging.getLogger(__name__)


class WrongPin(Forbidden):
    pass


class LockedOut(Forbidden):
    pass


class _Entry(Lockout, frozen=True):
    salt: bytes
    cost: int
    digest: bytes


class _Header(Struct):
    format: int


class _File(_Header):
    pins: dict[str, _Entry]


def check_digits(pin: str) -> None:
    if not re.fullmatch(r"[0-9]{4}", pin):
        raise Refused("A PIN is four digits.")


class PinBook:
    """Any thread or process may use one. Guesses are taken strictly one at a time."""

    def __init__(self, folder: Path, clock: Clock, cost: int = SCRYPT_COST) -> None:
        self._path = folder / PINS_FILE
        self._clock = clock
        self._cost = cost
        self._lock = threading.Lock()
        self._unsaved: dict[str, _Entry] = {}

    def names(self) -> set[str]:
        """Everyone who has a PIN."""
        return {*self._load()}

    def is_readable(self) -> bool:
        try:
            self._load()
        except Refused:
            return False
        return True

    def is_locked_out(self, name: str) -> bool:
        """True from too many wrong PINs until the right one, or a new one."""
        entry = self._load().get(name)
        return entry is not None and entry.tripped

    def set(self, name: str, pin: str) -> None:
        """Give this person a new PIN, which also lifts any lock-out."""
        check_digits(pin)
        salt = os.urandom(16)
        with self._alone():
            entry = _Entry(salt, self._cost, _digest(pin, salt, self._cost))
            self._save(self._load() | {name: entry})

    def adopt(self, older: "PinBook") -> None:
        """Takes in its PINs. Those already here win, as one may have been changed for a reason."""
        if theirs := older._load():
            with self._alone():
                self._save(theirs | self._load())

    def forget(self, name: str) -> None:
        with self._alone():
            self._save({other: entry for other, entry in self._load().items() if other != name})

    def check(self, name: str, pin: str) -> None:
        """Returns only for the right PIN. Raises WrongPin or LockedOut."""
        with self._alone():
            entry = self._load().get(name)
            if entry is None:
                raise WrongPin("That name has no PIN: ask a supervisor to set one.")
            self._check_unlocked(name, entry)
            right = hmac.compare_digest(entry.digest, _digest(pin, entry.salt, entry.cost))
            after = entry.after_guess(self._clock.monotonic(), self._clock.boot_id(), right=right)
            if after != entry:
                self._note(name, after)
            if not right:
                self._check_unlocked(name, after)
                left = MAX_FAILURES - after.failures
                raise WrongPin(f"Wrong PIN: {left} {'try' if left == 1 else 'tries'} left.")

    def _check_unlocked(self, name: str, entry: _Entry) -> None:
        now_s = self._clock.monotonic()
        if (timed := entry.since_boot(now_s, self._clock.boot_id())) != entry:
            self._note(name, timed)
        if minutes := ceil(timed.wait_s(now_s) / 60):
            raise LockedOut(
                f"Too many wrong PINs: wait {minutes} min, or ask a supervisor for a new PIN."
            )

    def _note(self, name: str, entry: _Entry) -> None:
        """A full disk must neither keep the staff out nor give a guesser free tries."""
        self._unsaved[name] = entry
        try:
            self._save(self._load())
        except Refused as failure:
            log.warning("%s", failure)

    @contextmanager
    def _alone(self) -> Iterator[None]:
        folder = self._path.parent
        folder.mkdir(parents=True, exist_ok=True)
        with self._lock:
            descriptor = lock(folder, folder / "pins.lock", wait=True)
            try:
                yield
            finally:
                os.close(descriptor)

    def _load(self) -> dict[str, _Entry]:
        try:
            text = self._path.read_bytes()
            if (found := msgspec.json.decode(text, type=_Header).format) > FORMAT_VERSION:
                raise Refused(f"{self._path} has format {found}, from a newer Jumpbar: upgrade.")
            return msgspec.json.decode(text, type=_File).pins | self._unsaved
        except FileNotFoundError:
            return {}
        except (OSError, msgspec.DecodeError, UnicodeError, RecursionError) as error:
            raise Refused(
                f"{self._path} cannot be read: {error}. "
                "Restore it, or remove it and give new PINs with `jumpbar staff pin`."
            ) from error

    def _save(self, pins: dict[str, _Entry]) -> None:
        try:
            replace_durably(self._path, msgspec.json.encode(_File(FORMAT_VERSION, pins)), 0o600)
        except OSError as error:
            raise Refused(f"{self._path} cannot be written: {error.strerror}.") from error
        self._unsaved = {}


def _digest(pin: str, salt: bytes, cost: int) -> bytes:
    return on_hashing_thread(
        partial(hashlib.scrypt, pin.encode(), salt=salt, n=cost, r=8, p=1, dklen=32)
    )
