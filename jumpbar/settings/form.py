"""The house rules as a form for the screen, whose values are cents, switches, chips or text."""

import re
from typing import Any

import msgspec

from controller.house import ChipValue, SentCents
from controller.refusal import Refused
from controller.settings import Declared, SettingKind, Values
from dealer_ui.floor.settings import SettingField, SettingsPage
from jumpbar.formats.values import written_value
from jumpbar.settings.sections import all_keys, house_keys

_NOT_TEXT: dict[SettingKind, Any] = {
    SettingKind.AMOUNT: SentCents,
    SettingKind.CHIPS: tuple[ChipValue, ...],
    SettingKind.SWITCH: bool,
}


def pages_of(shown: Values, written: Values) -> list[SettingsPage]:
    pages: dict[str, list[SettingField]] = {}
    for key, value in shown.items():
        it, section = all_keys()[key], _section_of(key).setting
        field = SettingField(
            key=key,
            label=label_of(key) if section.page else it.setting.title,
            help=it.setting.help,
            kind=it.kind,
            options=tuple(map(str, it.choices)),
            at_first_run=it.setting.at_first_run,
            unset=it.setting.unset,
            value=value,
            is_set=key in written,
        )
        pages.setdefault(section.page or section.title, []).append(field)
    return [SettingsPage(title, fields) for title, fields in pages.items()]


def label_of(key: str) -> str:
    if key not in all_keys() or "." not in key:
        return key
    return f"{_section_of(key).setting.title}: {all_keys()[key].setting.title}"


def for_screen(values: Values) -> dict[str, Any]:
    def shown(kind: SettingKind, value: object) -> object:
        return value if value is None or kind in _NOT_TEXT else str(written_value(kind, value))

    return {key: shown(all_keys()[key].kind, value) for key, value in values.items()}


def for_file(changes: Values) -> dict[str, Any]:
    """None leaves a key unsaid."""
    written: dict[str, object] = {}
    for key, sent in changes.items():
        if (it := house_keys().get(key)) is None:
            raise Refused(f"{key[:40]!r} is not a setting that the screen can change.")
        try:
            value = msgspec.convert(sent, _NOT_TEXT.get(it.kind, str) | None)
        except msgspec.ValidationError as error:
            raise Refused(f"{key}: {error}.") from None
        is_number = it.kind in (SettingKind.NUMBER, SettingKind.PERCENT)
        if is_number and re.fullmatch(r"\d{1,9}(\.\d{1,2})?", value or ""):
            value = float(value) if "." in value else int(value)
        written[key] = written_value(it.kind, value) if it.kind in _NOT_TEXT else value
    return written


def _section_of(key: str) -> Declared:
    return all_keys()[key.rpartition(".")[0]]
