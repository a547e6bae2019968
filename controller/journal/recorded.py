"""A journal row with its events decoded, which is how a game sees its own past."""

from datetime import datetime
from typing import NamedTuple

from controller.journal.row import Row
from controller.messages import Message


class Recorded(NamedTuple):
    row: Row
    events: tuple[Message, ...]


def local_time(row: Row) -> datetime:
    """As the table's own clock showed it, wherever it is read."""
    return row.local_time().replace(microsecond=0)


def signers(row: Row) -> tuple[str, ...]:
    return tuple(filter(None, [row.actor, row.witness]))
