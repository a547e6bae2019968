"""Reading a journal, safely beside the table that is writing it."""

import hashlib
import re
import sqlite3
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple, Self

from controller.journal.row import FORMAT_VERSION, Damaged, Head, Row
from controller.refusal import Refused

JOURNAL_FILE = "journal.db"
HEAD_FILE = "journal.head"

# Rows are fetched in batches, so that no reader holds back the writer's checkpoints.
_BATCH_ROWS = 256


class Snapshot(NamedTuple):
    """The table's state as of one row: a cache, which is ignored if it is not sound."""

    seq: int
    row_hash: str
    state: bytes

    @property
    def checksum(self) -> str:
        return hashlib.sha256(f"{self.seq} {self.row_hash} ".encode() + self.state).hexdigest()


class Reader:
    """A read-only connection. Use one for each thread."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._db = self._connect(folder / JOURNAL_FILE)

    def _connect(self, path: Path) -> sqlite3.Connection:
        if not path.is_file():
            raise Refused(f"There is no journal at {path}.")
        try:
            return sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)
        except sqlite3.Error as error:
            raise Refused(f"{path} cannot be opened: {error}.") from error

    def __enter__(self) -> Self:
        try:
            self.check_format()
        except Refused:
            self.close()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._db.close()

    def check_format(self) -> None:
        [(version,)] = self._query("PRAGMA user_version")
        if version > FORMAT_VERSION:
            raise Refused(
                f"{self.folder / JOURNAL_FILE} has format {version}, from a newer Jumpbar; "
                f"this one reads up to format {FORMAT_VERSION}. Upgrade Jumpbar."
            )

    def check_pages(self) -> None:
        """SQLite's own check of every page and index."""
        [(verdict,)] = self._query("PRAGMA integrity_check(1)")
        if verdict != "ok":
            raise Damaged(f"The journal's file is damaged: {' '.join(verdict.split())}.")

    def head(self) -> Head:
        found = self._query("SELECT seq, hash FROM journal ORDER BY seq DESC LIMIT 1")
        return Head(*found[0]) if found else Head()

    def noted_head(self) -> Head | None:
        """The head as the writer last noted it beside the journal. It may lag, but never leads."""
        path = self.folder / HEAD_FILE
        found = re.match(rb"(\d{12}) ([0-9a-f]{64})\n", path.read_bytes() if path.exists() else b"")
        return Head(int(found[1]), found[2].decode()) if found else None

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
        last = self.head().seq if through is None else through
        where = f"seq > ? AND seq <= ? ORDER BY seq LIMIT {_BATCH_ROWS}"
        while batch := self._select(where, after, last):
            yield from batch
            after = batch[-1].seq

    def about(self, subject: str) -> list[Row]:
        """The rows filed under `round:12`, `sitting:3`, `shift:1` or `slip:42`."""
        return self._select("subject = ? ORDER BY seq", subject)

    def answer_to(self, command_id: str) -> Row | None:
        return next(iter(self._select("command_id = ?", command_id)), None)

    def snapshot(self) -> Snapshot | None:
        query = "SELECT seq, row_hash, CAST(state AS BLOB), checksum FROM snapshot"
        for seq, row_hash, state, checksum in self._query(query):
            snapshot = Snapshot(seq, row_hash, state)
            if snapshot.checksum == checksum:
                return snapshot
        return None

    def _select(self, where: str, *values: object) -> list[Row]:
        query = f"SELECT {', '.join(Row._fields)} FROM journal WHERE {where}"
        return [Row(*found) for found in self._query(query, *values)]

    def _query(self, query: str, *values: object) -> list[Any]:
        try:
            return self._db.execute(query, values).fetchall()
        except OverflowError:
            return []  # no row has so large a number
        except (sqlite3.Error, UnicodeDecodeError) as error:
            raise Damaged(f"{self.folder / JOURNAL_FILE} cannot be read: {error}.") from error
