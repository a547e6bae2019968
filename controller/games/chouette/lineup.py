"""The order of play: who is in the box, who is captain, and how a game changes that."""

from msgspec import Struct

MIN_PLAYERS, MAX_PLAYERS = 3, 8
PARTNER_FROM_PLAYERS = 6
BOX, TEAM = 0, 1  # as backgammon numbers its two players
SIDES = ("box", "team")


class Lineup(Struct, frozen=True):
    """`order` is the box, then the queue. A partner keeps his place in it, and is passed over."""

    order: tuple[str, ...]
    partner: str | None = None

    @property
    def box(self) -> str:
        return self.order[0]

    @property
    def team(self) -> tuple[str, ...]:
        """The captain first."""
        return tuple(name for name in self.order[1:] if name != self.partner)

    @property
    def captain(self) -> str:
        return self.team[0]

    def joined(self, name: str) -> "Lineup":
        return Lineup((*self.order, name), self.partner)

    def without(self, name: str) -> "Lineup":
        """If the box leaves, the captain takes his place."""
        first = self.captain if name == self.box else self.box
        order = (first, *(each for each in self.order if each not in (name, first)))
        parted = name in (self.box, self.partner) or len(order) < PARTNER_FROM_PLAYERS
        return Lineup(order, None if parted else self.partner)

    def after_game(self, *, captain_lost: bool, box_may_stay: bool) -> "Lineup":
        box, captain, waiting = self.box, self.captain, self.team[1:]
        partner = (self.partner,) if self.partner else ()
        if not captain_lost:
            return Lineup((captain, *partner, *waiting, box))
        if not box_may_stay:
            return Lineup((waiting[0], *partner, *waiting[1:], captain, box))
        return Lineup((*(name for name in self.order if name != captain), captain), self.partner)
