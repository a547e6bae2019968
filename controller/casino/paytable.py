"""What each wager pays, and the limits and chips that it is played with."""

import re
from fractions import Fraction
from typing import Self

from msgspec import Struct

from controller.casino.layout import DoublesLine, Outcome, Wager
from controller.refusal import Refused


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


class PayTable(Struct, frozen=True):
    """The odds for one round."""

    jump: Odds
    out: Odds
    doubles: dict[DoublesLine, Odds]

    def net(self, wager: Wager, outcome: Outcome) -> Fraction:
        """What a decided wager nets the player, for each unit staked."""
        if not outcome.won[wager]:
            return Fraction(-1)
        if wager is Wager.DOUBLES and outcome.doubles_line:
            return self.doubles[outcome.doubles_line].ratio
        return (self.jump if wager is Wager.JUMP else self.out).ratio


class Limits(Struct, frozen=True):
    min_cents: int
    max_cents: int
    step_cents: int

    @property
    def stakes_cents(self) -> range:
        return range(self.min_cents, self.max_cents + 1, self.step_cents)


class Point(Struct, frozen=True):
    jump: Odds
    out: Odds
    limits: Limits


class Terms(Struct, frozen=True):
    """Everything that the manager sets for this game."""

    points: tuple[Point, Point, Point, Point, Point]
    doubles: dict[DoublesLine, Odds]
    doubles_limits: Limits

    def pay_table(self, point: int) -> PayTable:
        return PayTable(self.points[point - 1].jump, self.points[point - 1].out, self.doubles)

    def limits(self, point: int) -> Limits:
        return self.points[point - 1].limits


_LIMITS = Limits(min_cents=500, max_cents=10_000, step_cents=500)

DEFAULT_CHIPS_CENTS = (50, 100, 500, 2_500, 10_000, 50_000)
DEFAULT_TERMS = Terms(
    points=(
        Point(Odds(3, 5), Odds(1), _LIMITS),
        Point(Odds(2), Odds(1), _LIMITS),
        Point(Odds(4), Odds(5, 2), _LIMITS),
        Point(Odds(10), Odds(5), _LIMITS),
        Point(Odds(40), Odds(9), _LIMITS),
    ),
    doubles={
        DoublesLine.THREE_SAME: Odds(300),
        DoublesLine.THREE: Odds(20),
        DoublesLine.TWO_SAME: Odds(8),
        DoublesLine.TWO: Odds(3),
        DoublesLine.ONE: Odds(1),
    },
    doubles_limits=Limits(min_cents=100, max_cents=2_500, step_cents=100),
)
