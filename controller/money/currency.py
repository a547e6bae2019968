"""A table's currency, and how its locale writes an amount. Amounts are always hundredths."""

import re
from functools import lru_cache
from typing import NamedTuple

from babel import Locale, UnknownLocaleError, numbers
from msgspec import Struct

from controller.refusal import Refused

PLAY_MONEY = "chips"
MAX_NUMBER_CHARS = 24


# Right-to-left locales write these around an amount, and nobody sees them.
_DIRECTION_MARKS = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")


class AmountStyle(Struct, frozen=True):
    """How amounts are written. Screens are sent it, as a browser's own locales differ from ours."""

    symbol: str
    before: str
    after: str
    decimals: int
    decimal_mark: str
    group_mark: str
    group_digits: tuple[int, int]
    """In the last group, and in each of the others."""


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

    @property
    @lru_cache(maxsize=64)  # noqa: B019 (a process meets few currencies)
    def style(self) -> AmountStyle:
        pattern = numbers.parse_pattern("#,##0")
        if not self.is_play_money:
            pattern = Locale.parse(self.locale).currency_formats["standard"]
        before, after = pattern.prefix[0], pattern.suffix[0]
        if before.endswith("¤") and self.symbol[-1].isalpha():  # CLDR's rule, which Babel lacks
            before += "\xa0"
        return AmountStyle(
            symbol=self.symbol,
            before=before.replace("¤", self.symbol),
            after=after.replace("¤", self.symbol),
            decimals=self.decimals,
            decimal_mark=self.decimal_mark,
            group_mark=numbers.get_group_symbol(self.locale),
            group_digits=pattern.grouping,
        )

    @property
    def signs(self) -> str:
        """A pattern for its symbol or its code, with any spaces or none."""
        signs = (visible(each).split() for each in (self.symbol, self.code) if each)
        patterns = (r"\s*".join(map(re.escape, words)) for words in signs)
        return "|".join(sorted(patterns, key=len, reverse=True))

    def with_signs_joined(self, words: str) -> str:
        """`$ 10`, `10 €` and a thousand that is grouped by a no-break space become one word."""
        amount = rf"(?<!\S)(?:{self.signs})\s*[\d.]|\d\s*(?:{self.signs})(?!\S)"
        gap = "[\u202f\xa0]" if self.style.group_mark.isspace() else "\u202f"
        words = re.sub(rf"(?<=\d){gap}(?=\d{{3}})", "", visible(words))
        return re.sub(amount, lambda it: "".join(it[0].split()), words, flags=re.IGNORECASE)

    def plain(self, number: str) -> str:
        """A number as the locale writes it, with a point and no groups; or "" if it is not one."""
        style = self.style
        # People type a plain space or apostrophe where the locale has its own.
        stand_ins = "" if style.group_mark in ".," else r"\s'\u2019"
        mark = f"[{re.escape(style.group_mark)}{stand_ins}]"
        last, others = style.group_digits
        grouped = rf"[1-9]\d{{0,3}}(?:{mark}(?:\d{{{others}}}|\d{{3}}))*{mark}\d{{{last}}}"
        pattern = rf"(\d*|{grouped})(?:{re.escape(style.decimal_mark)}(\d+))?"
        if len(number) > MAX_NUMBER_CHARS or not (found := re.fullmatch(pattern, number)):
            return ""
        whole, part = re.sub(r"\D", "", found[1]), found[2]
        if part and style.decimals > 2:  # dinars are written to a thousandth
            part = part[:2] + part[2:].removesuffix("0" * (style.decimals - 2))
        return f"{whole}.{part}" if part else whole

    @lru_cache(maxsize=4096)  # noqa: B019
    def write(self, cents: int) -> str:
        """As a dealer would, with no decimals on a whole amount: `$1,200`, `7,50 €`.

        `asMoney` in the screens' money.js does the same.
        """
        style, (whole, part) = self.style, divmod(abs(cents), 100)
        last, others = style.group_digits
        number = re.sub(rf"\B(?=(\d{{{others}}})*\d{{{last}}}$)", style.group_mark, str(whole))
        if part:
            number += style.decimal_mark + f"{part:02}".ljust(style.decimals, "0")
        return f"{'-' * (cents < 0)}{style.before}{number}{style.after}"

    def signed(self, cents: int) -> str:
        return f"+{self.write(cents)}" if cents > 0 else self.write(cents)


def visible(text: str) -> str:
    return _DIRECTION_MARKS.sub("", text)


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
