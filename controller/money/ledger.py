"""Double entry: every cent that enters one account leaves another."""

from collections import Counter
from collections.abc import Iterable, Mapping
from enum import StrEnum

from msgspec import Struct

from controller.messages import Message

TRAY = "tray"
CAGE = "cage"  # floats, fills and credits come from here and return here
DROP = "drop"  # chips sold for the cash in the drop box
CASH_OUT = "cash_out"  # chips bought back at the table, for cash
OWED = "owed"  # differences that a correction found, until they are paid or collected
WRITTEN_OFF = "written_off"
VARIANCE = "variance"  # what closing counts did not find
SEATS = "seat:"  # the accounts of those who play against the house
PLAYERS = "player:"  # the accounts of those who play each other, and pay the house commission

Balances = Mapping[str, int]


class Meaning(StrEnum):
    """What it means to the house when money leaves an account."""

    BETS = "bets"
    COMMISSION = "commission"
    WRITTEN_OFF = "written_off"
    VARIANCE = "variance"
    DROP = "drop"
    CASH_OUT = "cash_out"
    MOVED = "moved"  # the house's own chips have changed places


# By an account's name, through any colon. A game may name its own accounts for bets.
# The pit keeps a copy of these three, so a change to them needs a migration there.
MEANINGS = {
    SEATS: Meaning.BETS,
    PLAYERS: Meaning.COMMISSION,
    WRITTEN_OFF: Meaning.WRITTEN_OFF,
    VARIANCE: Meaning.VARIANCE,
    DROP: Meaning.DROP,
    CASH_OUT: Meaning.CASH_OUT,
    TRAY: Meaning.MOVED,
    CAGE: Meaning.MOVED,
    OWED: Meaning.MOVED,
}
OTHERWISE = Meaning.BETS
WIN = (Meaning.BETS, Meaning.COMMISSION, Meaning.WRITTEN_OFF, Meaning.VARIANCE)
"""The house's win is all that has left the accounts with these meanings."""


def takings(balances: Balances) -> Counter[Meaning]:
    """What has left the accounts of each meaning, net."""
    taken: Counter[Meaning] = Counter()
    for account, cents in balances.items():
        kind, colon, _ = account.partition(":")
        taken[MEANINGS.get(kind + colon, OTHERWISE)] -= cents
    return taken


def win(taken: Counter[Meaning]) -> int:
    return sum(taken[meaning] for meaning in WIN)


def seat_account(seat: int) -> str:
    """Holds what the seat has won, net. Players come and go, so it is not a wallet."""
    return f"{SEATS}{seat}"


def player_account(player: int) -> str:
    """Holds what this one of those who play each other has won, net."""
    return f"{PLAYERS}{player}"


class Transfer(Struct, frozen=True, array_like=True):
    source: str
    target: str
    cents: int


class Posted(Message, frozen=True, tag="posted"):
    transfers: tuple[Transfer, ...]


def transfer(source: str, target: str, cents: int) -> Transfer:
    """A negative amount runs the other way."""
    return Transfer(source, target, cents) if cents >= 0 else Transfer(target, source, -cents)


def post(balances: Balances, transfers: Iterable[Transfer]) -> dict[str, int]:
    after = dict(balances)
    for each in transfers:
        after[each.source] = after.get(each.source, 0) - each.cents
        after[each.target] = after.get(each.target, 0) + each.cents
    return after
