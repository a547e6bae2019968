"""The house rules as a form for the screen, made from the file's sections and its template."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, NamedTuple

import msgspec
from msgspec import inspect

from controller.refusal import Refused
from controller.table.changes import Name, Rule, describe
from controller.table.house import House
from dealer_ui.floor.settings import Cents, ChipValue, Field, Kind, Page
from jumpbar.formats.toml import Source, lines_of_keys
from jumpbar.formats.values import Amount
from jumpbar.games.registry import PARTS
from jumpbar.settings import TEMPLATE
from jumpbar.settings.sections import all_sections


class _Key(NamedTuple):
    page: str
    label: str
    kind: Kind
    default: object = None
    options: tuple[str, ...] = ()


_TABLE = {
    "table.name": _Key("Table", "Table name", Kind.TEXT),
    "table.house_name": _Key("Table", "House name", Kind.TEXT),
    "table.logo": _Key("Table", "Logo", Kind.LOGO),
    "table.currency": _Key("Table", "Currency", Kind.CURRENCY),
    "table.locale": _Key("Table", "Locale", Kind.LOCALE),
    "table.day_starts": _Key("Table", "Day starts", Kind.TIME),
    "table.large": _Key("Table", "Large", Kind.AMOUNT),
    "table.chips": _Key("Table", "Chips", Kind.CHIPS),
}
_WIRE_TYPES: dict[Kind, Any] = {Kind.AMOUNT: Cents, Kind.SWITCH: bool, Kind.CHIPS: list[ChipValue]}


def pages_of(source: Source, house: House) -> list[Page]:
    """`house` gives the value in force, for whatever the file leaves unsaid."""
    rules, pages = describe(house), dict[str, list[Field]]()
    for key, it in _keys().items():
        field = Field(key, it.label, it.kind, help=_help().get(key, ""), options=it.options)
        field.is_set = (written := source.get(key)) is not None
        if it.kind is Kind.CHIPS:
            field.value = [ChipValue(c, house.chip_colours.get(c)) for c in house.chips_cents]
        elif it.kind is Kind.AMOUNT:
            field.value = _cents(written) if field.is_set else _in_force(key, it, rules).value
        elif it.kind is Kind.SWITCH:
            field.value = it.default if written is None else written
        elif field.is_set or it.default is not None:
            field.value = str(it.default if written is None else written)
        else:
            rule = _in_force(key, it, rules)
            field.value = rule.text if rule.value else None
        pages.setdefault(it.page, []).append(field)
    return [Page(title, fields) for title, fields in pages.items()]


def as_written(changes: Mapping[str, object]) -> dict[str, object]:
    """Turn the screen's values into the file's. None leaves a key unsaid."""
    written: dict[str, object] = {}
    for key, value in changes.items():
        if key not in _keys():
            raise Refused(f"{key[:40]!r} is not a setting that the screen can change.")
        kind = _keys()[key].kind
        try:
            value = msgspec.convert(value, _WIRE_TYPES.get(kind, str) | None)
        except msgspec.ValidationError as error:
            raise Refused(f"{key}: {error}.") from None
        written[key] = None if value is None else _written(kind, value)
    return written


def label_of(key: str) -> str | None:
    it = _keys().get(key)
    return it and (it.label if it.page == "Table" else f"{it.page}, {it.label.lower()}")


def _written(kind: Kind, value: Any) -> object:
    match kind:
        case Kind.AMOUNT:
            return value / 100 if value % 100 else value // 100
        case Kind.NUMBER if re.fullmatch(r"\d{1,9}(\.\d{1,2})?", value):
            return float(value) if "." in value else int(value)
        case Kind.CHIPS:
            amounts = ((_written(Kind.AMOUNT, chip.cents), chip.colour) for chip in value)
            return [{"value": it, "colour": colour} if colour else it for it, colour in amounts]
    return value


def _cents(written: object) -> int | None:
    try:
        return Amount(written).cents
    except Refused:
        return None


def _in_force(key: str, it: _Key, rules: dict[Name, Rule]) -> Rule:
    """The rule of this key's name. One that is kept for each of several is shown by the first."""
    *sections, last = key.split(".")
    wanted = (*map(_words, sections), _words(last))
    if key in _TABLE:
        wanted = (it.label.lower(),)
    for name, rule in rules.items():
        unnumbered = tuple(part for part in name if not part[-1].isdigit())
        if wanted in (name, unnumbered):
            return rule
    return Rule(None, "")


@cache
def _keys() -> dict[str, _Key]:
    keys = dict(_TABLE)
    for field in _fields(inspect.type_info(all_sections())):
        if field.name in PARTS:
            keys |= _keys_under(field.name, field.type)
    return keys


def _keys_under(section: str, kind: inspect.Type) -> Iterator[tuple[str, _Key]]:
    """A section is a page. Numbered ones, such as `point1` and `point2`, share theirs."""
    title = _words(section.rpartition(".")[2]).capitalize()
    page, fields = re.sub(r" \d+$", "s", title), _fields(kind)
    if page != title and (Kind.ODDS, ()) in (_control(field.type) for field in fields):
        page = "Odds"
    for field in fields:
        if control := _control(field.type):
            label = _words(field.name) if page == title else f"{title} {_words(field.name)}"
            default = None if field.default is msgspec.NODEFAULT else field.default
            it = _Key(page, label.capitalize(), control[0], default, control[1])
            yield f"{section}.{field.name}", it
    for field in fields:
        yield from _keys_under(f"{section}.{field.name}", field.type)


def _fields(kind: inspect.Type) -> tuple[inspect.Field, ...]:
    return kind.fields if isinstance(kind, inspect.StructType) else ()


def _control(kind: inspect.Type) -> tuple[Kind, tuple[str, ...]] | None:
    match kind:
        case inspect.UnionType(types=types):
            return next(filter(None, map(_control, types)), None)
        case inspect.BoolType():
            return Kind.SWITCH, ()
        case inspect.IntType() | inspect.FloatType() | inspect.DecimalType():
            return Kind.NUMBER, ()
        case inspect.LiteralType(values=values):
            return Kind.CHOICE, tuple(map(str, values))
        case inspect.EnumType(cls=members):
            return Kind.CHOICE, tuple(str(each.value) for each in members)
        case inspect.StrType():
            return Kind.TEXT, ()
        case inspect.CustomType(cls=cls):
            return Kind(getattr(cls, "entered_as", Kind.TEXT)), ()
    return None


def _words(key: str) -> str:
    return re.sub(r"(?<=[a-z])(?=\d+$)", " ", key.replace("_", " "))


@cache
def _help() -> dict[str, str]:
    """The template's comment on each key."""
    lines = [re.sub(r"^# (?=\w+ = )", "", line) for line in TEMPLATE.read_text("utf-8").split("\n")]
    said = {
        key: lines[number - 1].partition("  # ")[2] for key, number in lines_of_keys(lines).items()
    }
    return {key: text[:1].upper() + text[1:] for key, text in said.items() if key != "table.chips"}
