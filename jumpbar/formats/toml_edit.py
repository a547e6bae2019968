"""Changes values in a TOML file's text, and leaves its comments and its order as they were."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

import tomlkit
from tomlkit.exceptions import ParseError, TOMLKitError
from tomlkit.items import InlineTable

from controller.refusal import Refused
from jumpbar.formats.toml import fold, lines_of_keys


def with_values(lines: list[str], values: Mapping[str, object]) -> list[str]:
    """Keys are dotted, and match as `Source`'s do. None takes a key out."""
    for key, value in values.items():
        try:
            lines = _without(lines, key) if value is None else _with(lines, key, value)
        except TOMLKitError as error:
            raise Refused(
                f"{key} cannot be changed in the file as it is written: {error}"
            ) from None
    return lines


def _with(lines: list[str], key: str, value: object) -> list[str]:
    if _place_of(tomlkit.parse("\n".join(lines)), key) is None:
        lines = _with_line_for(lines, key)
    document = tomlkit.parse("\n".join(lines))
    table, name = _place_of(document, key) or _new_place(document, key)
    table[name] = _item(value)
    return tomlkit.dumps(document).split("\n")


def _new_place(table: Any, key: str) -> tuple[Any, str]:
    *sections, last = key.split(".")
    for section in sections:
        if (name := next(_spellings(table, section), section)) not in table:
            inline = isinstance(table, InlineTable)
            table[name] = tomlkit.inline_table() if inline else tomlkit.table()
        table = table[name]
    return table, last


def _with_line_for(lines: list[str], key: str) -> list[str]:
    """Use the key's commented-out line, or else a new one just under its section's heading.

    Left to itself, tomlkit adds a key below the comments that introduce the next section.
    """
    section, _, last = key.rpartition(".")
    heading = lines_of_keys(lines).get(section)
    if heading is None or not lines[heading - 1].lstrip().startswith("["):
        return lines
    for index, line in _section(lines, heading):
        if found := re.fullmatch(rf"#\s*{last}\s*=[^#]*?(\s*#.*)?", line.strip()):
            return [*lines[:index], f"{last} = 0{found[1] or ''}", *lines[index + 1 :]]
    return [*lines[:heading], f"{last} = 0", *lines[heading:]]


def _section(lines: list[str], heading: int) -> Iterator[tuple[int, str]]:
    for index in range(heading, len(lines)):
        if lines[index].lstrip("# \t").startswith("["):
            return
        yield index, lines[index]


def _without(lines: list[str], key: str) -> list[str]:
    """A key that has its own line is commented out, so that what was said of it stays."""
    if number := lines_of_keys(lines).get(key):
        with suppress(ParseError):  # the value runs over several lines
            tomlkit.parse(lines[number - 1])
            return [*lines[: number - 1], f"# {lines[number - 1]}", *lines[number:]]
    document = tomlkit.parse("\n".join(lines))
    if place := _place_of(document, key):
        del place[0][place[1]]
    return tomlkit.dumps(document).split("\n")


def _place_of(table: Any, key: str) -> tuple[Any, str] | None:
    first, _, rest = key.partition(".")
    names = _spellings(table, first)
    places = (_place_of(table[name], rest) if rest else (table, name) for name in names)
    return next(filter(None, places), None)


def _spellings(table: Any, key: str) -> Iterator[str]:
    return (str(written) for written in table if fold(written) == key)


def _item(value: object) -> Any:
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update(value)
        return table
    if isinstance(value, list):
        array = tomlkit.array()
        array.extend(map(_item, value))
        return array.multiline(any(isinstance(each, dict) for each in value))
    return value
