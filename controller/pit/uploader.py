"""Uploads one journal's rows to the pit, starting after the last row that the pit holds."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Self

import msgspec
from msgspec import Struct
from psycopg.errors import UniqueViolation

from controller.devices.faults import Fault
from controller.floor.state import Alarm
from controller.journal.reader import JournalReader
from controller.journal.row import Damaged, Head, Row
from controller.pit import schema
from controller.pit.link import PATIENCE_S, Database, within
from controller.records.counts import Counts, counts_of
from controller.refusal import Refused
from controller.table import replay
from controller.table.messages import TableFounded
from controller.table.state import TableState

SYNC_BATCH_ROWS = 10_000

_COLUMNS = ", ".join(["table_id", *Row._fields, *Counts._fields])
_COPY = f"COPY pit.journal ({_COLUMNS}) FROM STDIN (FORMAT BINARY)"
COPY_TYPES = ["text", "int8", "text", "text", "text", "int4", *["text"] * 6, "int4", "int4"]
_ALARM_NAMELESS = """
SELECT pit.raise_alarm(id, %s) FROM pit.own_tables
WHERE NOT pit.caller_is_owner() OR EXISTS (SELECT FROM pit.rows_of(id, %s, 1) WHERE hash = %s)
"""


class Diverged(Refused):
    """The journal is not the one that the pit has been copying. The pit has been told."""


class CheckIn(Struct, frozen=True):
    """What a table says of itself each time that it calls the pit."""

    name: str | None
    game: str
    shift_open: bool
    dealer: str | None
    held: str | None
    dice_alarm: bool
    faults: tuple[str, ...]

    @classmethod
    def of(cls, state: TableState, halted_by: Fault | None = None) -> Self:
        floor = state.floor
        # If the pit gets this, it is reachable.
        faults = (f for f in (halted_by, *state.faults) if f and f is not Fault.PIT_UNREACHABLE)
        return cls(
            # A table that could not read its journal does not know its name.
            name=state.house.table_name if state.table_id else None,
            game=state.game,
            shift_open=floor.shift_open,
            dealer=floor.dealer,
            held=floor.hold,
            dice_alarm=floor.dice is not None and floor.dice.alarm is Alarm.RAISED,
            faults=tuple(faults),
        )


class Uploader:
    """Every method may raise Diverged. Making one sets up the pit, and registers the table."""

    def __init__(
        self, db: Database, journal: JournalReader, patience_s: float = PATIENCE_S
    ) -> None:
        self._db = db
        self._journal = journal
        self._patience_s = patience_s
        with within(db, patience_s):
            schema.ensure(db)
        try:
            founded = _founding(journal)
        except Damaged as damage:
            self._alarm_nameless(damage)
            raise
        with within(db, patience_s):
            admit = "SELECT pit.admit(%s, %s)"
            [(admitted,)] = db.execute(admit, [founded.table_id, founded.simulated])
        self.table_id: str = admitted
        if admitted != founded.table_id:
            raise self._alarm(
                f"Role {db.info.user} forwards table {admitted}, "
                f"but came with the journal of table {founded.table_id}."
            )

    def pit_head(self) -> Head:
        """The pit's last row, which the journal must hold too."""
        with within(self._db, self._patience_s):
            found = self._db.execute("SELECT * FROM pit.head_of(%s)", [self.table_id]).fetchone()
        if found is None:
            return Head()
        head = Head(*found)
        with self.alarming():
            self._journal.check_reaches(head)
        return head

    def send(self, most_rows: int) -> range:
        """Send one batch, whole or not at all, and give its row numbers."""
        head = start = self.pit_head()
        through = min(start.seq + most_rows, self._journal.head().seq)
        if through > start.seq:
            # A clash means that another uploader got there first. The next batch checks its work.
            with self.alarming(), within(self._db, self._patience_s), suppress(UniqueViolation):
                head = self._copy(start, through)
        return range(start.seq + 1, head.seq + 1)

    def check_end(self) -> None:
        with self.alarming():
            self._journal.check_end()

    def check_chain(self, checked: Head, through: int) -> Head:
        """Check the chain on from `checked`. A matching last hash says nothing of a broken one."""
        with self.alarming():
            for row in self._journal.rows(checked.seq, through):
                checked = checked.then(row)
            _check_arrived(checked, through)
        return checked

    def check_in(self, status: CheckIn, *, checked: bool) -> int:
        """Say how the table stands. Gives the number of rows that the pit still lacks."""
        pit_seq = self.pit_head().seq
        behind = self._journal.head().seq - pit_seq
        values = [self.table_id, msgspec.json.encode(status).decode(), behind, checked]
        with within(self._db, self._patience_s):
            self._db.execute("SELECT pit.check_in(%s, %s, %s, %s)", values)
        return behind

    @contextmanager
    def alarming(self) -> Iterator[None]:
        """Damage that is found in this block raises the alarm at the pit."""
        try:
            yield
        except Damaged as damage:
            raise self._alarm(str(damage)) from damage

    def _copy(self, head: Head, through: int) -> Head:
        with self._db.cursor() as cursor, cursor.copy(_COPY) as copy:
            copy.set_types(COPY_TYPES)
            for row in self._journal.rows(head.seq, through):
                head = head.then(row)
                copy.write_row((self.table_id, *row, *counts_of(row)))
            _check_arrived(head, through)
        return head

    def _alarm_nameless(self, damage: Damaged) -> None:
        """A journal without its first row is known by its role, or by another of its hashes."""
        known = next(self._journal.rows(after=1), None) or self._journal.noted_head() or Head()
        with within(self._db, self._patience_s):
            self._db.execute(_ALARM_NAMELESS, [str(damage), known.seq - 1, known.hash])

    def _alarm(self, cause: str) -> Diverged:
        with within(self._db, self._patience_s):
            self._db.execute("SELECT pit.raise_alarm(%s, %s)", [self.table_id, cause])
        return Diverged(f"{cause} The pit keeps its copy of table {self.table_id}, with an alarm.")


def sync(
    db: Database, journal: JournalReader, on_progress: Callable[[int, int], None] = lambda *_: None
) -> tuple[str, int]:
    """Check what the pit has, and send the rest. Gives the table's id and the rows sent."""
    uploader = Uploader(db, journal)
    goal, held = journal.head().seq, uploader.pit_head().seq
    checked = Head()
    while checked.seq < held:
        checked = uploader.check_chain(checked, min(checked.seq + SYNC_BATCH_ROWS, held))
        on_progress(checked.seq, goal)
    with uploader.alarming():
        state, _ = replay.current(journal)
    sent = 0
    while held < goal:
        batch = uploader.send(SYNC_BATCH_ROWS)
        held, sent = batch.stop - 1, sent + len(batch)
        on_progress(held, goal)
    uploader.check_in(CheckIn.of(state), checked=True)
    return uploader.table_id, sent


def _founding(journal: JournalReader) -> TableFounded:
    first = journal.row(1)
    for event in replay.events_of(first) if first else ():
        if isinstance(event, TableFounded):
            return event
    raise Damaged(f"The journal in {journal.folder} lacks the first row, which names its table.")


def _check_arrived(head: Head, through: int) -> None:
    if head.seq < through:
        raise Damaged(f"Row {head.seq + 1} of the journal is missing.")
