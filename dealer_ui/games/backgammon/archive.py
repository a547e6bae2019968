"""Past sittings of any game that is played on a backgammon board, as sheets and transcripts."""

import threading
from collections import OrderedDict, deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from controller.games.backgammon.transcript.check import courses
from controller.games.backgammon.transcript.read import read_transcript
from controller.games.game import AnyGame
from controller.journal.reader import JournalReader
from controller.journal.row import Row
from controller.records import history
from controller.refusal import Refused
from controller.table.subjects import subject_of
from dealer_ui.games.backgammon.analyst import Job, job_for

MAX_KEPT = 4


class SheetLine(NamedTuple):
    game: int
    words: str
    cells: Sequence[str]


class Sheet(NamedTuple):
    """A score sheet as text, with a cell and a total for each name."""

    title: str
    terms: str
    names: Sequence[str]
    lines: Sequence[SheetLine]
    totals: Sequence[str]
    notes: Sequence[str] = ()


class Source(NamedTuple):
    """Each function takes the journal and a sitting's number."""

    game: AnyGame
    sheet: Callable[[JournalReader, int], Sheet]
    mat: Callable[[JournalReader, int], str]
    """Each game's score line names the two who moved the checkers. Refuses if there is no game."""

    mat_as_played: Callable[[JournalReader, int], str] | None = None
    """For replay and analysis, if `mat` leaves out any play."""


class Past(NamedTuple):
    through_seq: int
    sheet: Sheet
    mat: str | None
    games: dict[int, list[Job]]  # those whose moves were entered, a job for each pair who moved


class Archive:
    """A phone asks again and again, so the latest few sittings are kept ready."""

    def __init__(self, folder: Path, source: Source) -> None:
        self._folder, self._source = folder, source
        self._lock = threading.Lock()
        self._kept: OrderedDict[int, Past] = OrderedDict()

    def first_row(self, number: int) -> Row:
        with history.for_recall(self._folder) as journal:
            return next(history.each_row(journal, self._source.game, number)).row

    def last_row(self, number: int, after: int = 0) -> Row | None:
        with history.for_recall(self._folder) as journal:
            rows = journal.each_about(subject_of(self._source.game, number), after)
            return next(iter(deque(rows, maxlen=1)), None)

    def sitting(self, number: int) -> Past:
        with self._lock:
            kept = self._kept.pop(number, None)
            last = self.last_row(number, after=kept.through_seq if kept else 0)
            if kept is None or last:
                kept = self._read(number, last.seq if last else 0)
            self._kept[number] = kept
            if len(self._kept) > MAX_KEPT:
                self._kept.popitem(last=False)
            return kept

    def _read(self, number: int, through_seq: int) -> Past:
        source, mat, played = self._source, None, []
        with JournalReader(self._folder) as journal:
            sheet = source.sheet(journal, number)
            with suppress(Refused):  # no game was played, or every one is void
                mat = source.mat(journal, number)
                text = source.mat_as_played(journal, number) if source.mat_as_played else mat
                played = list(courses(read_transcript(text.encode())))
        games: dict[int, list[Job]] = {}
        for each in played:
            if each.has_plays:
                games.setdefault(each.record.number, []).append(job_for(each))
        return Past(through_seq, sheet, mat, games)
