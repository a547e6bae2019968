"""Turns the settings into house rules, and refuses them at the line that makes a problem."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from controller.messages import MAX_NAME_CHARS, check_text, tidy
from controller.money.currency import Currency, check_code, check_locale, currency_in_use
from controller.refusal import Refused
from controller.table.house import House
from jumpbar.formats.toml import Source
from jumpbar.games.part import Problem
from jumpbar.games.registry import PARTS
from jumpbar.settings.sections import SharedSections

MAX_HOUSE_NAME_CHARS = 40


def currency_from(source: Source) -> Currency:
    """Read before the rest, since every amount in the file is written in it."""

    def read(key: str, check: Callable[[str], str], default: str) -> str:
        written = source.get(key)
        try:
            return default if written is None else check(str(written))
        except Refused as refusal:
            raise source.refuse(key, str(refusal)) from None

    usual = Currency()
    return Currency(
        read("table.currency", check_code, usual.code),
        read("table.locale", check_locale, usual.locale),
    )


def house_from(sections: SharedSections, source: Source, defaults: Source) -> House:
    table, default, money = sections.table, House(), currency_in_use()
    usual = (chip for chip in default.chips_cents if money.has_minor_units or not chip % 100)
    house = House(
        table_name=default.table_name if table.name is None else tidy(table.name),
        house_name=tidy(table.house_name),
        logo=table.logo.strip(),
        day_starts=table.day_starts.time if table.day_starts else default.day_starts,
        chips_cents=tuple(sorted({chip.cents for chip in table.chips or ()} or usual)),
        chip_colours={chip.cents: chip.colour for chip in table.chips or () if chip.colour},
        currency=money.code,
        locale=money.locale,
        large_cents=table.large.cents if table.large else None,
    )
    terms = {name: it.terms(getattr(sections, name), house, source) for name, it in PARTS.items()}
    house = replace(house, **terms)
    for cause, suspects in problems(house):
        changed = (key for key in suspects if source.get(key) not in (None, defaults.get(key)))
        raise source.refuse(next(changed, suspects[0]), cause)
    return house


def problems(house: House) -> Iterator[Problem]:
    try:
        check_text(house.table_name, "the table's name", MAX_NAME_CHARS)
    except Refused as refusal:
        yield Problem(str(refusal), ["table.name"])
    try:
        check_text(house.house_name or "-", "the house's name", MAX_HOUSE_NAME_CHARS)
    except Refused as refusal:
        yield Problem(str(refusal), ["table.house_name"])
    for part in PARTS.values():
        yield from part.problems(house)
