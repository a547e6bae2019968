"""Turns the settings into house rules, and refuses them at the line that makes a problem."""

from collections.abc import Iterator

from msgspec.structs import replace

from controller.messages import MAX_NAME_CHARS, check_text
from controller.refusal import Refused
from controller.table.house import House
from jumpbar.formats.toml import Source
from jumpbar.games.part import Problem
from jumpbar.games.registry import PARTS
from jumpbar.settings.sections import SharedSections


def house_from(sections: SharedSections, source: Source, defaults: Source) -> House:
    table, default = sections.table, House()
    chips = sorted({chip.cents for chip in table.chips}) if table.chips else default.chips_cents
    house = House(
        table_name=default.table_name if table.name is None else table.name.strip(),
        day_starts=table.day_starts.time if table.day_starts else default.day_starts,
        chips_cents=tuple(chips),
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
    for part in PARTS.values():
        yield from part.problems(house)
