"""The house rules in words, and what differs between two sets of them."""

from collections.abc import Iterator
from datetime import time
from decimal import Decimal

from msgspec import Struct
from msgspec.structs import asdict, replace

from controller.house import HouseBasics
from controller.money.currency import Currency
from controller.settings import declared

# A rule's name, word by word: ("casino", "point 3", "jump").
Name = tuple[str, ...]

_UNSET = "none"
# The colours that the screen offers, in static/lib/art.js. Any other was typed in the file.
CLAYS = {
    "#fbfaf5": "white",
    "#bb2029": "red",
    "#2f68b5": "blue",
    "#17753f": "green",
    "#17191c": "black",
    "#63389c": "purple",
    "#e9a820": "yellow",
    "#e8772e": "orange",
    "#eb9cb8": "pink",
    "#6b4a2b": "brown",
    "#9aa3a0": "grey",
}


def _texts(house: HouseBasics) -> dict[Name, str]:
    """Every rule. It needs no help from a game, whose terms it walks field by field."""
    money, basics = house.money, HouseBasics.__struct_fields__
    colours = {cents: CLAYS.get(it, it) for cents, it in house.chip_colours.items()}
    chips = (f"{money.write(it)} {colours.get(it, '')}".strip() for it in house.chips_cents)
    rules: dict[Name, str] = {("chips",): ", ".join(chips)}
    for field, value in asdict(house).items():
        if field not in basics:
            rules |= _rules((field,), "", "", value, money)
        elif not field.startswith("chip"):
            rules |= _rules((), field, _word(house, field), value, money)
    return rules


def changes(before: HouseBasics, after: HouseBasics) -> tuple[str, ...]:
    """A line for each change, such as `Casino min: $5 → $10`."""
    # A new locale or currency rewrites every amount, and changes none of them.
    old = _texts(replace(before, currency=after.currency, locale=after.locale))
    old |= {("currency",): before.currency, ("locale",): before.locale}
    new = _texts(after)
    changed = {
        name: f"{old.get(name, _UNSET)} → {new.get(name, _UNSET)}"
        for name in old | new
        if old.get(name) != new.get(name)
    }
    lines = []
    for name, change in changed.items():
        alike = [other for other in new if _unnumbered(other) == _unnumbered(name)]
        everywhere = all(changed.get(other) == change for other in alike)
        lines.append(f"{' '.join(_unnumbered(name) if everywhere else name)}: {change}")
    return tuple(line[0].upper() + line[1:] for line in dict.fromkeys(lines))


def _unnumbered(name: Name) -> Name:
    return (*(part for part in name[:-1] if not part[-1].isdigit()), name[-1])


def _rules(
    within: Name, field: str, word: str, value: object, money: Currency
) -> Iterator[tuple[Name, str]]:
    """A struct or a dict that only groups rules adds no word to their names."""
    if isinstance(value, Struct) and not _writes_itself(value):
        for inner, each in asdict(value).items():
            yield from _rules(within, inner, _word(value, inner), each, money)
    elif isinstance(value, dict):
        for key, each in value.items():
            group = (*within, str(key)) if _is_group(each) else within
            yield from _rules(group, key, key.replace("_", " "), each, money)
    elif isinstance(value, tuple) and value and _is_group(value[0]):
        for number, each in enumerate(value, 1):
            yield from _rules((*within, f"{field.removesuffix('s')} {number}"), "", "", each, money)
    else:
        yield (*within, word), _written(field, value, money)


def _word(struct: Struct, field: str) -> str:
    """Its title on the Settings screen. A limit or a chip that is worked out has only its name."""
    titles = (it.setting.title for it in declared(type(struct)).values() if it.path == (field,))
    return next(titles, field.removesuffix("_cents").replace("_", " ")).lower()


def _writes_itself(value: object) -> bool:
    return type(value).__str__ is not object.__str__


def _is_group(value: object) -> bool:
    return isinstance(value, Struct) and not _writes_itself(value)


def _written(field: str, value: object, money: Currency) -> str:
    match value:
        case None | "":
            return _UNSET
        case bool():
            return "on" if value else "off"
        case int() if field.endswith("_cents"):
            return money.write(value)
        case int() if field.endswith("_basis_points"):
            return f"{Decimal(value) / 100}%"
        case time():
            return value.isoformat("minutes")
        case tuple():
            return ", ".join(_written(field, each, money) for each in value) or _UNSET
    return str(value)
