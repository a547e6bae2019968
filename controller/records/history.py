"""Finds things in a journal: its state, a round or a sitting, or the last event of a kind."""

from bisect import bisect_left
from collections.abc import Iterator
from pathlib import Path
from typing import TypeVar

from controller.games.game import AnyGame
from controller.journal.reader import JournalReader
from controller.journal.recorded import Recorded
from controller.journal.row import Row
from controller.messages import Message
from controller.refusal import Refused
from controller.table.replay import current, events_of
from controller.table.state import TableState
from controller.table.subjects import subject_of

M = TypeVar("M", bound=Message)


def state_in(folder: Path) -> TableState:
    """Of a table that may be running."""
    with JournalReader(folder) as journal:
        return current(journal)[0]


def for_recall(folder: Path) -> JournalReader:
    """Unchecked, so that a damaged journal still shows what it can. Never total money from it."""
    return JournalReader(folder, checked=False)


def recall(journal: JournalReader, game: AnyGame, number: int) -> list[Recorded]:
    return list(each_row(journal, game, number))


def each_row(
    journal: JournalReader, game: AnyGame, number: int, *, after: int = 0
) -> Iterator[Recorded]:
    """The rows past row `after`, read as they are asked for, so that a long sitting is cheap."""
    subject = subject_of(game, number)
    if number < 1 or not journal.has(subject):
        raise Refused(f"There is no {game.unit} {number}.")
    rows = journal.each_about(subject, after)
    return (Recorded(row, events_of(row)) for row in rows)


def first_in(row: Row, kind: type[M]) -> M | None:
    if tag_of(kind) not in row.events:  # much quicker than decoding
        return None
    return next((event for event in events_of(row) if isinstance(event, kind)), None)


def last_event(journal: JournalReader, kind: type[M], after: int, through: int) -> M | None:
    row = journal.last_holding(tag_of(kind), after=after, through=through)
    return first_in(row, kind) if row else None


def tag_of(kind: type[Message]) -> str:
    return str(kind.__struct_config__.tag)


def latest_number(journal: JournalReader, game: AnyGame) -> int:
    """The highest number with a row filed under it, in a few looks at the index."""

    def is_unused(number: int) -> bool:
        return not journal.has(subject_of(game, number))

    return bisect_left(range(1, journal.head().seq + 1), True, key=is_unused)
