"""The `[panel]` section of the settings file."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import asdict

from controller.devices.ports import Button
from controller.settings import BadSetting, Setting

NOT_FITTED = 0  # GPIO 0 belongs to the HAT EEPROM, so nothing of ours is ever there

Pin = Annotated[int, Meta(ge=0, le=27)]


class PanelSettings(Struct, frozen=True, forbid_unknown_fields=True):
    """BCM numbers, not positions on the header."""

    roll_button: Annotated[Pin, Setting("Roll", "The Roll button")] = 17
    confirm_button: Annotated[Pin, Setting("Confirm", "The Confirm button")] = 27
    tamper_switch: Annotated[Pin, Setting("Tamper", "The switch on the dome")] = 22
    bets_open_lamp: Annotated[Pin, Setting("Bets open", "Lit while bets are taken")] = 23
    no_more_bets_lamp: Annotated[Pin, Setting("No more bets", "Lit once they are closed")] = 24
    fault_lamp: Annotated[Pin, Setting("Fault", "Lit by a fault")] = 25
    buzzer: Annotated[Pin, Setting("Buzzer", "The buzzer")] = 18
    buzzer_active_low: Annotated[bool, Setting("Active low", "It sounds on a low pin")] = False
    clock_1_button: Annotated[Pin, Setting("Clock 1", "White's side of the clock")] = NOT_FITTED
    clock_2_button: Annotated[Pin, Setting("Clock 2", "Black's side of the clock")] = NOT_FITTED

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
                cause = f"{owners[pin]} and {name} are both on pin {pin}."
                raise BadSetting(cause, f"panel.{name}", f"panel.{owners[pin]}")
