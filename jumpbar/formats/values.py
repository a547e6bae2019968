"""Reads and writes a declared setting's value, as a settings file or a script has it."""

from contextlib import suppress
from datetime import time
from decimal import Decimal
from typing import Any

import msgspec
from msgspec import inspect
from PIL import ImageColor

from controller.house import ChipValue
from controller.money.amounts import parse_money
from controller.money.currency import Currency
from controller.refusal import Refused, suggest
from controller.settings import DeclaredSetting, SettingKind

MAX_CHIP_KINDS = 10

_TAKES = {
    SettingKind.AMOUNT: "an amount",
    SettingKind.CHIPS: f'1 to {MAX_CHIP_KINDS} chips, each as 5 or {{ value = 5, colour = "red" }}',
    SettingKind.CURRENCY: 'an ISO 4217 code, or "chips" for play money',
    SettingKind.LOCALE: 'a locale; "de_DE" gives 1.200,50 €',
    SettingKind.LOGO: "the name of a picture beside the settings file",
    SettingKind.ODDS: 'odds, such as "3 to 5"',
    SettingKind.PERCENT: "0 to 100, to two decimals",
    SettingKind.SECTION: "a [section] of keys",
    SettingKind.SWITCH: "true or false",
    SettingKind.TIME: 'a time of day, such as "06:00"',
}


def read_value(it: DeclaredSetting, written: Any, currency: Currency) -> Any:
    """Raises Refused, which says what the setting takes."""
    try:
        value = _read(it, written, currency)
    except (ValueError, ArithmeticError, msgspec.ValidationError):
        if it.choices:
            shown, known = str(written)[:40], [*map(str, it.choices)]
            raise Refused(f"It cannot be {shown!r}. {suggest(shown, known)}") from None
        raise Refused(f"Give {takes(it)}.") from None
    return it.setting.check(value) if it.setting.check else value


def written_value(kind: SettingKind, value: Any) -> Any:
    """What `read_value` reads as this value."""
    match kind:
        case _ if value is None:
            return None
        case SettingKind.AMOUNT | SettingKind.PERCENT:
            return value / 100 if value % 100 else value // 100
        case SettingKind.CHIPS:
            amounts = ((written_value(SettingKind.AMOUNT, it.cents), it.colour) for it in value)
            return [{"value": it, "colour": colour} if colour else it for it, colour in amounts]
        case SettingKind.TIME:
            return value.isoformat("seconds" if value.second else "minutes")
        case SettingKind.ODDS:
            return str(value)
    return value


def takes(it: DeclaredSetting) -> str:
    return _TAKES.get(it.kind) or _in_words(it.type)


def nearest(it: DeclaredSetting, written: Any) -> Any:
    """The bound that a number has passed, or None."""
    held = it.type
    if it.kind is SettingKind.NUMBER and isinstance(held, inspect.IntType | inspect.FloatType):
        with suppress(TypeError, ArithmeticError):  # it is no number, or there is no bound
            if written < held.ge:
                return held.ge
            if written > held.le:
                return held.le
    return None


def _in_words(held: inspect.Type) -> str:
    match held:
        case inspect.UnionType():
            return " or ".join(map(_in_words, held.types))
        case inspect.LiteralType():
            return " or ".join(f'"{each}"' for each in held.values)
        case inspect.IntType() | inspect.FloatType():
            whole = "whole " * isinstance(held, inspect.IntType)
            bounds = "" if held.le is None else f" from {held.ge or 0:,} to {held.le:,}"
            return f"a {whole}number{bounds}"
        case inspect.VarTupleType():
            return f"a list of {_in_words(held.item_type)}"
    return "text"


def _read(it: DeclaredSetting, written: Any, currency: Currency) -> Any:
    match it.kind:
        case SettingKind.AMOUNT:
            return _amount(written, currency)
        case SettingKind.PERCENT:
            hundredths = Decimal(str(written)) * 100
            if not 0 <= hundredths <= 100_00 or hundredths % 1:
                raise ValueError(written)
            return int(hundredths)
        case SettingKind.CHIPS:
            if not isinstance(written, list) or not 1 <= len(written) <= MAX_CHIP_KINDS:
                raise ValueError(written)
            return tuple(_chip(each, currency) for each in written)
        case SettingKind.TIME:
            hours, _, rest = str(written).strip().partition(":")
            return time.fromisoformat(f"{hours:0>2}:{rest}").replace(tzinfo=None)
        case SettingKind.ODDS:
            return str(written)  # its `check` parses it
        case SettingKind.CHOICE if isinstance(written, str):
            written = written.strip().lower()
        case SettingKind.NUMBER if isinstance(written, str):
            return msgspec.convert(written.strip(), it.annotation, strict=False)
    return msgspec.convert(written, it.annotation)


def _amount(written: object, currency: Currency) -> int:
    if not (cents := parse_money(str(written), currency)):
        raise Refused("It must be more than 0.")
    if isinstance(written, Decimal) and cents != written * 100:
        raise Refused(f"{written} could be meant two ways: write {cents // 100} or {written:.2f}.")
    return cents


def _chip(written: object, currency: Currency) -> ChipValue:
    keys = written if isinstance(written, dict) else {"value": written}
    keys = {key.lower().replace("color", "colour"): value for key, value in keys.items()}
    if "value" not in keys or keys.keys() - {"value", "colour"}:
        raise Refused('Write a chip as 5, or as { value = 5, colour = "red" }.')
    colour = _as_hex(str(keys["colour"])) if "colour" in keys else None
    return ChipValue(_amount(keys["value"], currency), colour)


def _as_hex(colour: str) -> str:
    try:
        red, green, blue, *_ = ImageColor.getrgb(colour.replace(" ", ""))
    except ValueError:
        raise Refused(f'{colour[:40]!r} is not a colour, such as "red" or "#bb2029".') from None
    return f"#{min(red, 255):02x}{min(green, 255):02x}{min(blue, 255):02x}"
