"""Gives a sitting, from its rows of the journal, as a .mat file."""

from collections.abc import Sequence

from controller.games.backgammon.events import Event
from controller.games.backgammon.transcript.write import write_mat
from controller.recorded import Recorded


def backgammon_events(sitting: Sequence[Recorded]) -> list[Event]:
    return [each for _, events in sitting for each in events if isinstance(each, Event)]


def export_mat(sitting: Sequence[Recorded], game: int | None = None) -> str:
    date = sitting[0].row.at.partition("T")[0].replace("-", ".")
    return write_mat(backgammon_events(sitting), game, date)
