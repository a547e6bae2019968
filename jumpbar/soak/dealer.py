"""What a game gives the soak, and the kinds of house that it deals in."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import NamedTuple

from controller.games.game import AnyGame
from controller.table.house import House
from jumpbar.soak.hands import Hands


class Venue(NamedTuple):
    house: House
    solo: bool = False
    rounds_down: bool = False


VENUES = {
    "casino": Venue(House()),
    "party": Venue(
        House(chips_cents=(1_00, 5_00, 25_00, 100_00, 500_00), currency="JPY", locale="ja_JP"),
        solo=True,
        rounds_down=True,
    ),
}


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
