"""Reading a journal, safely beside the table that is writing it."""

import hashlib
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, NamedTuple, Self

from msgspec import DecodeError

from controller.journal import files
from controller.journal.files import HEAD_FILE, JOURNAL_FILE, LOG_FILE
from controller.journal.row import FORMAT_VERSION, Damaged, Head, Row, Unwritable
from controller.journal.zone import FIRST_ZONED_ID, Format1Row, Zone, zone_in
from controller.refusal import Halted, Refused

# Rows are fetched in batches, so that no reader holds back the writer's checkpoints.
_BATCH_ROWS = 256
_SELECT = f"SELECT {', '.join(Row._fields)} FROM journal WHERE"
# Even reading needs room for SQLite's index of the log. These errors say nothing of the contents.
_NOT_DAMAGE = tuple(
    f"SQLITE_{name}" for name in ("BUSY", "CANTOPEN", "FULL", "IOERR_SHM", "READONLY")
)
_MAX_ERROR_CHARS = 100
_LAST_POSSIBLE = 2**63 - 1


class Snapshot(NamedTuple):
    """The table's state as of one row: a cache, which is ignored if it is not sound."""

    seq: int
    row_hash: str
    state: bytes

    @property
    def checksum(self) -> str:
        return hashlib.sha256(f"{self.seq} {self.row_hash} ".encode() + self.state).hexdigest()


