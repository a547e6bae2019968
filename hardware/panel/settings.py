"""The `[panel]` section of the settings file."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import asdict

from controller.devices.ports import Button

NOT_FITTED = 0  # GPIO 0 belongs to the HAT EEPROM, so nothing of ours is ever there

Pin = Annotated[int, Meta(ge=0, le=27)]


class PanelSettings(Struct, frozen=True, forbid_unknown_fields=True):
    """BCM numbers, not positions on the header."""

    roll_button: Pin = 17
    confirm_button: Pin = 27
    tamper_switch: Pin = 22
    bets_open_lamp: Pin = 23
    no_more_bets_lamp: Pin = 24
    fault_lamp: Pin = 25
    buzzer: Pin = 18
    buzzer_active_low: bool = False
    clock_1_button: Pin = NOT_FITTED  # one for each backgammon player's clock
    clock_2_button: Pin = NOT_FITTED

    @property
    def buttons(self) -> dict[Button, int]:
        """The pin of each one that is fitted."""
        pins = {
            Button.ROLL: self.roll_button,
            Button.CONFIRM: self.confirm_button,
            Button.CLOCK_1: self.clock_1_button,
            Button.CLOCK_2: self.clock_2_button,
        }
        return {button: pin for button, pin in pins.items() if pin != NOT_FITTED}

    def __post_init__(self) -> None:
        owners: dict[int, str] = {}
        for name, pin in asdict(self).items():
            if isinstance(pin, bool):
                continue
            if pin != NOT_FITTED and owners.setdefault(pin, name) != name:
                raise ValueError(f"{owners[pin]} and {name} are both on pin {pin}")
