"""A past chouette or one game of it, from the journal, without loading the rest of its play."""

from collections.abc import Iterator
from itertools import takewhile

from controller.games.chouette import events as e
from controller.games.chouette.evolve import replay
from controller.games.chouette.game import CHOUETTE
from controller.games.chouette.state import Chouette
from controller.journal.reader import JournalReader
from controller.journal.recorded import Recorded
from controller.records.history import each_row
from controller.refusal import Refused

# These alone make the score sheet.
_OUTLINE = (
    e.Opened,
    e.Reopened,
    e.Closed,
    e.Joined,
    e.Left,
    e.PartnerChosen,
    e.OrderSet,
    e.SettlingCancelled,
    e.GameRecorded,
    e.GameVoided,
    e.LineCorrected,
    e.StakeCorrected,
)


class PastChouette:
    def __init__(self, journal: JournalReader, number: int) -> None:
        self._journal, self._number = journal, number
        rows = (it for kind in _OUTLINE for it in each_row(journal, CHOUETTE, number, holding=kind))
        self._outline = [each for _, each in sorted({it.row.seq: it for it in rows}.items())]
        self._ends = [it.row.seq for it in self._outline if _has(it, e.GameRecorded, e.GameVoided)]

    def sheet(self, through_seq: int | None = None) -> Chouette:
        rows = (it for it in self._outline if through_seq is None or it.row.seq <= through_seq)
        chouette = replay(each for it in rows for each in it.events if isinstance(each, _OUTLINE))
        if chouette is None:
            raise Refused(f"There is no chouette {self._number}.")
        return chouette

    def game_at(self, seq: int) -> int:
        """The latest game that had begun by this row, or 0."""
        started = each_row(self._journal, CHOUETTE, self._number, holding=e.GameStarted)
        events = (each for it in started if it.row.seq <= seq for each in it.events)
        return max((it.game for it in events if isinstance(it, e.GameStarted)), default=0)

    def game(self, number: int) -> tuple[Chouette, Iterator[Recorded]]:
        """The chouette as the game before left it, and the rows from there to this game's end."""
        if not 1 <= number <= len(self._ends) + 1:
            raise Refused(f"The chouette has no game {number}.")
        after = self._ends[number - 2] if number > 1 else self._outline[0].row.seq
        end = self._ends[number - 1 : number]
        rows = each_row(self._journal, CHOUETTE, self._number, after=after)
        return self.sheet(after), takewhile(lambda it: not end or it.row.seq <= end[0], rows)

    def corrections(self, number: int) -> Iterator[Recorded]:
        for it in self._outline:
            if any(
                isinstance(one, e.LineCorrected) and one.now.game == number for one in it.events
            ):
                yield it


def _has(recorded: Recorded, *kinds: type[e.Event]) -> bool:
    return any(isinstance(event, kinds) for event in recorded.events)
