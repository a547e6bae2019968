"""The open differences by person, since what is owed is owed to whoever played."""

from collections import defaultdict

from msgspec import Struct

from controller.games.casino.differences import Difference
from controller.games.casino.state import Casino
from controller.messages import name_key


class Owed(Struct, frozen=True):
    """What the house owes one person, net; negative if he owes.

    `seat` is where he sits now, and null once he has left.
    """

    player: str | None
    seat: int | None
    cents: int
    parts: tuple[Difference, ...]


def owed_by_person(casino: Casino) -> list[Owed]:
    """In the order of the seats at which they played."""
    people: dict[object, list[Difference]] = defaultdict(list)
    for each in sorted(casino.differences, key=lambda it: (it.seat, it.round)):
        player = casino.player_of(each)
        unnamed = each.seat, casino.stay(each.seat, each.round) or each.round
        people[name_key(player) if player else unnamed].append(each)
    return [
        Owed(
            casino.player_of(parts[-1]),
            _seat_now(casino, parts[-1]),
            sum(each.cents for each in parts),
            tuple(parts),
        )
        for parts in people.values()
    ]


def _seat_now(casino: Casino, difference: Difference) -> int | None:
    seat = difference.seat
    if player := casino.player_of(difference):
        seats = [at for at, name in casino.players.items() if name_key(name) == name_key(player)]
        return seat if seat in seats else min(seats, default=None)
    return seat if casino.stay(seat, difference.round) == casino.stays_at(seat)[-1] else None
