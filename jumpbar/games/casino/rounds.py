"""The finished rounds in a journal."""

from collections.abc import Iterator

from controller.games.casino.events import latest_round
from controller.games.casino.game import CASINO
from controller.games.casino.round import Round, Status
from controller.journal.reader import JournalReader
from controller.table import replay
from controller.table.subjects import subject_of


def finished_rounds(journal: JournalReader) -> Iterator[Round]:
    """Every round that is over, in order, with its corrections applied."""
    state, _ = replay.current(journal)
    for number in range(1, state.of(CASINO).next_number):
        round_ = latest_round(replay.events_about(journal, subject_of(CASINO, number)))
        if round_ and round_.status is not Status.OPEN:
            yield round_
