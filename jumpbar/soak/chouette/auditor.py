"""What a chouette pays, and who plays next, worked out as a scorer would on paper."""

from collections import Counter
from dataclasses import dataclass, field

BOX, TEAM = 0, 1


@dataclass
class Stake:
    """One member against the box."""

    cube: int = 1
    holder: int | None = None
    cents: int | None = None  # what the member has won, once he is out

    def pass_to(self, taker: int) -> None:
        self.cube, self.holder = 2 * self.cube, taker


@dataclass
class Played:
    box: str
    partner: str | None
    queue: list[str]  # with the partner in his place
    members: dict[str, int]  # what each won, the captain first; empty if void
    centred: int


@dataclass(kw_only=True)
class Night:
    point_cents: int
    jacoby: bool
    loss_limit_cents: int | None
    profit_keeps_box: bool
    box: str
    queue: list[str]
    partner: str | None = None
    games: list[Played] = field(default_factory=list)
    handed_over: Counter[str] = field(default_factory=Counter)

    @property
    def team(self) -> list[str]:
        return [name for name in self.queue if name != self.partner]

    def worth(self, winner: int, cube: int, times: int, *, doubled: bool) -> int:
        """To the member."""
        cents = self.point_cents * cube * (times if doubled or not self.jacoby else 1)
        if self.loss_limit_cents and cents > self.loss_limit_cents:
            cents = self.loss_limit_cents
        return cents if winner == TEAM else -cents

    def shares(self, game: Played) -> dict[str, int]:
        shares = {name: game.members.get(name, 0) for name in game.queue}
        pot = -sum(shares.values())
        if game.partner:
            # The points are dealt out one each in turn, the box first.
            points = abs(pot) // self.point_cents
            shares[game.partner] = len(range(1, points, 2)) * self.point_cents
            shares[game.partner] *= -1 if pot < 0 else 1
            pot -= shares[game.partner]
        return {game.box: pot, **shares}

    def seating_after(self, game: Played) -> tuple[str, list[str], str | None]:
        queue = list(game.queue)
        if not game.members:
            return game.box, queue, game.partner
        captain, captains_cents = next(iter(game.members.items()))
        queue.remove(captain)
        out_of_pocket = self.profit_keeps_box and self.shares(game)[game.box] < 0
        if captains_cents < 0 and not out_of_pocket:
            return game.box, [*queue, captain], game.partner
        queue = [name for name in queue if name != game.partner]
        if captains_cents < 0:
            queue.append(captain)
        box = queue.pop(0) if captains_cents < 0 else captain
        if game.partner:
            queue.insert(0, game.partner)
        return box, [*queue, game.box], None

    def write_down(self, members: dict[str, int], centred: int) -> Played:
        self.games.append(game := Played(self.box, self.partner, self.queue[:], members, centred))
        self.box, self.queue, self.partner = self.seating_after(game)
        return game

    def amend(self, game: Played, members: dict[str, int]) -> None:
        untouched = (self.box, self.queue, self.partner) == self.seating_after(game)
        game.members = members
        if game is self.games[-1] and untouched:
            self.box, self.queue, self.partner = self.seating_after(game)

    def restake(self, point_cents: int) -> None:
        """Only for a sheet of whole points: with no settlement or loss limit."""
        for game in self.games:
            points = {name: cents // self.point_cents for name, cents in game.members.items()}
            game.members = {name: won * point_cents for name, won in points.items()}
        self.point_cents = point_cents

    def leave(self, name: str) -> None:
        gone = self.box if name == self.box else None
        if gone:
            self.box = name = self.team[0]
        self.queue.remove(name)
        if gone or name == self.partner or len(self.queue) < 5:
            self.partner = None

    def pay(self, payer: str, payee: str, cents: int) -> None:
        self.handed_over[payer] += cents
        self.handed_over[payee] -= cents

    def owed(self) -> dict[str, int]:
        """To each player who is not square."""
        owed = Counter(self.handed_over)
        for game in self.games:
            owed.update(self.shares(game))
        return {name: cents for name, cents in owed.items() if cents}


def fewest_payments(owed: list[int]) -> int:
    """By trying every player on whom the first could unload his whole balance."""
    owed = [cents for cents in owed if cents]
    if not owed:
        return 0
    first, *rest = owed
    others = [-first] if -first in rest else {cents for cents in rest if cents * first < 0}
    return 1 + min(fewest_payments(_added(rest, rest.index(it), first)) for it in others)


def _added(owed: list[int], at: int, cents: int) -> list[int]:
    return [*owed[:at], owed[at] + cents, *owed[at + 1 :]]
