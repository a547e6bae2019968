"""The house rules that every game shares. `controller.table.house` adds each game's own."""

from datetime import time

from msgspec import Struct

from controller.money.currency import Currency

DEFAULT_CHIPS_CENTS = (50, 100, 500, 2_500, 10_000, 50_000)


class HouseBasics(Struct, frozen=True):
    table_name: str = "Table 1"
    house_name: str = ""
    logo: str = ""
    """A picture's file, from the settings' own folder."""

    day_starts: time = time(6)
    """The gaming day's cut-off, in the table's local time."""

    chips_cents: tuple[int, ...] = DEFAULT_CHIPS_CENTS
    chip_colours: dict[int, str] = {}
    """As `#rrggbb`, by the chip's value. The rest have their customary colours."""

    currency: str = Currency().code
    locale: str = Currency().locale
    large_cents: int | None = None
    """As the house set it. `TableState.large_cents` gives the amount in force."""

    @property
    def money(self) -> Currency:
        return Currency(self.currency, self.locale)
