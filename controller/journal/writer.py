"""The journal's one read-write connection."""

import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from controller.files import disk
from controller.journal import files
from controller.journal.files import DAMAGE_FILE, HEAD_FILE, LOG_FILE, LOG_INDEX_FILE
from controller.journal.reader import JournalReader, Snapshot
from controller.journal.row import FORMAT_VERSION, Damaged, Head, Row, Unwritable
from controller.refusal import Refused

# The log outgrows this only while a long read, such as a backup, holds back the checkpoints.
MAX_IDLE_LOG_BYTES = 8 * 2**20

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


class Journal(JournalReader):
    """Enter it before use. The caller keeps it to one thread at a time."""

    synchronous = "FULL"

    def __init__(self, folder: Path) -> None:
        self._held = ExitStack()
        self._held.callback(os.close, files.lock(folder))
        self._head = self._held.enter_context((folder / HEAD_FILE).open("r+b", buffering=0))
        self._trusted = self._format_is_current = False
        self._opened = {folder / HEAD_FILE: os.fstat(self._head.fileno())}
        super().__init__(folder, checked=False)

    def _connect(self, path: Path) -> sqlite3.Connection:
        try:
            db = sqlite3.connect(path, check_same_thread=False)
        except sqlite3.Error as error:
            self._held.close()
            raise Refused(f"{path} cannot be opened: {error}.") from error
        self._opened[path] = path.stat()
        return db

    def check_format(self) -> None:
        """Also sets up a new journal, unless one is known to have been here before."""
        super().check_format()
        tables = self._query("SELECT name FROM sqlite_master")
        if ("journal",) not in tables and (tables or self.noted_head()):
            raise Damaged(f"{self._path} does not hold a journal.")
        with self._writing():
            self._db.execute(f"PRAGMA synchronous = {self.synchronous}")
            self._db.execute("PRAGMA fullfsync = ON")  # or macOS leaves it in the drive's cache
            self._db.execute("PRAGMA journal_mode = WAL")
            self._db.execute(f"PRAGMA journal_size_limit = {MAX_IDLE_LOG_BYTES}")
            if not tables:
                self._db.executescript(_SCHEMA)
                self._trusted = True
        self._format_is_current = self.format() == FORMAT_VERSION
        for name in LOG_FILE, LOG_INDEX_FILE:  # that read has opened them
            with suppress(OSError):
                self._opened[self.folder / name] = (self.folder / name).stat()

    def note_damage(self, head: Head, cause: str) -> None:
        """Record it in a file, since the next start checks only recent rows."""
        self._trusted = False
        with suppress(OSError):  # the background check will find it again
            disk.write_durably(self.folder / DAMAGE_FILE, files.to_note(head, f"{cause}\n"))

    def close(self) -> None:
        if self._head.closed:
            return
        with ExitStack() as closing:
            # The last writer to close folds the log into the file and deletes it, which would
            # destroy evidence. It leaves both alone while a reader is open.
            if not self._trusted:
                with suppress(Refused):
                    closing.enter_context(JournalReader(self.folder, checked=False))
            super().close()
        self._held.close()

    def append(self, rows: Sequence[Row], snapshot: Snapshot | None = None) -> None:
        """Returns only once the rows are on the disk."""
        self._check_in_place()
        with self._writing():
            self._db.executemany(_INSERT, rows)
            if not self._format_is_current:  # an older version could not read these rows
                self._db.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
            if snapshot:
                query = "REPLACE INTO snapshot VALUES (1, ?, ?, ?, ?)"
                self._db.execute(query, (*snapshot, snapshot.checksum))
        self._check_in_place()  # a file may have gone during the commit
        self._trusted = self._format_is_current = True
        with suppress(OSError):  # the commit stands, and a note that lags does no harm
            self._head.seek(0)
            self._head.write(files.to_note(Head(rows[-1].seq, rows[-1].hash)))

    def _check_in_place(self) -> None:
        """SQLite would go on committing to a deleted file, and all of it would be lost."""
        for path, opened in self._opened.items():
            if not files.is_same(path, opened):
                if path.name == LOG_FILE:  # it is still open here, so its rows can be saved
                    with suppress(sqlite3.Error):
                        self._db.execute("PRAGMA wal_checkpoint(FULL)")
                raise Damaged(f"{path} was removed or replaced while the table was running.")

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            with self._db:
                yield
        except sqlite3.OperationalError as error:
            raise Unwritable(f"The journal cannot be written: {error}.") from error
        except sqlite3.Error as error:
            raise Damaged(f"The journal refused a write: {error}.") from error
