"""Turns a file's values into sections and house rules, and finds what is wrong with them."""

from collections.abc import Iterator
from functools import reduce
from itertools import chain, combinations
from typing import Any, NamedTuple

import msgspec
from msgspec import NODEFAULT
from msgspec.structs import asdict, replace

from controller.house import ChipValue, HouseBasics
from controller.money.currency import Currency
from controller.refusal import Refused, suggest
from controller.settings import BadSetting, SettingKind, Values
from controller.table.house import House
from hardware.camera.settings import canonical
from jumpbar.formats.values import nearest, read_value
from jumpbar.games.registry import PARTS
from jumpbar.settings.sections import (
    Sections,
    TableSection,
    all_keys,
    all_sections,
    camera_sections,
    house_keys,
    house_sections,
)

# Read first, since every amount is written in them.
_MONEY_KEYS = "table.currency", "table.locale"


class SettingsRead(NamedTuple):
    sections: Sections
    house: House
    values: Values
    """Those that could be read. The default stands in for any other."""

    problem: BadSetting | None
    slip: BadSetting | None
    """A table starts with it, since earlier releases did, but nobody may sign it."""

    def blamed(self, problem: BadSetting) -> str:
        """The first suspect that is not at its default."""
        suspects = problem.suspects
        changed = (
            key for key in suspects if key in self.values and self.values[key] != _default(key)
        )
        return next(changed, suspects[0])


def read_settings(written: Values) -> SettingsRead:
    values, found = dict[str, Any](), list[BadSetting]()
    for key in sorted(written, key=lambda key: (key != "format", key not in _MONEY_KEYS)):
        currency = Currency(*(values.get(each, _default(each)) for each in _MONEY_KEYS))
        try:
            values[key] = _read(key, written, currency)
        except BadSetting as problem:
            found.append(problem)
    try:
        sections = msgspec.convert(_nested(values), all_sections())
    except BadSetting as problem:
        sections, found = all_sections()(), [*found, problem]
    house = _house(sections, values)
    first = found[0] if found else next(chain(_problems(house), _shared_cameras(sections)), None)
    slip = None if first else next((it for p in PARTS.values() for it in p.slips(house)), None)
    return SettingsRead(sections, house, values, first, slip)


def values_of(house: House) -> Values:
    """The settings that give these house rules."""
    basics = HouseBasics(*(getattr(house, name) for name in HouseBasics.__struct_fields__))
    chips = tuple(ChipValue(cents, house.chip_colours.get(cents)) for cents in house.chips_cents)
    games = {name: part.section_of(getattr(house, name)) for name, part in PARTS.items()}
    sections = house_sections()(TableSection(basics, chips), **games)
    return {key: it.value_in(sections) for key, it in house_keys().items()}


def _default(key: str) -> Any:
    return all_keys()[key].default


def _read(key: str, written: Values, currency: Currency) -> Any:
    if (it := all_keys().get(key)) is None:
        raise BadSetting(f"There is no such setting. {_suggestion(key)}", key)
    if it.kind is SettingKind.SECTION and written[key] == {}:
        return {}
    try:
        return read_value(it, written[key], currency)
    except Refused as refusal:
        bound = nearest(it, written[key])
        cause = str(refusal)
        if key == "format" and bound is not None and written[key] > bound:
            cause, bound = f"{written[key]} is from a newer Jumpbar. Upgrade this one.", None
        raise BadSetting(cause, key, cures=[] if bound is None else [{key: bound}]) from None


def _suggestion(key: str) -> str:
    section, _, word = key.rpartition(".")
    known = [each.rpartition(".") for each in all_keys()]
    if elsewhere := [f"[{within}]" for within, _, last in known if within and last == word]:
        return f"It belongs under {' or '.join(elsewhere[:3])}."
    return suggest(word, [last for within, _, last in known if within == section])


def _nested(values: Values) -> dict[str, Any]:
    """By the names of the fields."""
    nested: dict[str, Any] = {}
    for key, it in all_keys().items():
        if key in values:
            within = reduce(lambda outer, name: outer.setdefault(name, {}), it.path[:-1], nested)
            within[it.path[-1]] = {} if it.kind is SettingKind.SECTION else values[key]
        elif it.default is NODEFAULT and key.rpartition(".")[0] in values:
            raise BadSetting("It must be given.", key, cures=[{key: it.setting.example}])
    return nested


def _house(sections: Sections, said: Values) -> House:
    table = sections.rules.table
    has_coins = table.house.money.has_minor_units
    chips = [chip for chip in table.chips if has_coins or not chip.cents % 100]
    house = replace(
        House(**asdict(table.house)),
        chips_cents=tuple(sorted({chip.cents for chip in chips})),
        chip_colours={chip.cents: chip.colour for chip in chips if chip.colour},
    )
    terms = {
        name: it.terms(getattr(sections.rules, name), house, said) for name, it in PARTS.items()
    }
    return replace(house, **terms)


def _problems(house: House) -> Iterator[BadSetting]:
    for part in PARTS.values():
        yield from part.problems(house)


def _shared_cameras(sections: Sections) -> Iterator[BadSetting]:
    named = ((key, getattr(sections, key)) for key in camera_sections())
    cameras = {key: canonical(it.source) for key, it in named if it and not it.is_recording}
    for first, second in combinations(cameras, 2):
        if cameras[first] == cameras[second]:
            cause = f"[{first}] has this camera too, and one camera cannot do two jobs."
            cures = [{f"{second}.source": "ribbon:1"}] * (cameras[first] == "ribbon:0")
            yield BadSetting(cause, f"{second}.source", cures=cures)
