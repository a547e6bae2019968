"""A TOML file as typed: its values, the line that each came from, and changes to its text."""

import logging
import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from decimal import Decimal
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import ParseError, TOMLKitError
from tomlkit.items import InlineTable

from controller.refusal import Refused
from jumpbar.formats.lines import lines_and_code_page

MAX_BYTES = 256 * 1024
# The parser's memory grows with the square of a dotted key's parts.
MAX_DOTS_IN_A_KEY = 100

_LONG_KEY = re.compile(
    rf"""(?:\.\s*+(?:[\w-]++|"(?:[^"\\]|\\.)*+"|'[^']*+')\s*+){{{MAX_DOTS_IN_A_KEY}}}\."""
)
_HEADER = re.compile(r"\s*\[([^\[\]]+)\]\s*(#.*)?$")
_KEY = re.compile(r"""\s*([\w\-."' ]+?)\s*=""")
_AT_LINE = re.compile(r"\(at line (\d+), column \d+\)$")  # tomllib has no `lineno` before 3.14

log = logging.getLogger(__name__)


class BadToml(Refused):
    """`line` is the number of the one at fault, if that is known."""

    def __init__(self, words: str, line: int | None) -> None:
        super().__init__(words)
        self.line = line


class TomlFile:
    """Keys are dotted, as in `casino.point1.jump`, and match in any letter case."""

    def __init__(
        self, path: Path, lines: list[str] | None = None, code_page: str | None = None
    ) -> None:
        """`lines` stand in for the file's, so that a change can be checked before it is saved."""
        self.path = path
        self.lines, self.code_page = (
            (lines, code_page) if lines else lines_and_code_page(path, MAX_BYTES)
        )
        self.values: dict[str, Any] = {}
        """A section's value is an empty dict."""

        self._check_lines()
        try:
            self._flatten(tomllib.loads("\n".join(self.lines), parse_float=Decimal), "")
        except (ValueError, ArithmeticError, RecursionError) as error:
            at = _AT_LINE.search(str(error))
            raise BadToml(
                f"{path} is not valid TOML: {error}. Each line is [section] or key = value, "
                'and anything but a plain number, true or false goes in quotes: "Ann", "3 to 5".',
                int(at[1]) if at else None,
            ) from None
        if not self.values:
            log.warning("%s has only comments, so every setting is the default.", path)

    def refusal(self, key: str, cause: str) -> BadToml:
        """Blames the line that sets this key, or else the nearest section or table around it."""
        numbers, near = _lines_of_keys(self.lines), key
        while near and near not in numbers:
            near = near.rpartition(".")[0]
        line = numbers[near] if near else None
        return BadToml(f"{self.path}{f' line {line}' if line else ''}, {key}: {cause}", line)

    def changed(self, values: Mapping[str, object]) -> "TomlFile":
        """Its comments and its order stay as they were. None takes a key or a section out."""
        lines = self.lines
        for key, value in values.items():
            if value is None:
                lines = _commented_out(lines, key)
            elif key not in self.values:
                lines = _with_line_for(lines, key)
        try:
            document = tomlkit.parse("\n".join(lines))
            for key, value in values.items():
                place = _place_of(document, key)
                if value is not None:
                    table, name = place or _new_place(document, key)
                    table[name] = _item(value)
                elif place:
                    del place[0][place[1]]
        except TOMLKitError as error:
            raise Refused(f"{self.path} cannot be changed as it is written: {error}") from None
        # A guessed code page is kept, so that the other lines keep their bytes even if it is wrong.
        text = tomlkit.dumps(document)
        keeps = str(values).isascii() and "\N{REPLACEMENT CHARACTER}" not in text
        return TomlFile(self.path, text.split("\n"), self.code_page if keeps else None)

    def _check_lines(self) -> None:
        if not any(map(str.strip, self.lines)):
            raise Refused(
                f"{self.path} is empty, as a failed save leaves it. Put your settings back, "
                "or write `format = 1` in it to take the defaults."
            )
        for number, line in enumerate(self.lines, 1):
            if not line.lstrip().startswith("#") and _LONG_KEY.search(line):
                raise BadToml(
                    f"{self.path} line {number} has over {MAX_DOTS_IN_A_KEY} dots in a key.", number
                )

    def _flatten(self, table: dict[str, Any], within: str) -> None:
        """`[CASINO]` and `[Casino.Point5]` are one section, though TOML sees two."""
        for written, value in table.items():
            key, is_section = within + _fold(written), isinstance(value, dict)
            if key in self.values and not (is_section and self.values[key] == {}):
                raise self.refusal(key, "It is set twice.")
            self.values[key] = {} if is_section else value
            if is_section:
                self._flatten(value, f"{key}.")


def as_toml(value: object) -> str:
    return str(tomlkit.item(_item(value)).as_string())


def _lines_of_keys(lines: list[str]) -> dict[str, int]:
    """The number of the line on which each section begins, and each key is set."""
    numbers, section = {}, ""
    for number, line in enumerate(lines, 1):
        if header := _HEADER.match(line):
            section = f"{_fold(header[1])}."
            numbers[_fold(header[1])] = number
        elif assignment := _KEY.match(line):
            numbers[section + _fold(assignment[1])] = number
    return numbers


def _fold(key: str) -> str:
    return re.sub(r"""["'\s]""", "", key).replace("-", "_").lower()


def _with_line_for(lines: list[str], key: str) -> list[str]:
    """Use the key's commented-out line, or else a new one just under its section's heading.

    Left to itself, tomlkit adds a key below the comments that introduce the next section.
    """
    section, _, last = key.rpartition(".")
    heading = _lines_of_keys(lines).get(section)
    if heading is None or not lines[heading - 1].lstrip().startswith("["):
        return lines
    for index, line in enumerate(lines[heading:], heading):
        if line.lstrip("# \t").startswith("["):
            break
        if found := re.fullmatch(rf"#\s*{last}\s*=[^#]*?(\s*#.*)?", line.strip()):
            return [*lines[:index], f"{last} = 0{found[1] or ''}", *lines[index + 1 :]]
    return [*lines[:heading], f"{last} = 0", *lines[heading:]]


def _commented_out(lines: list[str], key: str) -> list[str]:
    """If the key has a line to itself, so that what was said of it stays."""
    if (number := _lines_of_keys(lines).get(key)) and _KEY.match(line := lines[number - 1]):
        with suppress(ParseError):  # the value runs over several lines
            tomlkit.parse(line)
            return [*lines[: number - 1], f"# {line}", *lines[number:]]
    return lines


def _place_of(table: Any, key: str) -> tuple[Any, str] | None:
    first, _, rest = key.partition(".")
    names = _spellings(table, first)
    places = (_place_of(table[name], rest) if rest else (table, name) for name in names)
    return next(filter(None, places), None)


def _new_place(table: Any, key: str) -> tuple[Any, str]:
    *sections, last = key.split(".")
    for section in sections:
        if (name := next(_spellings(table, section), section)) not in table:
            inline = isinstance(table, InlineTable)
            table[name] = tomlkit.inline_table() if inline else tomlkit.table()
        table = table[name]
    return table, last


def _spellings(table: Any, key: str) -> Iterator[str]:
    return (str(written) for written in table if _fold(written) == key)


def _item(value: object) -> Any:
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update(value)
        return table
    if isinstance(value, list | tuple):
        array = tomlkit.array()
        array.extend(map(_item, value))
        return array.multiline(any(isinstance(each, dict) for each in value))
    return value
