"""Values as a settings file writes them, and the base of its sections."""

from datetime import time

from msgspec import Struct
from PIL import ImageColor

from controller.money.amounts import parse_money
from controller.refusal import Refused


class Section(Struct, frozen=True, forbid_unknown_fields=True):
    """A key that is None was left out, and the built-in default holds."""


class Amount:
    """Written `10`, `7.50` or `"$1,000"`."""

    entered_as = "amount"  # on the settings screen

    def __init__(self, written: object) -> None:
        self.cents = parse_money(str(written))
        if not self.cents:
            raise Refused("It must be more than 0.")


class Chip(Amount):
    """Written `5`, or `{ value = 5, colour = "red" }`."""

    def __init__(self, written: object) -> None:
        keys = written if isinstance(written, dict) else {"value": written}
        keys = {key.lower().replace("color", "colour"): value for key, value in keys.items()}
        if "value" not in keys or keys.keys() - {"value", "colour"}:
            raise Refused('Write a chip as 5, or as { value = 5, colour = "red" }.')
        super().__init__(keys["value"])
        self.colour = _as_hex(str(keys["colour"])) if "colour" in keys else None


def _as_hex(colour: str) -> str:
    try:
        red, green, blue, *_ = ImageColor.getrgb(colour.replace(" ", ""))
    except ValueError:
        raise Refused(f'{colour[:40]!r} is not a colour, such as "red" or "#bb2029".') from None
    return f"#{min(red, 255):02x}{min(green, 255):02x}{min(blue, 255):02x}"


class TimeOfDay:
    """Written `"06:00"` or `06:00:00`."""

    def __init__(self, written: object) -> None:
        hours, _, rest = str(written).strip().partition(":")
        try:
            self.time = time.fromisoformat(f"{hours:0>2}:{rest}").replace(tzinfo=None)
        except ValueError:
            raise Refused(f'{written} is not a time of day, such as "06:00".') from None


def cents_or(written: Amount | None, default: int) -> int:
    return written.cents if written else default
