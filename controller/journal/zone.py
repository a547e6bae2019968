"""The table's time zone for rows of format 1, which hold only UTC.

It is recorded as offsets and not by name, so that no reader's list of zones can change a day.
"""

from bisect import bisect_left
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta, timezone
from itertools import pairwise
from time import localtime
from typing import NamedTuple

from msgspec import Struct, json

from controller.journal.row import Row

# The id of a table's first start on format 2 or later. No sender's id may hold a space.
FIRST_ZONED_ID = "first zoned row"

_MINUTE_S = 60
_DAY_S = 24 * 3600


class Offset(NamedTuple):
    since: datetime
    minutes_east: int


Zone = tuple[Offset, ...]


class Format1Row(Row):
    zone: Zone = ()
    """Empty until the table has recorded it. Meanwhile this machine's zone stands in."""

    def local_time(self) -> datetime:
        at = super().local_time()
        if not self.zone:
            return at.astimezone()
        offset = max((it for it in self.zone if it.since <= at), default=self.zone[0])
        return at.astimezone(timezone(timedelta(minutes=offset.minutes_east)))


class _FirstZonedStart(Struct):
    zone: Zone


def zone_in(row: Row) -> Zone:
    return json.decode(row.command, type=_FirstZonedStart).zone


def machine_zone(first: datetime, last: datetime) -> Zone:
    """This machine's offset at `first`, and each change of its clocks up to `last`."""
    start_s = int(first.timestamp()) // _DAY_S * _DAY_S
    days = range(start_s, int(last.timestamp()) + 2 * _DAY_S, _DAY_S)
    return tuple(
        Offset(datetime.fromtimestamp(at_s, UTC), _minutes_east(at_s))
        for at_s in (start_s, *_changes(days))
    )


def _changes(days: range) -> Iterator[int]:
    for start_s, end_s in pairwise(days):
        if _minutes_east(start_s) != _minutes_east(end_s):
            yield _change_between(start_s, end_s)


def _change_between(start_s: int, end_s: int) -> int:
    minutes, before = range(start_s, end_s + 1, _MINUTE_S), _minutes_east(start_s)
    return minutes[bisect_left(minutes, True, key=lambda at_s: _minutes_east(at_s) != before)]


def _minutes_east(at_s: int) -> int:
    return localtime(at_s).tm_gmtoff // _MINUTE_S
