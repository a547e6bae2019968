"""A bench on a script clock, polled as the table polls it."""

from itertools import count

import pytest

from simulators.bench import STEP_S, Bench, Setup
from simulators.clock import ScriptClock


class Stand:
    def __init__(self, setup, seed=1):
        self.clock = ScriptClock()
        self.bench = Bench(Setup(setup), self.clock, seed)
        self.devices = [device for device in (self.bench.camera, self.bench.shaker) if device]
        self.troubles = set()
        self._ids = (f"{number:012x}" for number in count(1))
        self.wait(0.5)

    def poll(self):
        self.bench.step()
        reports = [report for device in self.devices for report in device.poll()]
        self.troubles |= {device.trouble for device in self.devices if device.trouble}
        return reports

    def wait(self, seconds):
        return [report for _ in range(round(seconds / STEP_S)) for report in self.poll()]

    def arm(self, *faces):
        self.roll_id = next(self._ids)
        if faces:
            self.bench.world.choose(faces)
        for device in self.devices:
            device.arm(self.roll_id)

    def roll(self, *faces):
        """One report from each device."""
        self.arm(*faces)
        reports, deadline_s = [], self.clock.monotonic() + 120
        while len(reports) < len(self.devices):
            assert self.clock.monotonic() < deadline_s, f"Only {reports} came"
            reports += self.poll()
        for device in self.devices:
            device.disarm()
        return reports


@pytest.fixture
def stand():
    """Makes benches, and clears them away afterwards."""
    made = []

    def make(setup):
        made.append(Stand(setup))
        return made[-1]

    yield make
    for one in made:
        one.bench.close()
