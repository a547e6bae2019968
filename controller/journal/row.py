"""A journal row, and the hash that chains it to the one before."""

import hashlib
from datetime import datetime
from typing import NamedTuple

from controller.refusal import Halted

FORMAT_VERSION = 3
GENESIS_HASH = "0" * 64


class Damaged(Halted):
    """The journal is not as it was written. It is never mended or cleared automatically."""


class Unwritable(Halted):
    """The disk is full, read-only or busy. Nothing was written, and nothing is known to be lost."""


class Row(NamedTuple):
    """The columns of table `journal`, in order. `command` and `events` are JSON."""

    seq: int
    command_id: str
    at: str
    boot: str
    clock_synced: int
    actor: str
    witness: str
    subject: str
    command: str
    events: str
    hash: str = ""

    def local_time(self) -> datetime:
        return datetime.fromisoformat(self.at)

    def chained_to(self, previous_hash: str) -> "Row":
        return self._replace(hash=self.hash_after(previous_hash))

    def hash_after(self, previous_hash: str) -> str:
        """No column holds a newline, so the joined text is unambiguous."""
        return hashlib.sha256((_HASHED % (previous_hash, *self[:-1])).encode()).hexdigest()


_HASHED = "\n".join(["%s"] * len(Row._fields))


class Head(NamedTuple):
    """The newest row. A copy kept elsewhere reveals a journal that has lost its last rows."""

    seq: int = 0
    hash: str = GENESIS_HASH

    def then(self, row: Row) -> "Head":
        """The head after `row`, which must be the next link in the chain."""
        if row.seq != self.seq + 1:
            raise Damaged(f"Row {self.seq + 1} of the journal is missing.")
        if row.hash_after(self.hash) != row.hash:
            raise Damaged(f"Row {row.seq} of the journal has been altered.")
        return Head(row.seq, row.hash)
