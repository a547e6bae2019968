"""One round: its bets, its rolls, and what they settle to the cent."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from controller.casino.layout import Outcome, Wager, outcome
from controller.casino.paytable import PayTable
from controller.dice import Roll


class Bet(Struct, frozen=True):
    """One amount rides on Jump and the same again on Out, so they cannot be unequal."""

    stake_cents: int
    doubles_cents: int = 0

    def on(self, wager: Wager) -> int:
        return self.doubles_cents if wager is Wager.DOUBLES else self.stake_cents


class Result(Struct, frozen=True):
    """What one wager nets one seat: pay it if positive, take it if negative."""

    seat: int
    wager: Wager
    cents: int


class Status(StrEnum):
    OPEN = "open"
    FINISHED = "finished"
    VOID = "void"


class Round(Struct, frozen=True):
    number: int
    point: int
    shooter: int
    pay_table: PayTable
    bets: dict[int, Bet]
    rolls: tuple[Roll, ...] = ()
    results: tuple[Result, ...] = ()
    status: Status = Status.OPEN

    @property
    def outcome(self) -> Outcome:
        doubles_bet = any(bet.doubles_cents for bet in self.bets.values())
        return outcome(self.point, self.rolls, doubles_bet=doubles_bet)

    def dealt(self, rolls: Sequence[Roll]) -> "Round":
        """This round settled afresh on `rolls`, leaving out any that were not owed."""
        dealt = replace(self, rolls=())
        for roll in rolls:
            if not dealt.outcome.over:
                dealt = replace(dealt, rolls=(*dealt.rolls, roll))
        return replace(dealt, results=_settle(dealt))


def _settle(round_: Round) -> tuple[Result, ...]:
    decided = round_.outcome
    results = []
    for wager in decided.won:
        net = round_.pay_table.net(wager, decided)
        for seat, bet in sorted(round_.bets.items()):
            cents, remainder = divmod(bet.on(wager) * net.numerator, net.denominator)
            if remainder:
                raise ArithmeticError(f"Seat {seat}'s {wager} would need rounding.")
            if cents:
                results.append(Result(seat, wager, cents))
    return tuple(results)


def net_by_seat(results: Iterable[Result]) -> Counter[int]:
    net: Counter[int] = Counter()
    for result in results:
        net[result.seat] += result.cents
    return net


def exposure_cents(bets: Mapping[int, Bet], pay_table: PayTable) -> int:
    """The most that these bets could win."""
    line = pay_table.jump.ratio + pay_table.out.ratio
    doubles = max(odds.ratio for odds in pay_table.doubles.values())
    return int(sum(bet.stake_cents * line + bet.doubles_cents * doubles for bet in bets.values()))
