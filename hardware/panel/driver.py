"""The `Panel` port over the RPi.GPIO API, polled because newer kernels broke its edge detection."""

import importlib
import logging
from collections.abc import Callable
from contextlib import suppress
from math import inf
from typing import Protocol, cast

from controller.devices.faults import Fault
from controller.devices.ports import Button, Clock, Lamps
from hardware.backoff import Backoff
from hardware.panel.settings import NOT_FITTED, PanelSettings

DEBOUNCE_S = 0.02
BUZZ_S = 0.25
RETRY_S, LONGEST_RETRY_S = 5.0, 60.0

log = logging.getLogger(__name__)


class Gpio(Protocol):
    """As much of RPi.GPIO as the panel uses."""

    BCM: int
    IN: int
    OUT: int
    PUD_UP: int

    def setmode(self, mode: int) -> None: ...

    def setup(
        self, pin: int, direction: int, /, *, pull_up_down: int = ..., initial: int = ...
    ) -> None: ...

    def input(self, pin: int, /) -> int: ...

    def output(self, pin: int, level: int, /) -> None: ...

    def cleanup(self) -> None: ...


def import_gpio() -> Gpio:
    return cast(Gpio, importlib.import_module("RPi.GPIO"))


class Debounced:
    """A contact, believed once it has held still for a while."""

    def __init__(self) -> None:
        self.closed: bool | None = None
        self._seen: bool | None = None
        self._since_s = 0.0

    def sample(self, closed: bool, now_s: float) -> bool:
        """Whether it has just closed. One that is found closed, or stuck, never has."""
        was_closed = self.closed
        if closed != self._seen:
            self._seen, self._since_s = closed, now_s
        elif now_s - self._since_s >= DEBOUNCE_S:
            self.closed = closed
        return was_closed is False and self.closed is True


class GpioPanel:
    """Switches close to ground, and lamps are lit when high. Poll it every 50 ms or sooner."""

    def __init__(
        self, settings: PanelSettings, clock: Clock, load_gpio: Callable[[], Gpio] = import_gpio
    ) -> None:
        self.trouble: Fault | None = None
        self.tampered = False
        self.gpio_error = ""  # for the technician: why the pins failed
        self._pins = settings
        self._clock = clock
        self._load_gpio = load_gpio
        self._gpio: Gpio | None = None
        self._contacts: dict[int, Debounced] = {}
        self._lamps = Lamps()
        self._buzz_until_s = -inf
        self._retrying = Backoff(RETRY_S, LONGEST_RETRY_S)

    @property
    def held(self) -> list[Button]:
        """The buttons that are down now."""
        return self._buttons_on([pin for pin, each in self._contacts.items() if each.closed])

    def show(self, lamps: Lamps) -> None:
        self._lamps = lamps

    def buzz(self) -> None:
        self._buzz_until_s = self._clock.monotonic() + BUZZ_S

    def poll(self) -> list[Button]:
        now_s = self._clock.monotonic()
        if not self._retrying.is_due(now_s):
            return []
        try:
            gpio = self._gpio or self._claim_pins()
            for pin, level in self._levels(self._lamps, now_s < self._buzz_until_s).items():
                gpio.output(pin, level)
            presses = self._sample(gpio, now_s)
        except Exception as error:  # lgpio's errors have no narrower base
            self._fail(str(error), now_s)
            return []
        self._retrying.worked()
        return presses

    def close(self) -> None:
        """Put out every lamp and the buzzer, and release the pins."""
        gpio, self._gpio = self._gpio, None
        if gpio:
            for pin, off in self._levels(Lamps(), False).items():
                with suppress(Exception):
                    gpio.output(pin, off)
            with suppress(Exception):
                gpio.cleanup()

    def _claim_pins(self) -> Gpio:
        gpio = self._gpio = self._load_gpio()
        inputs = (*self._pins.buttons.values(), self._pins.tamper_switch)
        self._contacts = {pin: Debounced() for pin in inputs if pin != NOT_FITTED}
        gpio.setmode(gpio.BCM)
        for pin in self._contacts:
            gpio.setup(pin, gpio.IN, pull_up_down=gpio.PUD_UP)
        for pin, off in self._levels(Lamps(), False).items():
            gpio.setup(pin, gpio.OUT, initial=off)
        self.trouble, self.gpio_error = None, ""
        return gpio

    def _levels(self, lamps: Lamps, buzzing: bool) -> dict[int, bool]:
        levels = {
            self._pins.bets_open_lamp: lamps.bets_open,
            self._pins.no_more_bets_lamp: lamps.no_more_bets,
            self._pins.fault_lamp: lamps.fault,
            self._pins.buzzer: buzzing != self._pins.buzzer_active_low,
        }
        levels.pop(NOT_FITTED, None)
        return levels

    def _sample(self, gpio: Gpio, now_s: float) -> list[Button]:
        contacts = self._contacts
        closing = [pin for pin in contacts if contacts[pin].sample(not gpio.input(pin), now_s)]
        # The shut cabinet holds this switch closed, so a cut wire is tampering too.
        tamper = contacts.get(self._pins.tamper_switch)
        if tamper and tamper.closed is not None:
            self.tampered = not tamper.closed
        return self._buttons_on(closing)

    def _buttons_on(self, pins: list[int]) -> list[Button]:
        return [button for button, pin in self._pins.buttons.items() if pin in pins]

    def _fail(self, reason: str, now_s: float) -> None:
        if reason != self.gpio_error:
            log.info("GPIO failed: %s", reason)
        self.close()
        self.trouble, self.gpio_error = Fault.PANEL_FAILED, reason
        self.tampered = False  # unknown now; any hold stands until a supervisor releases it
        self._retrying.failed(now_s)
