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
    def decimals(self) -> int:
        return 2 if self.is_play_money else numbers.get_currency_precision(self.code)

    @property
    def has_minor_units(self) -> bool:
        return self.decimals > 0

    @property
    def symbol(self) -> str:
        return "" if self.is_play_money else numbers.get_currency_symbol(self.code, self.locale)

    @property
    def decimal_mark(self) -> str:
        return numbers.get_decimal_symbol(self.locale)

    def with_signs_joined(self, words: str) -> str:
        """`$ 10` and `10 €` become one word each."""
        sign = "|".join(re.escape(each) for each in (self.code, self.symbol) if each)
        words = re.sub(rf"(?i)(?<!\S)({sign})\s+(?=[\d.])", r"\1", words)
        return re.sub(rf"(?i)(?<=\d)\s+({sign})(?!\S)", r"\1", words)

    def plain(self, number: str) -> str:
        """A number as the locale writes it, with a point and no groups; or "" if it is not one."""
        if len(number) > MAX_NUMBER_CHARS or not number[-1:].isdigit():
            return ""
        # People type a plain space or apostrophe where the locale has its own.
        group = numbers.get_group_symbol(self.locale)
        spelt = number if group in ".," else re.sub(r"[\s'\u2019]", group, number)
        try:
            read = str(numbers.parse_decimal(spelt, self.locale, strict=True))
        except numbers.NumberFormatError:
            return ""
        # Dinars are written to a thousandth.
        return re.sub(r"(?<=\.\d\d)0$", "", read) if self.decimals > 2 else read

    @lru_cache(maxsize=4096)  # noqa: B019 (a process meets few currencies)
    def write(self, cents: int) -> str:
        """As a dealer would, with no decimals on a whole amount: `$1,200`, `7,50 €`."""
        amount = Decimal(cents).scaleb(-2)
        decimals = "." + "0" * max(2, self.decimals) if cents % 100 else ""
        if self.is_play_money:
            return numbers.format_decimal(amount, f"#,##0{decimals}", self.locale)
        pattern = Locale.parse(self.locale).currency_formats["standard"].pattern
        pattern = pattern.replace(".00", decimals)
        if self.symbol[-1].isalpha():  # CLDR's rule, which `Intl` follows and Babel does not
            pattern = pattern.replace("¤#", "¤\xa0#")
        return numbers.format_currency(
            amount, self.code, pattern, self.locale, currency_digits=False
        )

    def signed(self, cents: int) -> str:
        return f"+{self.write(cents)}" if cents > 0 else self.write(cents)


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
        locale = Locale.parse(written.strip().replace("-", "_").partition("@")[0])
    except (ValueError, UnknownLocaleError):
        locale = None
    # A browser knows neither "root" nor a modifier such as "@euro".
    if locale is None or locale.language == "root":
        raise Refused(f'{written[:40]!r} is not a locale, such as "en_GB" or "de_DE".')
    return str(locale)


# Nearly every refusal names an amount, so the currency is set once and not passed to each rule.
_IN_USE = ContextVar("currency", default=Currency())  # noqa: B039 (it is immutable)


def use_currency(currency: Currency) -> None:
    """Read and write amounts in this currency, on this thread."""
    _IN_USE.set(currency)


def currency_in_use() -> Currency:
    return _IN_USE.get()
