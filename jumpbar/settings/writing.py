"""Writes settings as the file has them, and a new table's file from their declarations."""

from collections.abc import Iterator
from typing import Any

from controller.settings import DeclaredSetting, SettingKind, Values
from jumpbar.formats.toml import as_toml
from jumpbar.formats.values import takes, written_value
from jumpbar.settings.sections import all_keys

_INTRODUCTION = """\
# Settings for one Jumpbar table. Every value shown is the default, and any line may be left out.
# Amounts are in the table's currency. Changes are read at start, and wait for the end of a round.
# Menu > Set-up > Settings on the dealer's screen changes this file too, and keeps your comments.
# Take the # off the section of each device that is fitted. With none, the dealer keys the dice."""
# These take words that nobody would guess, so the template lists them.
_SPELT_OUT = SettingKind.CHIPS, SettingKind.CHOICE, SettingKind.CURRENCY, SettingKind.LOCALE


def as_written(values: Values) -> dict[str, Any]:
    return {key: written_value(all_keys()[key].kind, value) for key, value in values.items()}


def assignment(key: str, value: object) -> str:
    return f"{key.rpartition('.')[2]} = {as_toml(as_written({key: value})[key])}"


def template() -> str:
    lines = [_INTRODUCTION]
    for section, heading, keys in by_section():
        off = "# " if heading and heading.default is None else ""
        if heading:
            lines += ["", f"{f'{off}[{section}]':26} # {heading.setting.help}"]
        for key, it in keys.items():
            example, said = it.setting.example, it.setting.help
            value = it.default if example is None else example
            if it.kind in _SPELT_OUT:
                said += f". Takes {takes(it)}"
            if value is not None:
                mark = off or "# " * (example is not None)
                lines.append(f"{mark + assignment(key, value):26} # {said}")
    return "\n".join([*lines, ""])


def by_section() -> Iterator[tuple[str, DeclaredSetting | None, dict[str, DeclaredSetting]]]:
    """The first has no heading."""
    headings = {key: it for key, it in all_keys().items() if it.kind is SettingKind.SECTION}
    for section in "", *headings:
        under = (key for key in all_keys() if key.rpartition(".")[0] == section)
        yield section, headings.get(section), {k: all_keys()[k] for k in under if k not in headings}
