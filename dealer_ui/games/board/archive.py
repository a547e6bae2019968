"""Past sittings of a game on a board. Each row is read once, and play only when it is asked for."""

import re
import threading
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import chain, takewhile
from pathlib import Path
from typing import Any

from controller.games.backgammon.events import Played
from controller.games.backgammon.transcript.check import courses
from controller.games.backgammon.transcript.read import read_transcript
from controller.journal.reader import JournalReader
from controller.journal.recorded import Recorded
from controller.journal.row import Row
from controller.money.currency import Currency
from controller.records.history import each_row, tag_of
from controller.refusal import Refused
from controller.table.replay import events_of
from controller.table.subjects import subject_of
from dealer_ui.games.board.analyst import Job, job_for
from dealer_ui.games.board.game import BoardGame, ScoreSheet
from dealer_ui.games.board.recall import RecallFrame

MAX_KEPT = 4


class PastSitting:
    """A sitting or a chouette, as far as the journal went at the last `catch_up`."""

    def __init__(self, folder: Path, kind: BoardGame[Any], number: int, *, checked: bool) -> None:
        self._folder, self._checked, self._kind, self.number = folder, checked, kind, number
        self._in_outline = re.compile("|".join(f'"type":"{tag_of(it)}"' for it in kind.outline))
        self._lock = threading.Lock()
        self.changes = 0  # to the score sheet
        self._state: Any = None
        self._outline: list[Recorded] = []
        self._breaks: list[tuple[int, Any]] = []  # the row before each game, and the state then
        self._first_rows: dict[int, int] = {}  # of the games that have begun
        self._with_plays: set[int] = set()
        self._jobs: dict[int, list[Job]] = {}
        with self._journal() as journal:
            self.first_row = self.last_row = next(each_row(journal, kind.game, number)).row
        self._enter(self.first_row)

    def catch_up(self) -> None:
        subject = subject_of(self._kind.game, self.number)
        with self._lock, self._journal() as journal:
            for row in journal.each_about(subject, self.last_row.seq):
                self._enter(row)

    def _enter(self, row: Row) -> None:
        """Most rows are play, and need no decoding."""
        game = len(self._breaks)
        if f'"type":"{tag_of(self._kind.starts)}"' in row.events:
            self._first_rows.setdefault(game, row.seq)
        if f'"type":"{tag_of(Played)}"' in row.events:
            self._with_plays.add(game)
        if self._in_outline.search(row.events):
            events = tuple(it for it in events_of(row) if isinstance(it, self._kind.outline))
            for event in events:
                self._state = self._kind.evolve(self._state, event)
                self.changes += not isinstance(event, self._kind.quiet)
            self._outline.append(Recorded(row, events))
            if not game or any(isinstance(event, self._kind.ends) for event in events):
                self._breaks.append((row.seq, self._state))
        self.last_row = row

    def score_sheet(self, money: Currency) -> ScoreSheet:
        return self._kind.score_sheet(self._state, self.number, money)

    def game_at(self, seq: int) -> int:
        """The latest game that had begun by this row, or 0."""
        return bisect_right([*self._first_rows.values()], seq)

    def games_with_plays(self) -> list[int]:
        """Those on the score sheet that are not void."""
        games = self.score_sheet(Currency()).games
        return [it.game for it in games if it.figures and it.game in self._with_plays]

    def frames(self, game: int, money: Currency) -> list[RecallFrame]:
        if 1 <= game <= len(self._breaks):
            with self._journal() as journal:
                before = self._breaks[game - 1][1]
                rows = chain(self._rows_of(journal, game), self._outline_after(game))
                if frames := self._kind.frames(before, rows, self._state, game, money):
                    return frames
        raise Refused(f"The {self._kind.game.unit} has no game {game}.")

    def jobs(self, game: int) -> list[Job]:
        """For one of `games_with_plays`: a job for each pair who moved. No ruling changes them."""
        if game not in self._jobs:
            played = []
            with self._journal() as journal:
                before, rows = self._breaks[game - 1][1], self._rows_of(journal, game)
                mat = self._kind.as_played(before, rows, self._state, game)
            with suppress(Refused):  # past a transcript's limits
                played = list(courses(read_transcript(mat.encode())))
            self._jobs[game] = [job_for(each) for each in played if each.has_plays]
        return self._jobs[game]

    def mat(self, money: Currency, game: int | None = None) -> str:
        with JournalReader(self._folder) as journal:
            rows: Iterable[Recorded] = each_row(journal, self._kind.game, self.number)
            if game and game <= len(self._breaks):  # the other games' moves are not needed
                began = self._breaks[game - 1][0]
                earlier = [it for it in self._outline if it.row.seq <= began]
                rows = [*earlier, *self._rows_of(journal, game), *self._outline_after(game)]
                for it in () if self._checked else self._outline:
                    journal.check_row(it.row)
            return self._kind.mat(rows, money, game)

    def _outline_after(self, game: int) -> list[Recorded]:
        ends = [seq for seq, _ in self._breaks[game : game + 1]]
        return [it for it in self._outline if ends and it.row.seq > ends[0]]

    def _rows_of(self, journal: JournalReader, game: int) -> Iterator[Recorded]:
        after, *end = (seq for seq, _ in self._breaks[game - 1 : game + 1])
        rows = each_row(journal, self._kind.game, self.number, after=after)
        return takewhile(lambda it: not end or it.row.seq <= end[0], rows)

    def _journal(self) -> JournalReader:
        return JournalReader(self._folder, checked=self._checked)


class Archive:
    """Screens and phones ask again and again, so the latest few sittings are kept ready.

    One that is not `checked` shows what it can of a damaged journal.
    """

    def __init__(self, folder: Path, kind: BoardGame[Any], *, checked: bool) -> None:
        self._kept = lru_cache(MAX_KEPT)(lambda it: PastSitting(folder, kind, it, checked=checked))

    def sitting(self, number: int) -> PastSitting:
        past = self._kept(number)
        past.catch_up()
        return past
