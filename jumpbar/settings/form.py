"""The house rules as a form for the screen, whose values are cents, switches, chips or text."""

import re
from contextlib import suppress
from typing import Any

import msgspec

from controller.house import ChipValue, SentCents
from controller.money.currency import PLAY_MONEY, Currency
from controller.refusal import Refused
from controller.settings import DeclaredSetting, SettingKind, Values
from dealer_ui.floor.settings import Draft, DraftProblem, SettingField, SettingsPage
from jumpbar.formats.values import read_value, written_value
from jumpbar.settings.reading import read_settings, values_of
from jumpbar.settings.sections import all_keys, house_keys

_NOT_TEXT: dict[SettingKind, Any] = {
    SettingKind.AMOUNT: SentCents,
    SettingKind.CHIPS: tuple[ChipValue, ...],
    SettingKind.SWITCH: bool,
}


def draft_of(in_file: Values, changes: Values) -> Draft:
    """It shows what was chosen even while that has a problem."""
    written = {key: it for key, it in {**in_file, **for_file(changes)}.items() if it is not None}
    read = read_settings(written)
    shown = _for_screen(values_of(read.house))
    shown |= _for_screen({key: it for key, it in read.values.items() if key in shown})
    for key in (written.keys() - read.values.keys()) & shown.keys():
        shown[key] = changes.get(key) or _unread(key, written[key])
    problem = None
    if fault := read.problem or read.slip:
        cures = [_for_screen(it) for it in fault.cures if it.keys() <= shown.keys()]
        key = read.blamed(fault)
        problem = DraftProblem(f"{_label_of(key)}: {fault}", key, cures)
    return Draft(read.house, problem, _pages_of(shown, written))


def _unread(key: str, written: object) -> object:
    """What the file says, where the screen can show it: coins under a currency that has none."""
    with suppress(Refused):
        return _for_screen({key: read_value(all_keys()[key], written, Currency(PLAY_MONEY))})[key]
    return None


def _pages_of(shown: Values, written: Values) -> list[SettingsPage]:
    pages: dict[str, list[SettingField]] = {}
    for key, value in shown.items():
        it, section = all_keys()[key], _section_of(key).setting
        field = SettingField(
            key=key,
            label=f"{section.title} {it.setting.title}" if section.page else it.setting.title,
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


def _label_of(key: str) -> str:
    if key not in all_keys() or "." not in key:
        return key
    return f"{_section_of(key).setting.title}, {all_keys()[key].setting.title.lower()}"


def _for_screen(values: Values) -> dict[str, Any]:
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


def _section_of(key: str) -> DeclaredSetting:
    return all_keys()[key.rpartition(".")[0]]
