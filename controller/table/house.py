"""The manager's rules. They are journalled, and change only between rounds."""

from datetime import time

from msgspec import Struct

from controller.backgammon import HouseRules
from controller.casino.paytable import DEFAULT_CHIPS_CENTS, DEFAULT_TERMS, Terms


class House(Struct, frozen=True):
    table_name: str = "Table 1"
    day_starts: time = time(6)
    """The gaming day's cut-off, in the table's local time."""

    chips_cents: tuple[int, ...] = DEFAULT_CHIPS_CENTS
    casino: Terms = DEFAULT_TERMS
    backgammon: HouseRules = HouseRules()
