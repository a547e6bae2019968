"""The journal's one read-write connection, and the lock that keeps it the only one."""

import fcntl
import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from controller.journal.reader import HEAD_FILE, JOURNAL_FILE, Reader, Snapshot
from controller.journal.row import FORMAT_VERSION, Damaged, Row
from controller.refusal import Halted, Refused

_SCHEMA = f"""
BEGIN;
CREATE TABLE journal (
    seq INTEGER PRIMARY KEY,
    command_id TEXT NOT NULL UNIQUE,
    at TEXT NOT NULL,
    boot TEXT NOT NULL,
    clock_synced INTEGER NOT NULL,
    actor TEXT NOT NULL,
    witness TEXT NOT NULL,
    subject TEXT NOT NULL,
    command TEXT NOT NULL,
    events TEXT NOT NULL,
    hash TEXT NOT NULL
);
CREATE INDEX journal_by_subject ON journal (subject);
CREATE TRIGGER journal_no_update BEFORE UPDATE ON journal
    BEGIN SELECT RAISE(ABORT, 'the journal is append-only'); END;
CREATE TRIGGER journal_no_delete BEFORE DELETE ON journal
    BEGIN SELECT RAISE(ABORT, 'the journal is append-only'); END;
CREATE TABLE snapshot (
    only_one INTEGER PRIMARY KEY CHECK (only_one = 1),
    seq INTEGER NOT NULL,
    row_hash TEXT NOT NULL,
    state BLOB NOT NULL,
    checksum TEXT NOT NULL
);
PRAGMA user_version = {FORMAT_VERSION};
COMMIT;
"""
_INSERT = f"INSERT INTO journal VALUES ({', '.join('?' * len(Row._fields))})"


class Unwritable(Halted):
    """A write failed, so its command did not happen."""


class Journal(Reader):
    """Enter it before use. Not for two threads at once: the table's lock sees to that."""

    synchronous = "FULL"

    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        # The head file doubles as the lock, which the kernel frees however the process ends.
        self._head_fd = os.open(folder / HEAD_FILE, os.O_RDWR | os.O_CREAT, 0o644)
        try:
            fcntl.flock(self._head_fd, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            os.close(self._head_fd)
            raise Refused(
                f"{folder} is in use: another Jumpbar is already running on it."
            ) from None
        super().__init__(folder)

    def _connect(self, path: Path) -> sqlite3.Connection:
        try:
            return sqlite3.connect(path, check_same_thread=False)
        except sqlite3.Error as error:
            os.close(self._head_fd)
            raise Refused(f"{path} cannot be opened: {error}.") from error

    def check_format(self) -> None:
        """Also sets up a new journal, unless one is known to have been here before."""
        super().check_format()
        is_new = not self._query("SELECT name FROM sqlite_master")
        if is_new and (noted := self.noted_head()):
            raise Damaged(f"{self.folder / JOURNAL_FILE} is empty, but once held {noted.seq} rows.")
        with self._writing():
            self._db.execute(f"PRAGMA synchronous = {self.synchronous}")
            self._db.execute("PRAGMA journal_mode = WAL")
            if is_new:
                self._db.executescript(_SCHEMA)

    def close(self) -> None:
        super().close()
        if self._head_fd >= 0:
            os.close(self._head_fd)
            self._head_fd = -1

    def append(self, rows: Sequence[Row], snapshot: Snapshot | None = None) -> None:
        """Returns only once the rows are on the disk."""
        with self._writing():
            self._db.executemany(_INSERT, rows)
            if snapshot:
                query = "REPLACE INTO snapshot VALUES (1, ?, ?, ?, ?)"
                self._db.execute(query, (*snapshot, snapshot.checksum))
        with suppress(OSError):  # the commit stands, and a note that lags does no harm
            os.pwrite(self._head_fd, f"{rows[-1].seq:012} {rows[-1].hash}\n".encode(), 0)

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            with self._db:
                yield
        except sqlite3.OperationalError as error:
            raise Unwritable(f"The journal cannot be written: {error}.") from error
        except sqlite3.Error as error:
            raise Damaged(f"The journal refused a write: {error}.") from error
