"""What rulings leave owing between the house and a seat."""

from collections import Counter
from collections.abc import Iterable

from msgspec import Struct


class Difference(Struct, frozen=True):
    """What a correction or void left the house owing a seat; negative if the seat owes."""

    round: int
    seat: int
    cents: int


def netted(added: Iterable[Difference], less: Iterable[Difference] = ()) -> tuple[Difference, ...]:
    """One difference for each round and seat, and none where they cancel."""
    net: Counter[tuple[int, int]] = Counter()
    for sign, differences in (1, added), (-1, less):
        for each in differences:
            net[each.round, each.seat] += sign * each.cents
    return tuple(Difference(*key, cents) for key, cents in sorted(net.items()) if cents)


def written_back(
    owed: Iterable[Difference], written_off: Iterable[Difference]
) -> tuple[Difference, ...]:
    """The part of what is owed on a round that only undoes a write-off on it.

    Chips that a seat was let keep are not paid to it again, nor are unpaid ones collected.
    """
    forgiven = {each.seat: each.cents for each in netted(written_off)}
    return tuple(
        Difference(each.round, each.seat, min(each.cents, -forgiven[each.seat], key=abs))
        for each in owed
        if each.cents * forgiven.get(each.seat, 0) < 0
    )
