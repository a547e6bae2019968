"""The system's clocks, and how far its wall time can be trusted."""

import time
import uuid
from datetime import UTC, datetime
from pathlib import Path

_BOOT_ID = Path("/proc/sys/kernel/random/boot_id")
_SYNCED = Path("/run/systemd/timesync/synchronized")


class SystemClock:
    def __init__(self) -> None:
        self._boot_id = (_BOOT_ID.read_text() if _BOOT_ID.exists() else uuid.uuid4().hex)[:8]

    def monotonic(self) -> float:
        return time.monotonic()

    def now(self) -> datetime:
        return datetime.now(UTC)

    def boot_id(self) -> str:
        return self._boot_id

    def is_synced(self) -> bool:
        return _SYNCED.exists()
