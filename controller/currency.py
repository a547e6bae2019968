"""A table's currency, and how its locale writes an amount. Amounts are always hundredths."""

import re
from contextvars import ContextVar
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from babel import Locale, UnknownLocaleError, numbers

from controller.refusal import Refused

PLAY_MONEY = "chips"
MAX_NUMBER_CHARS = 24


class Currency(NamedTuple):
    code: str = "USD"
    locale: str = "en_US"

    @property
    def is_play_money(self) -> bool:
        return self.code == PLAY_MONEY

    @property
    def has_minor_units(self) -> bool:
        return self.is_play_money or numbers.get_currency_precision(self.code) > 0

    @property
    def symbol(self) -> str:
        return "" if self.is_play_money else numbers.get_currency_symbol(self.code, self.locale)

    def plain(self, number: str) -> str:
        """A number as the locale writes it, with a point and no groups; or "" if it is not one."""
        if len(number) > MAX_NUMBER_CHARS or not number[-1:].isdigit():
            return ""
        # People type a plain space or apostrophe where the locale has its own.
        group = numbers.get_group_symbol(self.locale)
        spelt = number if group in ".," else re.sub(r"[\s'\u2019]", group, number)
        try:
            return str(numbers.parse_decimal(spelt, self.locale, strict=True))
        except numbers.NumberFormatError:
            return ""

    @lru_cache(maxsize=4096)  # noqa: B019 (a process meets few currencies)
    def write(self, cents: int) -> str:
        """As a dealer would, with no decimals on a whole amount: `$1,200`, `7,50 €`."""
        amount, decimals = Decimal(cents).scaleb(-2), ".00" if cents % 100 else ""
        if self.is_play_money:
            return numbers.format_decimal(amount, f"#,##0{decimals}", self.locale)
        pattern = Locale.parse(self.locale).currency_formats["standard"].pattern
        pattern = pattern.replace(".00", decimals)
        return numbers.format_currency(
            amount, self.code, pattern, self.locale, currency_digits=False
        )


def check_code(written: str) -> str:
    code = PLAY_MONEY if written.strip().lower() == PLAY_MONEY else written.strip().upper()
    if code != PLAY_MONEY and not numbers.is_currency(code):
        raise Refused(
            f'{written[:40]!r} is not a currency. Give its code, such as "EUR" or "JPY", '
            f'or "{PLAY_MONEY}" for play money.'
        )
    return code


def check_locale(written: str) -> str:
    try:
        return str(Locale.parse(written.strip().replace("-", "_")))
    except (ValueError, UnknownLocaleError):
        raise Refused(f'{written[:40]!r} is not a locale, such as "en_GB" or "de_DE".') from None


# Nearly every refusal names an amount, so the currency is set once and not passed to each rule.
_IN_USE = ContextVar("currency", default=Currency())  # noqa: B039 (it is immutable)


def use_currency(currency: Currency) -> None:
    """Read and write amounts in this currency, on this thread."""
    _IN_USE.set(currency)


def currency_in_use() -> Currency:
    return _IN_USE.get()
