"""One round: its bets, its rolls, and what they settle to the cent."""

from collections import Counter
from collections.abc import Container, Iterable, Mapping, Sequence
from enum import StrEnum
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from controller.dice import Roll
from controller.games.casino.layout import JUMP, OUT, Outcome, outcome
from controller.games.casino.paytable import PayTable
from controller.games.casino.stakes import Wager


class Bet(Struct, frozen=True):
    """One amount rides on Jump and the same again on Out, so they cannot be unequal."""

    stake_cents: int
    side_cents: dict[Wager, int] = {}

    @property
    def stakes(self) -> dict[Wager, int]:
        return {JUMP: self.stake_cents, OUT: self.stake_cents, **self.side_cents}


class WagerResult(Struct, frozen=True):
    """What one wager nets one seat: pay it if positive, take it if negative."""

    seat: int
    wager: Wager
    cents: int


class Status(StrEnum):
    OPEN = "open"
    FINISHED = "finished"
    VOID = "void"


class Round(Struct, frozen=True, dict=True):
    number: int
    point: int
    shooter: int
    pay_table: PayTable
    bets: dict[int, Bet]
    rolls: tuple[Roll, ...] = ()
    results: tuple[WagerResult, ...] = ()
    status: Status = Status.OPEN
    players: dict[int, str] = {}
    """The names at the seats that bet, where they have one."""

    @cached_property
    def outcome(self) -> Outcome:
        side_bets = {wager for bet in self.bets.values() for wager in bet.side_cents}
        return outcome(self.point, self.rolls, side_bets)

    @cached_property
    def net_cents(self) -> dict[int, int]:
        return dict(net_by_seat(self.results))

    @property
    def results_by_seat(self) -> dict[int, dict[Wager, int]]:
        seats: dict[int, dict[Wager, int]] = {}
        for result in sorted(self.results, key=lambda each: each.seat):
            seats.setdefault(result.seat, {})[result.wager] = result.cents
        return seats

    @property
    def net_by_player(self) -> dict[str, int]:
        """What each named player won, once the round is finished. One may play several seats."""
        if self.status is not Status.FINISHED or not self.players:
            return {}
        won, by_seat = Counter[str](), net_by_seat(self.results)
        for seat, name in self.players.items():
            won[name] += by_seat[seat]
        return won

    def dealt(self, rolls: Sequence[Roll]) -> "Round":
        """This round settled afresh on `rolls`, leaving out any that were not owed."""
        dealt = replace(self, rolls=())
        for roll in rolls:
            if not dealt.outcome.over:
                dealt = replace(dealt, rolls=(*dealt.rolls, roll))
        return replace(dealt, results=_settle(dealt))


def _settle(round_: Round) -> tuple[WagerResult, ...]:
    decided = round_.outcome
    results, stakes = [], [(seat, bet.stakes) for seat, bet in sorted(round_.bets.items())]
    for wager in decided.won:
        for seat, staked in stakes:
            if wager not in staked:
                continue
            cents = round_.pay_table.net_cents(wager, decided, staked[wager])
            if cents.denominator != 1:
                raise ArithmeticError(f"Seat {seat}'s {wager} would need rounding.")
            if cents:
                results.append(WagerResult(seat, wager, cents.numerator))
    return tuple(results)


def net_by_seat(results: Iterable[WagerResult]) -> Counter[int]:
    net: Counter[int] = Counter()
    for result in results:
        net[result.seat] += result.cents
    return net


def exposure_cents(
    bets: Mapping[int, Bet], pay_table: PayTable, decided: Container[Wager] = ()
) -> int:
    """The most that these bets could still win."""
    best = {JUMP: pay_table.jump, OUT: pay_table.out}
    for wager, lines in pay_table.side_bets.items():
        best[wager] = max(lines.values(), key=lambda odds: odds.win / odds.per)
    stakes = (stake for bet in bets.values() for stake in bet.stakes.items())
    wins = (cents * best[it].win // best[it].per for it, cents in stakes if it not in decided)
    chip = pay_table.round_down_to_cents or 1
    return sum(cents - cents % chip for cents in wins)
