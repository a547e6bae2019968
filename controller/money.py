"""Integer cents: reading them, writing them, and breaking them into chips."""

import re
from collections.abc import Iterable
from functools import lru_cache
from math import gcd

from controller.refusal import Refused

MAX_CENTS = 100_000_000_00

# (chip value in cents, how many), the largest chip first.
Chips = tuple[tuple[int, int], ...]

_DOLLARS = re.compile(r"\$?\s*(\d{1,12}|[1-9]\d{0,2}(?:,\d{3}){1,3})?(?:\.(\d{1,2}))?", re.ASCII)


def parse_dollars(text: str) -> int:
    """Read `10`, `$10`, `7.50` or `$1,000` as cents."""
    match = _DOLLARS.fullmatch(text.strip())
    if not match or not any(match.groups()):
        raise Refused(f"{text[:40]!r} is not an amount of dollars, such as 10, $10 or 7.50.")
    whole, part = match.groups("0")
    cents = int(whole.replace(",", "")) * 100 + int(part.ljust(2, "0"))
    if cents > MAX_CENTS:
        raise Refused(f"{dollars(cents)} is over the limit of {dollars(MAX_CENTS)}.")
    return cents


def dollars(cents: int) -> str:
    """Write cents as a dealer would: `$1,200`, `$7.50`, `-$10`."""
    whole, part = divmod(abs(cents), 100)
    return f"{'-' if cents < 0 else ''}${whole:,}{f'.{part:02}' if part else ''}"


def signed_dollars(cents: int) -> str:
    return f"+{dollars(cents)}" if cents > 0 else dollars(cents)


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
