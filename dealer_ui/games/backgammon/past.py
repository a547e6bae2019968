"""A past sitting or game from the journal, without loading the rest of the sitting's play."""

from collections.abc import Iterator

from controller.games.backgammon import Sitting
from controller.games.backgammon import events as e
from controller.games.backgammon.evolve import replay
from controller.games.backgammon.game import BACKGAMMON
from controller.journal.reader import JournalReader
from controller.journal.recorded import Recorded
from controller.messages import Message
from controller.records.history import each_row

# These alone make the score sheet.
_OUTLINE = (
    e.SittingOpened,
    e.ModeChosen,
    e.GameStarted,
    e.OpeningTied,
    e.PositionSet,
    e.GamePaid,
    e.GameVoided,
    e.ResultCorrected,
    e.StakeCorrected,
)


class PastSitting:
    def __init__(self, journal: JournalReader, number: int) -> None:
        self._journal, self._number = journal, number
        rows = (
            each
            for kind in _OUTLINE
            for each in each_row(journal, BACKGAMMON, number, holding=kind)
        )
        self._outline = [each for _, each in sorted({it.row.seq: it for it in rows}.items())]

    def sheet(self, through_seq: int | None = None) -> Sitting | None:
        """The sitting with its paid games, but none of their play."""
        rows = (it for it in self._outline if through_seq is None or it.row.seq <= through_seq)
        return replay(
            None, (each for it in rows for each in it.events if isinstance(each, _OUTLINE))
        )

    def game_at(self, seq: int) -> int:
        """The latest game that had begun by this row, or 0."""
        rows = (it for it in self._outline if it.row.seq <= seq)
        return sum(isinstance(event, e.GameStarted) for it in rows for event in it.events)

    def game(self, number: int) -> tuple[Sitting | None, Iterator[Recorded]]:
        """The sitting as the game before left it, then this game's rows and its corrections."""
        ends = [it.row.seq for it in self._outline if any(map(_ends_a_game, it.events))]
        if not 1 <= number <= len(ends) + 1:
            return None, iter(())
        after = ends[number - 2] if number > 1 else self._outline[0].row.seq
        return self.sheet(after), self._rows(after, ends[number - 1 : number])

    def _rows(self, after: int, end: list[int]) -> Iterator[Recorded]:
        for each in each_row(self._journal, BACKGAMMON, self._number, after=after):
            yield each
            if each.row.seq in end:
                later = (it for it in self._outline if it.row.seq > end[0])
                yield from (it for it in later if any(map(_corrects, it.events)))
                return


def _ends_a_game(event: Message) -> bool:
    return isinstance(event, e.GamePaid | e.GameVoided)


def _corrects(event: Message) -> bool:
    return isinstance(event, e.ResultCorrected)
