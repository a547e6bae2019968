"""What a game on a board gives, so that its past can be shown, analysed and taken home."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from typing import Generic, TypeVar

from msgspec import Struct

from controller.games.backgammon.state import Result
from controller.games.chouette.lineup import Lineup
from controller.games.chouette.payments import Payment
from controller.games.chouette.state import Settling
from controller.games.game import AnyGame
from controller.journal.recorded import Recorded
from controller.messages import Message
from controller.money.currency import Currency
from dealer_ui.games.board.recall import RecallFrame

S = TypeVar("S")  # the state of one sitting or chouette


class SheetGame(Struct, kw_only=True):
    """`figures` are by name, and a void game has none. The last three serve a ruling on it."""

    game: int
    words: str
    corrected: bool
    figures: dict[str, int]
    centred: int
    lineup: Lineup | None = None
    results: dict[str, Result] = {}


class ScoreSheet(Struct, kw_only=True):
    """Figures are in cents, or for a match `in_points`. Only a chouette has payments to list."""

    title: str
    terms: str
    in_points: bool = False
    names: Sequence[str]
    games: list[SheetGame]
    totals: dict[str, int]
    notes: list[str]
    settlings: tuple[Settling, ...] = ()
    to_settle: tuple[Payment, ...] = ()


class BoardGame(ABC, Generic[S]):
    game: AnyGame
    outline: tuple[type[Message], ...]
    """The events that alone make the score sheet."""

    quiet: tuple[type[Message], ...] = ()
    """Those of them that only prepare a line, and change nothing that the sheet shows."""

    starts: type[Message]
    ends: tuple[type[Message], ...]
    """The events that begin and end one game."""

    @abstractmethod
    def evolve(self, state: S | None, event: Message) -> S | None: ...

    @abstractmethod
    def score_sheet(self, state: S, number: int, money: Currency) -> ScoreSheet: ...

    @abstractmethod
    def frames(
        self, before: S, rows: Iterable[Recorded], now: S, game: int, money: Currency
    ) -> list[RecallFrame]:
        """`rows` are the game's own, and then the later ones, with only the outline's events."""

    @abstractmethod
    def mat(self, rows: Iterable[Recorded], money: Currency, game: int | None) -> str:
        """The whole sitting, or one game of it. Refuses if there is none."""

    @abstractmethod
    def as_played(self, before: S, rows: Iterator[Recorded], now: S, game: int) -> str:
        """One game's moves as a .mat file, whatever was ruled. Each is under its mover's name."""
