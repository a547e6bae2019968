"""The fewest payments that settle a score sheet.

Players whose balances sum to zero can settle among themselves, in one payment fewer than their
number. So the fewest payments come from splitting the sheet into the most such groups.
"""

from collections.abc import Iterator, Mapping
from functools import cache, lru_cache

from msgspec import Struct

MAX_SEARCHED = 14  # the search doubles with each player; past this they settle as one group


class Payment(Struct, frozen=True):
    payer: str
    payee: str
    cents: int


def fewest_payments(balances: Mapping[str, int], first: str | None = None) -> tuple[Payment, ...]:
    """`first` is served before the others, so that one who is leaving has the least to do."""
    if sum(balances.values()):
        raise ValueError(f"the sheet does not sum to zero: {dict(balances)}")
    names = [name for name, cents in balances.items() if cents]
    names.sort(key=lambda name: (name != first, -abs(balances[name])))
    groups = _most_groups(tuple(balances[name] for name in names))
    return tuple(
        payment
        for group in groups
        for payment in _within({names[at]: balances[names[at]] for at in group})
    )


@lru_cache(maxsize=16)
def _most_groups(balances: tuple[int, ...]) -> tuple[tuple[int, ...], ...]:
    places = range(len(balances))
    if len(balances) > MAX_SEARCHED:
        return (tuple(places),)
    sums = [0]  # of each subset, by its bits
    for cents in balances:
        sums += [total + cents for total in sums]
    even = sorted((bits for bits, total in enumerate(sums) if not total), key=int.bit_count)

    @cache
    def split(left: int) -> tuple[int, ...]:
        lowest = left & -left
        groups = (bits for bits in even if bits & lowest and bits & left == bits)
        return max(((bits, *split(left ^ bits)) for bits in groups), key=len, default=())

    return tuple(tuple(at for at in places if bits >> at & 1) for bits in split(len(sums) - 1))


def _within(group: dict[str, int]) -> Iterator[Payment]:
    """Only losers pay and only winners are paid; each payment clears one of its two players."""
    payers = [name for name, cents in group.items() if cents < 0]
    payees = [name for name, cents in group.items() if cents > 0]
    while payers:
        payer, payee = payers[0], payees[0]
        cents = min(-group[payer], group[payee])
        yield Payment(payer, payee, cents)
        group[payer] += cents
        group[payee] -= cents
        payers, payees = ([name for name in side if group[name]] for side in (payers, payees))
