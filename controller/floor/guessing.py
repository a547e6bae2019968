"""What PINs and the pit's passwords share: the lock-out, and one thread that hashes."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

MAX_FAILURES = 5
FIRST_LOCK_S = 60
LONGEST_LOCK_S = 3600

T = TypeVar("T")


class Lockout(Struct, frozen=True, kw_only=True):
    """One name's wrong guesses since its last right one, timed by a clock that nobody can set."""

    failures: int = 0
    failed_boot: str = ""
    failed_at_s: float = 0

    @property
    def tripped(self) -> bool:
        """Stays true after the wait is over, until a right guess."""
        return self.failures >= MAX_FAILURES

    def wait_s(self, now_s: float) -> float:
        """Each failure past the limit doubles the wait."""
        if not self.tripped:
            return 0
        lock_s = min(FIRST_LOCK_S << (self.failures - MAX_FAILURES), LONGEST_LOCK_S)
        return max(0, self.failed_at_s + lock_s - now_s)

    def after_guess(self, now_s: float, boot: str = "", *, right: bool) -> Self:
        if right:
            return replace(self, failures=0)
        return replace(self, failures=self.failures + 1, failed_boot=boot, failed_at_s=now_s)

    def since_boot(self, now_s: float, boot: str) -> Self:
        """Nothing trustworthy says how long the power was off, so a wait starts again."""
        if self.tripped and (self.failed_boot != boot or now_s < self.failed_at_s):
            return replace(self, failed_boot=boot, failed_at_s=now_s)
        return self


def on_hashing_thread(work: Callable[[], T]) -> T:
    """The C library keeps scrypt's freed megabytes in each thread that has run it."""
    return _hashing_thread(os.getpid()).submit(work).result()


@cache
def _hashing_thread(_pid: int) -> ThreadPoolExecutor:
    """One for each process, since a thread does not survive a fork."""
    return ThreadPoolExecutor(max_workers=1, thread_name_prefix="hashing")
