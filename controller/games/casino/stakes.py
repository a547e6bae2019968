"""How much may be staked on a wager, and what a win pays."""

import re
from fractions import Fraction
from typing import Self

from msgspec import Struct

from controller.refusal import Refused

Wager = str  # "jump", "out", or a side bet's word


class Odds(Struct, frozen=True, array_like=True):
    """Pays `win` for every `per` staked; the stake stays the player's."""

    win: int
    per: int = 1

    @classmethod
    def parse(cls, text: str) -> Self:
        match = re.fullmatch(r"([1-9]\d{0,4}) *(?:to|:|/) *([1-9]\d{0,4})", text.strip().lower())
        if not match:
            raise Refused(f'{text[:40]!r} is not odds; write them like "3 to 5".')
        return cls(int(match[1]), int(match[2]))

    def __str__(self) -> str:
        return f"{self.win} to {self.per}"

    @property
    def ratio(self) -> Fraction:
        return Fraction(self.win, self.per)

    def win_cents(self, stake_cents: int, round_down_to_cents: int = 0) -> Fraction:
        exact = Fraction(stake_cents * self.win, self.per)
        return exact - exact % round_down_to_cents if round_down_to_cents else exact


class Limits(Struct, frozen=True):
    min_cents: int
    max_cents: int
    step_cents: int

    @property
    def stakes_cents(self) -> range:
        return range(self.min_cents, self.max_cents + 1, self.step_cents)
