"""Values as a settings file writes them, and the base of its sections."""

from datetime import time

from msgspec import Struct

from controller.money import parse_dollars
from controller.refusal import Refused


class Section(Struct, frozen=True, forbid_unknown_fields=True):
    """A key that is None was left out, and the built-in default holds."""


class Dollars:
    """Written `10`, `7.50` or `"$1,000"`."""

    def __init__(self, written: object) -> None:
        self.cents = parse_dollars(str(written))
        if not self.cents:
            raise Refused("It must be more than $0.")


class TimeOfDay:
    """Written `"06:00"` or `06:00:00`."""

    def __init__(self, written: object) -> None:
        hours, _, rest = str(written).strip().partition(":")
        try:
            self.time = time.fromisoformat(f"{hours:0>2}:{rest}").replace(tzinfo=None)
        except ValueError:
            raise Refused(f'{written} is not a time of day, such as "06:00".') from None


def cents_or(written: Dollars | None, default: int) -> int:
    return written.cents if written else default
