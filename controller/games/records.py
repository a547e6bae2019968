"""The part of a game that the journal's readers ask: filing, recounts, reports and transcripts."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from controller.house import HouseBasics
from controller.journal.notes import Note
from controller.journal.recorded import Recorded
from controller.messages import Message
from controller.money.currency import Currency

S = TypeVar("S")  # the game's state


class Unbalanced(Exception):
    """A recount found money that is not what the play adds up to."""


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise Unbalanced(otherwise)


class Replayed(NamedTuple, Generic[S]):
    """One row of the journal, as a recount sees it."""

    events: Sequence[Message]
    before: S
    after: S
    house: HouseBasics
    same_edition: bool
    """It was settled by this edition of the rules, so settling it again must give the same."""

    past: Callable[[], Sequence[Message]]
    """Gives the events of the earlier rows on the same subject."""


class Recount(Protocol):
    """Goes over a whole journal, and totals a game's accounts without the ledger's postings."""

    def enter(self, event: Any, row: Replayed[Any]) -> None:
        """Take one of the game's events. Raises Unbalanced."""

    def balances(self, state: Any) -> Mapping[str, int]:
        """What the game has put into each account but the tray."""


class PlayerTotals(NamedTuple):
    """One named player's play. The results are the player's: positive is a win."""

    name: str
    rounds: int
    seconds: int
    staked_cents: int
    actual_cents: int
    theoretical_cents: Fraction


class Totals(NamedTuple):
    """A game's share of a report's figures. Its winnings come from the ledger."""

    rounds: int = 0
    games: int = 0
    staked_cents: int = 0
    theoretical_win_cents: Fraction = Fraction()
    players: tuple[PlayerTotals, ...] = ()


class Tally(Protocol):
    """Adds up a game's events for one report."""

    def enter(self, event: Any) -> None: ...

    def totals(self) -> Totals: ...


class TranscriptFormat(NamedTuple):
    suffix: str
    write: Callable[[Iterable[Recorded], Currency], str]
    """One sitting as a file for other programs. Raises Refused if nothing was played."""


class GameRecords(ABC, Generic[S]):
    recount: Callable[[], Recount]
    tally: Callable[[], Tally]
    transcript: TranscriptFormat | None = None
    counted: tuple[type[Message], ...] = ()
    """If given, the only events that change a tally's rounds or games. It speeds up the records."""

    @abstractmethod
    def latest(self, state: S) -> int:
        """The number of the latest round or sitting, or 0 before the first."""

    def filed_under(self, command: Message, before: S, after: S) -> int:
        """The number of the round or sitting that this command's row belongs to."""
        return self.latest(after)

    def looks_back_at(self, command: Message, state: S) -> int | None:
        """The round or sitting whose past this command needs, and under which it is filed."""
        return None

    def note_on(self, event: Any, money: Currency) -> Note | None:
        """What a report's log says of this event, if a manager wants it listed."""
        return None
