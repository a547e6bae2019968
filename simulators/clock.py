"""Clocks for simulated tables: one that never waits, and one that keeps real time."""

from datetime import UTC, datetime, timedelta

from hardware.clock import SystemClock


class SteppableClock(SystemClock):
    """Real time, with a wall clock that can be knocked as a power cut would knock it."""

    _error = timedelta()

    def now(self) -> datetime:
        return super().now() + self._error

    def step_wall(self, seconds: float) -> None:
        self._error += timedelta(seconds=seconds)


class ScriptClock(SteppableClock):
    """Time passes only when `advance` says so."""

    def __init__(self, start: datetime | None = None) -> None:
        super().__init__()
        self._start = start or datetime.now(UTC)
        self._elapsed_s = 0.0

    def advance(self, seconds: float) -> None:
        self._elapsed_s += seconds

    def monotonic(self) -> float:
        return self._elapsed_s

    def now(self) -> datetime:
        return self._start + timedelta(seconds=self._elapsed_s) + self._error

    def boot_id(self) -> str:
        return "script"

    def is_synced(self) -> bool:
        return False
