"""A TOML file as typed: its values, and the line that each came from."""

import logging
import re
import tomllib
from decimal import Decimal
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import inspect
from msgspec.inspect import LiteralType

from controller.refusal import Refused, suggest
from jumpbar.formats.lines import read_lines

MAX_BYTES = 256 * 1024
# The parser's memory grows with the square of a dotted key's parts.
MAX_DOTS_IN_A_KEY = 100

_LONG_KEY = re.compile(
    rf"""(?:\.\s*+(?:[\w-]++|"(?:[^"\\]|\\.)*+"|'[^']*+')\s*+){{{MAX_DOTS_IN_A_KEY}}}\."""
)
_HEADER = re.compile(r"\s*\[([^\[\]]+)\]\s*(#.*)?$")
_KEY = re.compile(r"""\s*([\w\-."' ]+?)\s*=""")
_VALIDATION = re.compile(r"(?P<cause>.*?)(?: - at `\$\.(?P<key>[^`\[]*)[^`]*`)?", re.DOTALL)
_UNKNOWN = re.compile(r"Object contains unknown field `(.*)`", re.DOTALL)

T = TypeVar("T")

log = logging.getLogger(__name__)


class BadSetting(Refused):
    def __init__(self, where: str, key: str, cause: str) -> None:
        super().__init__(f"{where}, {key}: {cause}")
        self.key, self.cause = key, cause


class Source:
    """Keys are dotted, as in `casino.point1.jump`, and match in any letter case."""

    def __init__(self, path: Path, lines: list[str] | None = None) -> None:
        """`lines` stand in for the file's, so that a change can be checked before it is saved."""
        self._path = path
        self._lines = read_lines(path, MAX_BYTES) if lines is None else lines
        self._check_lines()
        try:
            parsed = tomllib.loads("\n".join(self._lines), parse_float=Decimal)
            self._values: dict[str, Any] = {}
            self._fold_into(self._values, parsed, "")
        except (ValueError, ArithmeticError, RecursionError) as error:
            raise Refused(
                f"{path} is not valid TOML: {error}. Each line is [section] or key = value, "
                'and anything but a plain number, true or false goes in quotes: "Ann", "3 to 5".'
            ) from None
        if not self._values:
            log.warning("%s has only comments, so every setting is the default.", path)

    def _check_lines(self) -> None:
        if not any(map(str.strip, self._lines)):
            raise Refused(
                f"{self._path} is empty, as a failed save leaves it. Put your settings back, "
                "or write `format = 1` in it to take the defaults."
            )
        for number, line in enumerate(self._lines, 1):
            if not line.lstrip().startswith("#") and _LONG_KEY.search(line):
                raise Refused(
                    f"{self._path} line {number} has over {MAX_DOTS_IN_A_KEY} dots in a key."
                )

    def get(self, key: str) -> object:
        value: Any = self._values
        for part in key.split("."):
            value = value.get(part) if isinstance(value, dict) else None
        return value

    def convert(self, schema: type[T]) -> T:
        try:
            return msgspec.convert(self._values, schema, dec_hook=_construct)
        except msgspec.ValidationError as error:
            found = _VALIDATION.fullmatch(str(error))
            key, cause = (found["key"] or "", found["cause"]) if found else ("", str(error))
            if unknown := _UNKNOWN.fullmatch(cause):
                cause = f"There is no such setting. {_suggestion(schema, key, unknown[1])}"
                key = f"{key}.{unknown[1]}".lstrip(".")
            elif isinstance(kind := _keys(inspect.type_info(schema), "").get(key), LiteralType):
                written = str(self.get(key))[:40]
                cause = f"It cannot be {written!r}. {suggest(written, [*map(str, kind.values)])}"
            raise self.refuse(key, cause) from None

    def refuse(self, key: str, cause: str) -> Refused:
        line = self._line_of(key)
        return BadSetting(f"{self._path}{f' line {line}' if line else ''}", key, cause)

    def _line_of(self, key: str) -> int | None:
        """The line that sets this key, or else the nearest section or table around it."""
        lines = lines_of_keys(self._lines)
        while key and key not in lines:
            key = key.rpartition(".")[0]
        return lines.get(key)

    def _fold_into(self, folded: dict[str, Any], table: dict[str, Any], within: str) -> None:
        """`[CASINO]` and `[Casino.Point5]` are one section, though TOML sees two."""
        for written, value in table.items():
            key = fold(written)
            if isinstance(value, dict) and isinstance(folded.setdefault(key, {}), dict):
                self._fold_into(folded[key], value, f"{within}{key}.")
            elif key in folded:
                raise self.refuse(within + key, "It is set twice.")
            else:
                folded[key] = value


def lines_of_keys(lines: list[str]) -> dict[str, int]:
    """The number of the line on which each section begins, and each key is set."""
    numbers, section = {}, ""
    for number, line in enumerate(lines, 1):
        if header := _HEADER.match(line):
            section = f"{fold(header[1])}."
            numbers[fold(header[1])] = number
        elif assignment := _KEY.match(line):
            numbers[section + fold(assignment[1])] = number
    return numbers


def fold(key: str) -> str:
    return re.sub(r"""["'\s]""", "", key).replace("-", "_").lower()


def _construct(kind: type, written: object) -> object:
    try:
        return kind(written)
    except Refused as refusal:
        raise ValueError(str(refusal)) from None  # msgspec adds the key to a ValueError


def _suggestion(schema: type, section: str, word: str) -> str:
    keys = _keys(inspect.type_info(schema), "")
    siblings = [key.rpartition(".")[2] for key in keys if key.rpartition(".")[0] == section]
    elsewhere = [key.rpartition(".")[0] for key in keys if key.endswith(f".{word}")]
    if elsewhere:
        return f"It belongs under {' or '.join(f'[{each}]' for each in elsewhere[:3])}."
    return suggest(word, siblings)


def _keys(kind: inspect.Type, within: str) -> dict[str, inspect.Type]:
    """Every dotted key under this type, and what it holds."""
    keys: dict[str, inspect.Type] = {}
    for each in kind.types if isinstance(kind, inspect.UnionType) else [kind]:
        for field in each.fields if isinstance(each, inspect.StructType) else ():
            keys |= {within + field.name: field.type} | _keys(field.type, f"{within}{field.name}.")
    return keys
