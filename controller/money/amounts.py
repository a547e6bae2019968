"""Integer cents: reading them, and breaking them into chips."""

import re
from collections.abc import Iterable
from functools import lru_cache
from math import gcd

from controller.money.currency import Currency, visible
from controller.refusal import Refused

MAX_CENTS = 100_000_000_00

# (chip value in cents, how many), the largest chip first.
Chips = tuple[tuple[int, int], ...]

_NUMBER = re.compile(r"(\d{1,12}|[1-9]\d{0,2}(?:,\d{3}){1,3})?(?:\.(\d{1,2}))?", re.ASCII)
# With no sign beside it, `1.000` is one to TOML and a thousand to a German.
# Play money has no sign, so there it is read as the table writes it.
_AMBIGUOUS = re.compile(r"\d+\.\d{3}")


def parse_money(text: str, money: Currency) -> int:
    """Read `10`, `7.50`, `1,000` or the locale's `1.000,50` as cents, with or without its sign."""
    signed = f"^(?:{money.signs})|(?:{money.signs})$"
    number = re.sub(signed, "", visible(text).strip(), count=1, flags=re.IGNORECASE).strip()
    is_locales = "," in number and money.decimal_mark == ","
    match = None if is_locales else _NUMBER.fullmatch(number)
    if not match:
        plain = money.plain(number)
        if "." in plain or money.is_play_money or not _AMBIGUOUS.fullmatch(text.strip()):
            match = _NUMBER.fullmatch(plain)
    if not match or not any(match.groups()):
        usual = 7_50 if money.has_minor_units else 25_00
        raise Refused(f"{text[:40]!r} is not an amount, such as 10 or {money.write(usual)}.")
    whole, part = match.groups("0")
    cents = int(whole.replace(",", "")) * 100 + int(part.ljust(2, "0"))
    if cents > MAX_CENTS:
        raise Refused(f"{money.write(cents)} is over the limit of {money.write(MAX_CENTS)}.")
    if cents % 100 and not money.has_minor_units:
        raise Refused(f"{money.code} has no coins under {money.write(100)}: give a whole amount.")
    return cents


def in_chips(cents: int, chips_cents: Iterable[int]) -> Chips | None:
    """Break an amount into chips, as many large ones as will do; None if no way is exact."""
    return _break(cents, tuple(sorted(chips_cents, reverse=True)))


@lru_cache(maxsize=4096)
def _break(cents: int, chips: tuple[int, ...]) -> Chips | None:
    if cents == 0:
        return ()
    if not chips or cents % gcd(*chips):
        return None
    chip, smaller = chips[0], chips[1:]
    # Greed can strand a remainder: $3 from chips of $2.50 and $1 takes no $2.50.
    for count in range(cents // chip, -1, -1):
        rest = _break(cents - count * chip, smaller)
        if rest is not None:
            return ((chip, count), *rest) if count else rest
    return None
