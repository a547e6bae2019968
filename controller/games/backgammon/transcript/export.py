"""Gives a sitting, from its rows of the journal, as a .mat file."""

from collections.abc import Iterable, Iterator
from itertools import chain

from controller.games.backgammon.events import Event
from controller.games.backgammon.transcript.write import write_mat
from controller.journal.recorded import Recorded, local_time


def backgammon_events(sitting: Iterable[Recorded]) -> Iterator[Event]:
    return (each for _, events in sitting for each in events if isinstance(each, Event))


def export_mat(
    sitting: Iterable[Recorded], game: int | None = None, *, as_played: bool = False
) -> str:
    rows = iter(sitting)
    first = next(rows)
    date = f"{local_time(first.row):%Y.%m.%d}"
    return write_mat(backgammon_events(chain([first], rows)), game, date, as_played=as_played)
