"""What a game gives the soak."""

from abc import ABC, abstractmethod
from collections.abc import Iterator

from controller.games.game import AnyGame
from jumpbar.soak.hands import Hands
from jumpbar.soak.venues import Venue


class GameDealer(ABC):
    """Plays one game at random, and raises Discrepancy where the table and its auditor differ.

    The auditor is the game's `auditor.py`, which imports nothing from the rest of Jumpbar.
    """

    game: AnyGame
    counts = "rounds"
    """What it tallies its play under. The first game's count is what ends a run."""

    terms: object = None
    """House rules that test more than the defaults would."""

    def __init__(self, hands: Hands) -> None:
        self._hands, self._luck = hands, hands.luck

    @classmethod
    def terms_at(cls, venue: Venue) -> object:
        return cls.terms or cls.game.default_terms

    @abstractmethod
    def deal_shift(self, rounds_left: int) -> Iterator[None]:
        """Deal this game's part of a shift, yielding whenever nothing is in play."""
