"""Titled tables of cells, and how a cell is written for people and for spreadsheets."""

import csv
import io
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import NamedTuple

from controller.money.currency import Currency


class MoneyCell(NamedTuple):
    cents: int
    currency: Currency


Cell = str | int | float | MoneyCell | None


class Section(NamedTuple):
    """One with no header is a list of labels and values."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]


def text_of(cell: Cell) -> str:
    if isinstance(cell, MoneyCell):
        return cell.currency.write(cell.cents)
    if isinstance(cell, int | float):
        return f"{cell:,}"
    return "n/a" if cell is None else cell


def as_csv(laid_out: Sequence[Section]) -> bytes:
    return rows_as_csv(
        row
        for section in laid_out
        for row in [[section.title], *filter(None, [section.header]), *section.rows, []]
    )


def rows_as_csv(rows: Iterable[Sequence[Cell]]) -> bytes:
    """With a byte order mark, without which spreadsheets misread accented names."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows(map(_for_spreadsheet, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _for_spreadsheet(cell: Cell) -> object:
    if isinstance(cell, MoneyCell):
        return Decimal(cell.cents).scaleb(-2)
    if isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@")):
        return f"'{cell}"  # or it would be run as a formula
    return cell
