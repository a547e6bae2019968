"""Finds one round or sitting in a journal, for its game to recall."""

from bisect import bisect_left

from controller.games.game import AnyGame
from controller.journal.reader import JournalReader
from controller.recorded import Recorded
from controller.refusal import Refused
from controller.table.replay import events_of
from controller.table.subjects import subject_of


def recall(journal: JournalReader, game: AnyGame, number: int) -> list[Recorded]:
    """The rows are not checked, so that a damaged journal still shows what it can."""
    rows = journal.about(subject_of(game, number)) if number > 0 else []
    if not rows:
        raise Refused(f"There is no {game.unit} {number}.")
    return [Recorded(row, events_of(row)) for row in rows]


def latest_number(journal: JournalReader, game: AnyGame) -> int:
    """The highest number with a row filed under it, in a few looks at the index."""

    def is_unused(number: int) -> bool:
        return not journal.about(subject_of(game, number))

    return bisect_left(range(1, journal.head().seq + 1), True, key=is_unused)
