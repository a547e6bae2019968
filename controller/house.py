"""The house rules that every game shares. `controller.table.house` adds each game's own."""

from datetime import time
from typing import Annotated

from msgspec import Meta, Struct

from controller.messages import MAX_NAME_CHARS, check_text, tidy
from controller.money.amounts import MAX_CENTS
from controller.money.currency import Currency, check_code, check_locale
from controller.settings import Setting, SettingKind

DEFAULT_CHIPS_CENTS = (50, 100, 500, 2_500, 10_000, 50_000)
MAX_HOUSE_NAME_CHARS = 40


SentCents = Annotated[int, Meta(ge=0, le=10 * MAX_CENTS)]  # room for the limit to be told in words


class ChipValue(Struct, frozen=True, forbid_unknown_fields=True):
    cents: SentCents
    colour: str | None = None


def _check_table_name(name: str) -> str:
    return check_text(name, "the table's name", MAX_NAME_CHARS)


def _check_house_name(name: str) -> str:
    return tidy(name) and check_text(name, "the house's name", MAX_HOUSE_NAME_CHARS)


class HouseBasics(Struct, frozen=True):
    table_name: Annotated[
        str,
        Setting("Table name", "On reports and at the pit", key="name", check=_check_table_name),
    ] = "Table 1"
    house_name: Annotated[
        str, Setting("House name", "On the players' display", check=_check_house_name)
    ] = ""
    logo: Annotated[
        str,
        Setting(
            "Logo", "A picture for the players' display", kind=SettingKind.LOGO, check=str.strip
        ),
    ] = ""
    day_starts: Annotated[
        time, Setting("Day starts at", "The gaming day's cut-off, in local time")
    ] = time(6)
    chips_cents: tuple[int, ...] = DEFAULT_CHIPS_CENTS
    chip_colours: dict[int, str] = {}
    """As `#rrggbb`, by the chip's value. The rest have their customary colours."""

    currency: Annotated[
        str,
        Setting(
            "Currency", "The first shift fixes it", kind=SettingKind.CURRENCY, check=check_code
        ),
    ] = Currency().code
    locale: Annotated[
        str,
        Setting("Locale", "How amounts are written", kind=SettingKind.LOCALE, check=check_locale),
    ] = Currency().locale
    large_cents: Annotated[
        int | None,
        Setting(
            "Large payment",
            "A cash-out or keyed win that takes a supervisor",
            example=1_000_00,
            unset="Ten top stakes",
        ),
    ] = None
    """As the house set it. `TableState.large_cents` gives the amount in force."""

    @property
    def money(self) -> Currency:
        return Currency(self.currency, self.locale)
