"""Fake GPIO pins, wired to buttons that bounce, lamps, a buzzer and a tamper switch."""

from math import inf

from controller.devices.ports import Button, Clock, Lamps
from hardware.panel import PanelSettings

PRESS_S = 0.25
BOUNCE_S = 0.01
CABINET_OPEN_S = 3.0
BROKEN_S = 3.0

FAULTS = {
    "tamper": "The cabinet is opened now, and shut 3 s later.",
    "gpio-fail": "The pins stop working now, for 3 s.",
}


class SimulatedPanel:
    """Stands in for the RPi.GPIO module, and is as strict about setting up."""

    BCM, OUT, IN, PUD_UP = 11, 0, 1, 22

    def __init__(self, wiring: PanelSettings, clock: Clock) -> None:
        self._wiring = wiring
        self._clock = clock
        self._mode: int | None = None
        self._pulled_up: set[int] = set()
        self._levels: dict[int, bool] = {}
        self._pressed_s = dict.fromkeys(wiring.buttons.values(), -inf)
        self._until_s = dict.fromkeys(FAULTS, -inf)
        self._chatter = False

    def press(self, button: Button) -> None:
        if pin := self._wiring.buttons.get(button):
            self._pressed_s[pin] = self._clock.monotonic()

    def strike(self, name: str) -> None:
        lasts_s = CABINET_OPEN_S if name == "tamper" else BROKEN_S
        self._until_s[name] = self._clock.monotonic() + lasts_s

    @property
    def lamps(self) -> Lamps:
        pins = self._wiring.bets_open_lamp, self._wiring.no_more_bets_lamp, self._wiring.fault_lamp
        return Lamps(*(self._levels.get(pin, False) for pin in pins))

    @property
    def buzzing(self) -> bool:
        off = self._wiring.buzzer_active_low
        return self._levels.get(self._wiring.buzzer, off) != off

    def setmode(self, mode: int) -> None:
        self._check_working()
        self._mode = mode

    def setup(self, pin: int, direction: int, *, pull_up_down: int = 0, initial: int = 0) -> None:
        if self._mode != self.BCM:
            raise RuntimeError("The pin numbering mode is not set")
        if direction == self.OUT:
            self._levels[pin] = bool(initial)
        elif pull_up_down == self.PUD_UP:
            self._pulled_up.add(pin)

    def input(self, pin: int) -> int:
        self._check_working()
        if pin not in self._pulled_up:
            raise RuntimeError(f"GPIO {pin} is not an input with a pull-up")
        return not self._is_closed(pin)

    def output(self, pin: int, level: int) -> None:
        self._check_working()
        if pin not in self._levels:
            raise RuntimeError(f"GPIO {pin} is not an output")
        self._levels[pin] = bool(level)

    def cleanup(self) -> None:
        self._mode, self._pulled_up, self._levels = None, set(), {}

    def _is_closed(self, pin: int) -> bool:
        now_s = self._clock.monotonic()
        if pin == self._wiring.tamper_switch:
            return now_s >= self._until_s["tamper"]
        held_s = now_s - self._pressed_s.get(pin, -inf)
        if held_s < BOUNCE_S or PRESS_S <= held_s < PRESS_S + BOUNCE_S:
            self._chatter = not self._chatter
            return self._chatter
        return held_s < PRESS_S

    def _check_working(self) -> None:
        if self._clock.monotonic() < self._until_s["gpio-fail"]:
            raise RuntimeError("The GPIO chip cannot be opened")
