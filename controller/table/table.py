"""The one writer: applies orders one at a time, and shows nothing before it is on the disk."""

import hashlib
import logging
import re
import threading
from collections.abc import Callable
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from controller.devices.faults import Fault
from controller.devices.ports import Clock
from controller.games.game import Moment
from controller.journal.row import Damaged, Head, Row, Unwritable
from controller.journal.writer import Journal
from controller.journal.zone import FIRST_ZONED_ID, Zone, machine_zone
from controller.refusal import Halted, Refused, Stale
from controller.table import replay, rules, subjects
from controller.table.evolve import evolve_all
from controller.table.house import House
from controller.table.messages import Event, NoteFault, Start, command_decoder
from controller.table.order import Order, Receipt
from controller.table.state import TableState

SNAPSHOT_EVERY_ROWS = 200
_COMMAND_ID = re.compile(r"[\w.:-]{1,64}", re.ASCII)

log = logging.getLogger(__name__)


class Halt(NamedTuple):
    fault: Fault
    cause: str


class Table:
    """Any thread may submit orders, and read `state`, `head` and `halt`."""

    def __init__(self, journal: Journal, clock: Clock, house: House, *, simulated: bool) -> None:
        """Carries on from the journal, and closes it later. If it is damaged, play is halted."""
        self.folder = journal.folder
        self.clock = clock
        self.state = TableState(simulated=simulated)
        self.head = Head()
        self.halt: Halt | None = None
        self.changes = 0
        self._start = Start(house, simulated)
        self._writing = threading.RLock()
        self._changed = threading.Condition()
        self._take_over(journal)

    def restart(self, open_journal: Callable[[], Journal]) -> None:
        """Do in place what a new process would, to simulate a power cut."""
        with self._writing:
            self._journal.close()
            self.halt = None
            if self._loaded:  # the settings may have been changed on the screen
                self._start = Start(self.state.next_house or self.state.house, self.state.simulated)
            self._take_over(open_journal())

    def submit(self, order: Order) -> Receipt:
        """Returns once the order is durable. Raises Refused, having changed nothing."""
        with self._writing:
            self.check_running()
            try:
                return self._answer_again(order) or self._apply(order)
            except (Damaged, Unwritable) as failure:
                self.stop_for(failure)
                raise

    def preview(self, order: Order) -> tuple[Event, ...]:
        """The events that this order would cause, or its refusal. Nothing is written."""
        with self._writing:
            self.check_running()
            try:
                return tuple(self._decide(order, self._now()))
            except Damaged as damage:
                self.stop_for(damage)
                raise

    def note(self, fault: Fault, *, present: bool) -> None:
        """Record that a fault has appeared or cleared, unless that is already recorded."""
        with self._writing:
            if not self._closed and self.halt is None and present != (fault in self.state.faults):
                try:
                    self.submit(Order(NoteFault(fault, present)))
                except Halted:
                    return  # the screen already shows the halt

    def check_running(self) -> None:
        if self._closed:
            raise Halted("The table is shutting down.")
        if halt := self.halt:
            raise Halted(f"{halt.cause} {halt.fault.advice}")

    def stop_for(self, failure: Halted) -> None:
        with self._writing:
            if self._closed or (self.halt and self.halt.fault is Fault.JOURNAL_DAMAGED):
                return
            damaged = isinstance(failure, Damaged)
            if damaged and self._started:
                self._journal.note_damage(self.head, str(failure))
            halt = Halt(
                Fault.JOURNAL_DAMAGED if damaged else Fault.JOURNAL_UNWRITABLE, str(failure)
            )
            if halt != self.halt:
                log.error("Play is halted. %s", failure)
                self.halt = halt
                self.announce()

    def try_to_resume(self) -> None:
        """End a halt for a failed write, if writing works again. A halt for damage stays."""
        with self._writing:
            if self.halt is None or self.halt.fault is not Fault.JOURNAL_UNWRITABLE:
                return
            if self._closed or not self._loaded:
                return  # the round in play was never loaded, so this takes a restart
            try:
                self._record_start()
                self._apply(Order(NoteFault(Fault.JOURNAL_UNWRITABLE, present=False)))
            except Halted as failure:
                self.stop_for(failure)
            else:
                self.halt = None
                self.announce()

    def announce(self) -> None:
        """Wake whatever is waiting for a change."""
        with self._changed:
            self.changes += 1
            self._changed.notify_all()

    def wait_for_change(self, seen: int, timeout_s: float) -> int:
        """Wait until `changes` is no longer `seen`, or for the time-out, and return it."""
        with self._changed:
            self._changed.wait_for(lambda: self.changes != seen, timeout_s)
            return self.changes

    def wait_for_writer(self) -> None:
        """Return once no order is being applied."""
        with self._writing:
            pass

    def close(self) -> None:
        """Orders that come later are refused."""
        with self._writing:
            self._closed = True
            self._journal.close()

    def _take_over(self, journal: Journal) -> None:
        self._journal = journal
        self._loaded = self._started = self._closed = False
        try:
            journal.check_format()
            self.state, self.head = replay.current(journal)
            self._loaded = True
            journal.check_no_damage_noted(self.head)
            self._record_start()
        except (Damaged, Unwritable) as failure:
            self.stop_for(failure)
        except Refused:
            journal.close()
            raise

    def _record_start(self) -> None:
        if self._started:
            return
        if self._journal.answer_to(FIRST_ZONED_ID):
            self._apply(Order(self._start))
        else:
            self._apply(Order(replace(self._start, zone=self._zone_so_far())), FIRST_ZONED_ID)
        self._started = True

    def _zone_so_far(self) -> Zone:
        ends = filter(None, map(self._journal.row, (1, self.head.seq)))
        times = [self._journal.check_row(row).local_time() for row in ends]
        return machine_zone(min(times), max(*times, self.clock.now())) if times else ()

    def _answer_again(self, order: Order) -> Receipt | None:
        if not _COMMAND_ID.fullmatch(order.id):
            raise Refused("A command's id is 1 to 64 letters, digits and marks from _ . : -")
        row = self._journal.answer_to(order.id)
        if row is None:
            return None
        # Decoded, since an earlier version may have written the command with fewer fields.
        if command_decoder.decode(row.command) != command_decoder.decode(_to_json(order.command)):
            raise Refused(f"The id {order.id} was used for another command.")
        return Receipt(row.seq, replay.events_of(row))

    def _now(self) -> Moment:
        return Moment(self.clock.now(), self.clock.monotonic(), self.clock.boot_id())

    def _decide(self, order: Order, now: Moment) -> list[Event]:
        if order.version not in (None, self.state.version):
            raise Stale("The table has moved on since that screen was drawn: look, and tap again.")
        looked_at = subjects.looks_back_at(order.command, self.state)
        past = replay.events_about(self._journal, looked_at) if looked_at else ()
        token = hashlib.sha256(f"{self.head.hash}{order.id}".encode()).hexdigest()[:12]
        return rules.decide(self.state, order, rules.Context(token, now, past))

    def _apply(self, order: Order, row_id: str | None = None) -> Receipt:
        """A fixed `row_id` must not be the order's own id, from which a new table is named."""
        before, now = self.state, self._now()
        events = self._decide(order, now)
        after = evolve_all(before, events)

        row = Row(
            seq=self.head.seq + 1,
            command_id=row_id or order.id,
            at=now.wall.astimezone().isoformat(timespec="milliseconds"),
            boot=now.boot,
            clock_synced=int(self.clock.is_synced()),
            actor=order.actor,
            witness=order.witness or "",
            subject=subjects.subject(order.command, before, after),
            command=_to_json(order.command),
            events=_to_json(events),
        ).chained_to(self.head.hash)
        head = Head(row.seq, row.hash)
        snapshot_due = row.seq % SNAPSHOT_EVERY_ROWS == 0
        self._journal.append([row], replay.to_snapshot(after, head) if snapshot_due else None)

        self.state, self.head = after, head
        self.announce()
        return Receipt(row.seq, tuple(events))


def _to_json(value: object) -> str:
    return msgspec.json.encode(value).decode()
