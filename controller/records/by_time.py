"""Finds what was being played at a time of day, for Recall to open on."""

from collections.abc import Iterator
from datetime import date, time, timedelta
from typing import NamedTuple

from controller.games.registry import GAMES
from controller.journal.reader import JournalReader
from controller.journal.row import Row
from controller.recorded import local_time
from controller.refusal import Refused


class Place(NamedTuple):
    game: str
    number: int
    row: int


def played_at(journal: JournalReader, at: time, day: date | None = None) -> Place:
    """The last play up to the end of that minute, on the table's own clock.

    With no calendar `day`, it is the last time that the clock showed so, up to the latest play.
    """
    sought = None
    for row, place in _plays_from_latest(journal):
        played = local_time(row).replace(tzinfo=None, second=0)
        if sought is None:
            sought = played.combine(day or played.date(), at)
            # A time soon after the latest play means that play, and not the day before.
            if day is None and sought - played > timedelta(hours=1):
                sought -= timedelta(days=1)
        if played <= sought:
            return place
    raise Refused(f"Nothing had been played by {at:%H:%M} that day.")


def _plays_from_latest(journal: JournalReader) -> Iterator[tuple[Row, Place]]:
    games = {game.unit: game.name for game in GAMES.values()}
    for row in journal.rows_backwards():
        unit, _, number = row.subject.partition(":")
        if unit in games and number.isdecimal() and int(number):
            yield row, Place(games[unit], int(number), row.seq)