class JournalReader:
    """A read-only connection. Use one for each thread.

    Entering it refuses a journal that is cut short or known to be damaged, and rows that are
    looked up are checked against their hashes. `checked=False` reads whatever is there.
    """

    def __init__(self, folder: Path, *, checked: bool = True) -> None:
        self.folder = folder
        self._checked = checked
        self._path = folder / JOURNAL_FILE
        self._db = self._connect(self._path)
        self._zone: Zone = ()
        self._zoned_from = 0

    def _connect(self, path: Path) -> sqlite3.Connection:
        if not path.is_file():
            raise Refused(f"There is no journal at {path}.")
        # In a read-only folder SQLite cannot make its log, and must be told that it needs none.
        frozen = not os.access(self.folder, os.W_OK) and not (self.folder / LOG_FILE).exists()
        try:
            uri = f"{path.resolve().as_uri()}?mode=ro&immutable={frozen:d}"
            return sqlite3.connect(uri, uri=True)
        except sqlite3.Error as error:
            raise Refused(f"{path} cannot be opened: {error}.") from error

    def __enter__(self) -> Self:
        try:
            self.check_format()
            if self._checked:
                self.check_end()
                self.check_no_damage_noted(self.head())
                self._read_zone()
            else:
                with suppress(Damaged):
                    self._read_zone()
        except Refused:
            self.close()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._db.close()

    def check_format(self) -> None:
        # Asked anything about an empty file, SQLite would delete the log beside it.
        if not files.size(self._path) and (noted := self.noted_head()):
            raise Damaged(f"{self._path} is empty, but once held {noted.seq} rows.")
        if (version := self.format()) > FORMAT_VERSION:
            raise Refused(
                f"{self._path} has format {version}, from a newer Jumpbar; "
                f"this one reads up to format {FORMAT_VERSION}. Upgrade Jumpbar."
            )

    def format(self) -> int:
        [(version,)] = self._query("PRAGMA user_version")
        return int(version)

    def check_pages(self) -> None:
        """SQLite's own check of every page and index."""
        [(verdict,)] = self._query("PRAGMA integrity_check(1)")
        if verdict != "ok":
            raise Damaged(f"The journal's file is damaged: {' '.join(verdict.split())}.")

    def check_end(self) -> None:
        """No row that was written has been lost from the end, as happens when the log is cut."""
        snapshot = self.snapshot()
        for written in self.noted_head(), snapshot and Head(snapshot.seq, snapshot.row_hash):
            if written:
                self.check_reaches(written)

    def check_chain(self) -> None:
        """Every row's hash. A running table leaves this to its background verifier."""
        self.check_start()
        head = Head()
        for row in self.rows():
            head = head.then(row)

    def check_row(self, row: Row) -> Row:
        self.head_before(row.seq).then(row)
        return row

    def head_before(self, seq: int) -> Head:
        found = self._query("SELECT seq, hash FROM journal WHERE seq = ?", seq - 1)
        if not found and seq != 1:
            raise Damaged(f"Row {seq - 1} of the journal is missing.")
        return Head(*found[0]) if found else Head()

    def check_start(self) -> None:
        """A row numbered below 1 would be outside the chain, and yet be found by its subject."""
        for (seq,) in self._query("SELECT seq FROM journal WHERE seq < 1 LIMIT 1"):
            raise Damaged(f"Row {seq} of the journal stands before the first.")

    def length(self) -> int:
        """The last row's number, or 0 if that cannot be read: for showing progress."""
        try:
            return self.head().seq
        except Damaged:
            return 0

    def head(self) -> Head:
        found = self._query("SELECT seq, hash FROM journal ORDER BY seq DESC LIMIT 1")
        return Head(*found[0]) if found else Head()

    def noted_head(self) -> Head | None:
        """The head as the writer last noted it beside the journal. It may lag, but never leads."""
        return files.read_note(self.folder / HEAD_FILE)[0]

    def check_no_damage_noted(self, head: Head) -> None:
        halted_at, cause = files.read_note(self.folder / files.DAMAGE_FILE)
        if halted_at == head:
            raise Damaged(cause)

    def check_reaches(self, head: Head) -> None:
        row = self.row(head.seq)
        if row is None or row.hash != head.hash:
            raise Damaged(
                f"The journal once held row {head.seq} with hash {head.hash[:12]}, and no longer "
                f"does: it has been cut or rewritten, and now ends at row {self.head().seq}."
            )

    def row(self, seq: int) -> Row | None:
        return next(iter(self._select("seq = ?", seq)), None)

    def rows(self, after: int = 0, through: int | None = None) -> Iterator[Row]:
        """In order, up to `through` or today's head. Names the first row that cannot be read."""
        last = (self.length() or _LAST_POSSIBLE) if through is None else through
        while batch := self._batch(after, last):
            yield from batch
            after = batch[-1].seq

    def rows_backwards(self, start: int) -> Iterator[Row]:
        where, before = "seq < ? ORDER BY seq DESC LIMIT ?", start + 1
        while (batch := self._select(where, before, _BATCH_ROWS)) and batch[-1].seq < before:
            yield from batch
            before = batch[-1].seq

    def copy_to(self, path: Path) -> None:
        """Copy the journal as of one moment, into a single file."""
        try:
            with closing(sqlite3.connect(path)) as copy:
                self._db.backup(copy)
                copy.execute("PRAGMA journal_mode = DELETE")
        except sqlite3.Error as error:
            raise Refused(f"{self._path} cannot be copied: {error}.") from error

    def about(self, subject: str) -> list[Row]:
        """The rows filed under `round:12`, `sitting:3`, `shift:1` or `slip:42`."""
        return list(self.each_about(subject))

    def each_about(self, subject: str, after: int = 0, holding: str = "") -> Iterator[Row]:
        """The same, a batch at a time. With `holding`, only those with an event of that tag."""
        where = "subject = ? AND seq > ? AND instr(events, ?) ORDER BY seq LIMIT ?"
        while batch := self._look_up(where, subject, after, _opening(holding), _BATCH_ROWS):
            yield from batch
            if len(batch) < _BATCH_ROWS or batch[-1].seq <= after:
                return
            after = batch[-1].seq

    def has(self, subject: str) -> bool:
        return bool(self._query("SELECT 1 FROM journal WHERE subject = ? LIMIT 1", subject))

    def last_holding(self, tag: str, *, after: int = 0, through: int) -> Row | None:
        """The latest row with an event of this tag. It is searched for, so keep the span short."""
        where = "seq > ? AND seq <= ? AND instr(events, ?) ORDER BY seq DESC LIMIT 1"
        return next(iter(self._look_up(where, after, through, _opening(tag))), None)

    def answer_to(self, command_id: str) -> Row | None:
        return next(iter(self._select("command_id = ?", command_id)), None)

    def snapshot(self) -> Snapshot | None:
        query = "SELECT seq, row_hash, CAST(state AS BLOB), checksum FROM snapshot"
        for seq, row_hash, state, checksum in self._query(query):
            snapshot = Snapshot(seq, row_hash, state)
            if snapshot.checksum == checksum:
                return snapshot
        return None

    def _read_zone(self) -> None:
        found = self._look_up("command_id = ?", FIRST_ZONED_ID)
        self._zoned_from = found[0].seq if found else _LAST_POSSIBLE
        try:
            self._zone = zone_in(found[0]) if found else ()
        except (DecodeError, TypeError, UnicodeError, RecursionError) as error:
            raise Damaged(f"Row {found[0].seq} of the journal cannot be read: {error}.") from error

    def _batch(self, after: int, last: int) -> list[Row]:
        try:
            batch = self._select(
                "seq > ? AND seq <= ? ORDER BY seq LIMIT ?", after, last, _BATCH_ROWS
            )
            if not batch or batch[-1].seq > after:  # a damaged page may number its rows anyhow
                return batch
        except Damaged:
            pass
        try:
            return self._select("seq = ?", after + 1)
        except Damaged as damage:
            raise Damaged(f"Row {after + 1} of the journal is unreadable. {damage}") from damage

    def _look_up(self, where: str, *values: object) -> list[Row]:
        rows = self._select(where, *values)
        head = Head()
        for row in rows if self._checked else ():
            head = (head if head.seq == row.seq - 1 else self.head_before(row.seq)).then(row)
        return rows

    def _select(self, where: str, *values: object) -> list[Row]:
        found = self._query(f"{_SELECT} {where}", *values)
        return [Row._make(it) if it[0] >= self._zoned_from else self._zoned(it) for it in found]

    def _zoned(self, columns: tuple[Any, ...]) -> Row:
        row = Format1Row(*columns)
        row.zone = self._zone
        return row

    def _query(self, query: str, *values: object) -> list[Any]:
        try:
            return self._db.execute(query, values).fetchall()
        except OverflowError:
            return []  # no row has so large a number
        except (sqlite3.Error, UnicodeDecodeError) as error:
            raise self._explain(error) from error

    def _explain(self, error: Exception) -> Halted:
        path = self._path
        if getattr(error, "sqlite_errorname", "").startswith(_NOT_DAMAGE):
            return Unwritable(f"{path} cannot be opened: {error}. Is the disk full or read-only?")
        # The message may quote a whole damaged column.
        cause = "".join(filter(str.isprintable, str(error)[:_MAX_ERROR_CHARS]))
        return Damaged(f"{path} cannot be read: {cause}.")


def _opening(tag: str) -> str:
    """How such an event starts in JSON. Typed text cannot match, as its quotes are escaped."""
    return f'{{"type":"{tag}"' if tag else ""
