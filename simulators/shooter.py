"""A shooter for tables with no shaker, who throws a moment after each roll is armed."""

from math import inf

from controller.devices.ports import Clock
from hardware.shaker import SerialShaker, ShakerSettings
from simulators.world import DiceWorld

WIND_UP_S = 0.4


class Shooter:
    def __init__(self, world: DiceWorld, clock: Clock) -> None:
        self._world = world
        self._clock = clock
        self._throws_at_s = inf

    def cue(self) -> None:
        self._throws_at_s = self._clock.monotonic() + WIND_UP_S

    def tick(self) -> None:
        if self._clock.monotonic() >= self._throws_at_s:
            self._throws_at_s = inf
            self._world.throw()


class CuedReader(SerialShaker):
    """The real driver, with a shooter who sees it being armed."""

    def __init__(self, settings: ShakerSettings, clock: Clock, shooter: Shooter) -> None:
        super().__init__(settings, clock)
        self._shooter = shooter

    def arm(self, roll_id: str) -> None:
        super().arm(roll_id)
        self._shooter.cue()
