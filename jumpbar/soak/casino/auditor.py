"""What Casino Backgammon pays, on the default pay table, exactly or rounded down."""

from collections import Counter
from dataclasses import dataclass, field

Dice = tuple[int, int]
Bets = dict[int, tuple[int, int]]  # by seat: cents on each of Jump and Out, and on Doubles
Amounts = dict[tuple[int, str], int]  # by seat and wager

# What $10 wins, by point.
_JUMP = {1: 6, 2: 20, 3: 40, 4: 100, 5: 400}
_OUT = {1: 10, 2: 10, 3: 25, 4: 50, 5: 90}
# By how many doubles there were, and whether they were all alike.
_DOUBLES = {(1, True): 10, (2, False): 30, (2, True): 80, (3, False): 200, (3, True): 3000}
_LOSES = -10


@dataclass(eq=False)
class Person:
    """Two with no name are still two people."""

    name: str | None = None


@dataclass
class Round:
    number: int
    shooter: int
    point: int
    bets: Bets
    chip: int  # wins are rounded down to this
    rolls: list[Dice] = field(default_factory=list)
    booked: Amounts = field(default_factory=dict)
    void: bool = False
    third: list[Dice] = field(default_factory=list)  # the last third roll that it has had
    written_off: Counter[int] = field(default_factory=Counter)
    people: dict[int, Person] = field(default_factory=dict)  # at each seat, betting or not

    @property
    def over(self) -> bool:
        if self.void or len(self.rolls) == 3:
            return True
        side_bet = any(doubles for _, doubles in self.bets.values())
        extra_roll = bool(self._doubles) and (side_bet or not self._off)
        return len(self.rolls) == 2 and not extra_roll

    @property
    def due(self) -> Amounts:
        """All that the rolls so far have decided."""
        return {
            (seat, wager): stake * per_ten // 10 // self.chip * self.chip
            for wager, per_ten in self._decided().items()
            for seat, (line, doubles) in self.bets.items()
            if (stake := doubles if wager == "doubles" else line)
        }

    @property
    def unpaid(self) -> Amounts:
        return {key: cents for key, cents in self.due.items() if key not in self.booked}

    def redeal(self, rolls: list[Dice]) -> None:
        self.rolls, self.void = [], False
        for roll in rolls:
            if not self.over:
                self.rolls.append((min(roll), max(roll)))
        self.third = self.rolls[2:] or self.third

    def restake(self, bets: Bets) -> None:
        self.bets = bets
        self.redeal([*self.rolls, *self.third][:3])

    def rebook(self, *, still_paying: bool = False) -> dict[int, int]:
        """After a ruling: how much more each seat is due than it was, leaving any payout aside."""
        owed: Counter[int] = Counter()
        paid = {wager for _, wager in self.booked}
        due = {key: it for key, it in self.due.items() if key[1] in paid or not still_paying}
        for sign, amounts in (1, due), (-1, self.booked):
            for (seat, _), cents in amounts.items():
                owed[seat] += sign * cents
        self.booked = due
        return {seat: cents for seat, cents in owed.items() if cents}

    def write_back(self, seat: int, owed: int) -> int:
        """How much of what a seat is owed, or owes, only cancels an earlier write-off."""
        low, high = sorted([0, -self.written_off[seat]])
        back = max(low, min(owed, high))
        self.written_off[seat] += back
        return back

    @property
    def next_point(self) -> int | None:
        """Where this shooter may go on, if he may."""
        if self.void:
            return self.point
        decided = self._decided()
        won = decided["jump"] > 0 or decided["out"] > 0
        return self.point + 1 if won and self.point < 5 else None

    def _decided(self) -> dict[str, int]:
        if self.void or not self.rolls:
            return {}
        jumped = all(die > self.point for die in self.rolls[0])
        decided = {"jump": _JUMP[self.point] if jumped else _LOSES}
        if self.over:
            line = len(self._doubles), len(set(self._doubles)) == 1
            decided |= {"out": _LOSES, "doubles": _DOUBLES.get(line, _LOSES)}
        if self._off:
            decided["out"] = _OUT[self.point]
        return decided

    @property
    def _doubles(self) -> list[int]:
        return [first for first, second in self.rolls if first == second]

    @property
    def _off(self) -> bool:
        near = far = self.point + 7
        for roll in self.rolls:
            near, far = sorted([near - min(roll), far - max(roll)])
        return far <= 0


def next_round(number: int, last: Round | None, bets: Bets, chip: int, *, passed: bool) -> Round:
    if last is None:
        return Round(number, min(bets), 1, dict(bets), chip)
    if not passed and last.shooter in bets and (point := last.next_point):
        return Round(number, last.shooter, point, dict(bets), chip)
    shooter = min([seat for seat in bets if seat > last.shooter] or bets)
    return Round(number, shooter, 1, dict(bets), chip)
