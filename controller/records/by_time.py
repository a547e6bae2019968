"""Finds what was being played at a time of day, for Recall to open on."""

from bisect import bisect_left
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta

from msgspec import Struct

from controller.games.registry import GAMES
from controller.journal.reader import JournalReader
from controller.journal.recorded import local_time
from controller.journal.row import Row
from controller.refusal import Refused

_SOON = timedelta(hours=1)
_CLOCKS_GO_BACK = timedelta(hours=2)


class PlayAt(Struct, frozen=True):
    game: str
    number: int
    row: int


def played_at(journal: JournalReader, at: time, day: date | None = None) -> PlayAt:
    """The last play up to the end of that minute, on the table's own clock.

    With no calendar `day`, it is the last time that the clock showed so, up to the latest play.
    """
    latest = next(_plays_back_from(journal, journal.head().seq), None)
    if latest is None:
        raise Refused("Nothing has been played yet.")
    last_played = _minute_of(latest[0])
    sought = datetime.combine(day or last_played.date(), at)
    # A time soon after the latest play means that play, and not the day before.
    if day is None and sought - last_played > _SOON:
        sought -= timedelta(days=1)
    for row, place in _plays_back_from(journal, _a_row_after(journal, sought)):
        if _minute_of(row) <= sought:
            return place
    raise Refused(f"Nothing had been played by {sought:%H:%M on %Y-%m-%d}.")


def _a_row_after(journal: JournalReader, sought: datetime) -> int:
    """Found by halving. Rows are only nearly in order of time, so it overshoots a little."""

    def is_later(seq: int) -> bool:
        row = journal.row(seq)
        return row is None or _minute_of(row) - sought > _CLOCKS_GO_BACK

    return bisect_left(range(1, journal.head().seq + 1), True, key=is_later)


def _minute_of(row: Row) -> datetime:
    return local_time(row).replace(tzinfo=None, second=0)


def _plays_back_from(journal: JournalReader, seq: int) -> Iterator[tuple[Row, PlayAt]]:
    games = {game.unit: game.name for game in GAMES.values()}
    for row in journal.rows_backwards(seq):
        unit, _, number = row.subject.partition(":")
        if unit in games and number.isdecimal() and int(number):
            yield row, PlayAt(games[unit], int(number), row.seq)
