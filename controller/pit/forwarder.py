"""Forwards a running table's journal on a thread of its own, so that play never waits for it."""

import logging
import random
import threading
import time
from typing import NamedTuple

from controller.devices.faults import Fault
from controller.journal.reader import JournalReader
from controller.journal.row import Damaged, Head
from controller.pit.link import check_url, connect
from controller.pit.uploader import CheckIn, Diverged, Uploader
from controller.refusal import Refused
from controller.table.table import Table

# A batch holds the interpreter for a few milliseconds, and a rest follows each one.
BATCH_ROWS = 250

log = logging.getLogger(__name__)


class Pace(NamedTuple):
    look_s: float = 0.5
    rest_s: float = 0.02
    heartbeat_s: float = 10.0
    patience_s: float = 20.0
    first_retry_s: float = 1.0
    longest_retry_s: float = 30.0
    grace_s: float = 15.0
    """An outage shorter than this is not worth the dealer's attention."""

    last_call_s: float = 2.0


USUAL_PACE = Pace()


class Forwarder:
    def __init__(self, table: Table, url: str, pace: Pace = USUAL_PACE) -> None:
        """Raises Refused if the URL cannot be read, but does not yet call it."""
        check_url(url)
        self._table = table
        self._url = url
        self._pace = pace
        self._checked = Head()
        self._damage: Diverged | None = None
        self._failing_since_s: float | None = None
        self._retry_s = pace.first_retry_s
        self._logged = ""
        self._closing = threading.Event()
        self._noting = threading.Lock()
        self._thread = threading.Thread(target=self._run, name="pit", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def close(self) -> None:
        """Gives the last rows a moment to leave. Call it before closing the table."""
        with self._noting:
            self._closing.set()
        if self._thread.is_alive():
            self._thread.join(self._pace.last_call_s)

    def _run(self) -> None:
        pace = self._pace
        while not self._closing.is_set():
            try:
                with (
                    connect(self._url, pace.patience_s) as db,
                    # Unchecked, since the uploader must tell the pit what it finds.
                    JournalReader(self._table.folder, checked=False) as journal,
                ):
                    self._forward(Uploader(db, journal, pace.patience_s))
            except (Diverged, Damaged) as difference:
                self._report(difference)
            except Exception as error:  # any failure is retried
                self._fail(error)
            # Spread out, so that a whole floor does not call a restarted pit at once.
            self._closing.wait(self._retry_s * random.uniform(0.5, 1.0))
            self._retry_s = min(2 * self._retry_s, pace.longest_retry_s)

    def _forward(self, uploader: Uploader) -> None:
        told, heartbeat_due_s, behind = None, 0.0, 0
        held = uploader.pit_head().seq
        to_check = held
        try:
            uploader.check_end()
        except Diverged as damage:
            self._damage = damage
        while True:
            last_call = self._closing.is_set()
            if behind or held < self._table.head.seq:
                held = uploader.send(BATCH_ROWS).stop - 1
            checking = self._check_a_batch(uploader, to_check)
            news = (self._status(), held >= self._table.head.seq, checking)
            if news != told or behind or time.monotonic() >= heartbeat_due_s:
                behind = uploader.check_in(news[0], checked=not checking and not self._damage)
                told, heartbeat_due_s = news, time.monotonic() + self._pace.heartbeat_s
                self._succeed()
            if last_call:
                return
            self._closing.wait(self._pace.rest_s if behind or checking else self._pace.look_s)

    def _check_a_batch(self, uploader: Uploader, through: int) -> bool:
        """Go once over the rows that the pit already had. Says whether any are left."""
        if self._damage or self._checked.seq >= through:
            return False
        try:
            self._checked = uploader.check_chain(
                self._checked, min(self._checked.seq + BATCH_ROWS, through)
            )
        except Diverged as damage:
            # Keep forwarding: new rows still chain on from the pit's copy, and the card may die.
            self._damage = damage
        return True

    def _status(self) -> CheckIn:
        halt = self._table.halt
        return CheckIn.of(self._table.state, halt.fault if halt else None)

    def _succeed(self) -> None:
        self._retry_s = self._pace.first_retry_s
        if self._damage:
            self._report(self._damage)
            return
        self._failing_since_s = None
        self._log(logging.INFO, "Forwarding to the pit.")
        self._note(Fault.PIT_UNREACHABLE, present=False)
        self._note(Fault.PIT_DIVERGED, present=False)

    def _report(self, difference: Refused) -> None:
        self._failing_since_s = None
        self._note(Fault.PIT_UNREACHABLE, present=False)
        self._note(Fault.PIT_DIVERGED, present=True)
        self._log(logging.ERROR, str(difference))

    def _fail(self, error: Exception) -> None:
        now_s = time.monotonic()
        if self._failing_since_s is None:
            self._failing_since_s = now_s
        if now_s - self._failing_since_s >= self._pace.grace_s:
            self._note(Fault.PIT_UNREACHABLE, present=True)
        cause = str(error) if isinstance(error, Refused) else f"Forwarding failed: {error!r}"
        self._log(logging.WARNING, cause)

    def _note(self, fault: Fault, *, present: bool) -> None:
        with self._noting:
            if not self._closing.is_set():
                self._table.note(fault, present=present)

    def _log(self, level: int, message: str) -> None:
        if message != self._logged:
            self._logged = message
            log.log(level, "%s", message)
