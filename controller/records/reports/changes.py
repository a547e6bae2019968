"""Says what differs between two sets of house settings, whichever games they cover."""

from collections.abc import Iterator
from datetime import time

from msgspec import Struct
from msgspec.structs import asdict

from controller.currency import Currency
from controller.house import HouseBasics


def changes(before: HouseBasics, after: HouseBasics) -> str:
    old, new = (dict(_settings(house, (), house.money)) for house in (before, after))
    told = [
        f"{name}: was {old.get(name, 'not set')}, is {new.get(name, 'not set')}"
        for name in old | new
        if old.get(name) != new.get(name)
    ]
    return f"{'; '.join(told) or 'Saved with no change'}."


def _settings(value: object, path: tuple[str, ...], money: Currency) -> Iterator[tuple[str, str]]:
    """Each single setting's name and value, in words."""
    if isinstance(value, Struct) and "__str__" not in vars(type(value)):
        value = asdict(value)
    elif isinstance(value, tuple) and any(isinstance(each, Struct) for each in value):
        value = dict(enumerate(value, start=1))
    if isinstance(value, dict):
        for key, each in value.items():
            yield from _settings(each, (*path, str(key)), money)
    else:
        name = " ".join(part.removesuffix("_cents") for part in path).replace("_", " ")
        yield name.capitalize(), _text(value, money if path[-1].endswith("_cents") else None)


def _text(value: object, money: Currency | None) -> str:
    match value:
        case None | "":
            return "not set"
        case bool():
            return "on" if value else "off"
        case int() if money:
            return money.write(value)
        case time():
            return f"{value:%H:%M}"
        case tuple():
            return " / ".join(_text(each, money) for each in value)
    return str(value)
