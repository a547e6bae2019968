"""Has games analysed one at a time, behind the table's back, and remembers what was found."""

import logging
import threading
import time
from collections import OrderedDict
from collections.abc import Sequence
from typing import NamedTuple

from controller.games.backgammon.analysis.findings import Findings, analyse
from controller.games.backgammon.analysis.gnubg import Gnubg
from controller.games.backgammon.analysis.sgf import write_sgf
from controller.games.backgammon.transcript.course import Course

# Each is room for two full sittings.
MAX_WAITING = 1000
MAX_REMEMBERED = 1000
RETRY_AFTER_S = 600

_log = logging.getLogger(__name__)


class Job(NamedTuple):
    key: str  # it changes whenever a ruling changes what would be found
    course: Course


def job_for(course: Course) -> Job:
    return Job(f"{course.record.number} {write_sgf(course)}", course)


class Analyst:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._waiting: OrderedDict[str, tuple[Course, Gnubg]] = OrderedDict()
        self._found: OrderedDict[str, tuple[Findings, float]] = OrderedDict()
        self._working = False

    def ask(self, jobs: Sequence[Job], gnubg: Gnubg) -> list[Findings | None]:
        """What is found so far. The rest is begun: the latest game asked for comes first."""
        with self._lock:
            found = [self._recall(job.key) for job in jobs]
            for job, findings in zip(jobs, found, strict=True):
                if findings is None:
                    self._waiting.setdefault(job.key, (job.course, gnubg))
            while len(self._waiting) > MAX_WAITING:
                self._waiting.popitem(last=False)
            if self._waiting and not self._working:
                self._working = True
                threading.Thread(target=self._work, name="analyst", daemon=True).start()
        return found

    def _recall(self, key: str) -> Findings | None:
        if key not in self._found:
            return None
        self._found.move_to_end(key)
        findings, at_s = self._found[key]
        # A game may have passed the time limit only because the table was busy.
        return None if findings.problem and time.monotonic() > at_s + RETRY_AFTER_S else findings

    def _work(self) -> None:
        while job := self._next():
            key, (course, gnubg) = job
            try:
                findings = analyse(course, gnubg)
            except Exception:
                _log.exception("The analysis of game %d failed", course.record.number)
                findings = Findings(problem="The analysis failed; the table's log says why.")
            with self._lock:
                self._waiting.pop(key, None)
                self._found[key] = findings, time.monotonic()
                if len(self._found) > MAX_REMEMBERED:
                    self._found.popitem(last=False)

    def _next(self) -> tuple[str, tuple[Course, Gnubg]] | None:
        with self._lock:
            self._working = bool(self._waiting)
            return next(reversed(self._waiting.items()), None)
