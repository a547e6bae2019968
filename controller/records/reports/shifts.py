"""Where each shift lies in the journal, and which gaming day it belongs to.

A shift is a run of row numbers, never a span of time, so no step of the clock can put a cent in
two reports or in none. The clock only names the day: the one in which the shift opened.
"""

import threading
from collections.abc import Sequence
from datetime import date, datetime, time, timedelta

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from controller.faults import Fault
from controller.floor.commands import CloseShift, OpenShift
from controller.journal.reader import JournalReader
from controller.journal.row import Damaged, Row
from controller.recorded import local_time
from controller.table.house import House
from controller.table.messages import Command, NoteFault, Start, command_decoder


class Shift(Struct, frozen=True):
    number: int
    table: str
    simulated: bool
    day: date
    opened_at: datetime
    first_row: int
    closed_at: datetime | None = None
    last_row: int | None = None


def gaming_day(at: datetime, day_starts: time) -> date:
    return at.date() - timedelta(days=at.time() < day_starts)


class Shifts:
    """Remembers the shifts that are over, so that only the first look reads them all."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._past: list[Shift] = []
        self._settings: Start | None = None

    def of(self, journal: JournalReader) -> list[Shift]:
        with self._lock:
            if self._settings is None:
                self._settings = _last_start(journal.about("shift:0"), Start(House(), False))
            rows = journal.about(f"shift:{len(self._past) + 1}")
            while rows and (later := journal.about(f"shift:{len(self._past) + 2}")):
                # Read again: the shift may have closed between the two looks.
                rows = journal.about(rows[0].subject)
                self._past.append(self._read(rows, self._settings))
                self._settings = _last_start(rows, self._settings)
                rows = later
            return [*self._past, *([self._read(rows, self._settings)] if rows else [])]

    def _read(self, rows: Sequence[Row], settings: Start) -> Shift:
        commands = [_command_of(row) for row in rows]
        if not isinstance(commands[0], OpenShift):
            raise Damaged(f"Row {rows[0].seq} of the journal should open a shift, and does not.")
        opened_at = self._opened_at(rows, commands)
        day = gaming_day(opened_at, settings.house.day_starts)
        name, number = settings.house.table_name, len(self._past) + 1
        shift = Shift(number, name, settings.simulated, day, opened_at, rows[0].seq)
        for row, command in zip(rows, commands, strict=True):
            if isinstance(command, CloseShift):
                return replace(shift, closed_at=local_time(row), last_row=row.seq)
        return shift

    def _opened_at(self, rows: Sequence[Row], commands: Sequence[Command]) -> datetime:
        """A Pi with no clock battery wakes in the past, until the network sets it right."""
        opening = rows[0]
        if opening.clock_synced:
            return local_time(opening)
        for row, command in zip(rows, commands, strict=True):
            if row.boot != opening.boot or isinstance(command, CloseShift):
                break
            if row.clock_synced and command == NoteFault(Fault.CLOCK_STEPPED, present=True):
                return local_time(row)
        before = self._past[-1].closed_at if self._past else None
        return max(filter(None, [local_time(opening), before]))


def _last_start(rows: Sequence[Row], otherwise: Start) -> Start:
    starts = [command for command in map(_command_of, rows) if isinstance(command, Start)]
    return starts[-1] if starts else otherwise


def _command_of(row: Row) -> Command:
    try:
        return command_decoder.decode(row.command)
    except (msgspec.DecodeError, TypeError) as error:
        raise Damaged(f"Row {row.seq} of the journal cannot be read: {error}.") from error
