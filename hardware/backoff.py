"""When to try a lost device again."""

import math

SHARE_OF_OUTAGE = 0.25


class Backoff:
    """Waits longer as an outage lasts, so a knocked cable heals fast and a dead one is cheap."""

    def __init__(self, shortest_s: float, longest_s: float) -> None:
        self._shortest_s, self._longest_s = shortest_s, longest_s
        self._since_s: float | None = None
        self._due_s = -math.inf

    def is_due(self, now_s: float) -> bool:
        return now_s >= self._due_s

    def failed(self, now_s: float) -> None:
        if self._since_s is None:
            self._since_s = now_s
        wait_s = SHARE_OF_OUTAGE * (now_s - self._since_s)
        self._due_s = now_s + min(max(wait_s, self._shortest_s), self._longest_s)

    def worked(self) -> None:
        self._since_s = None
