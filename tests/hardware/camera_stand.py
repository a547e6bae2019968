"""The real camera driver over the simulated camera, on a clock that does not wait."""

import secrets

from hardware.camera.driver import CameraDriver
from simulators.camera import FPS, SimulatedCamera
from simulators.clock import ScriptClock
from simulators.world import DiceWorld


class CameraStand:
    def __init__(self, seed=1, **options):
        self.clock = ScriptClock()
        self.world = DiceWorld(self.clock, seed)
        self.simulator = SimulatedCamera(self.world, self.clock)
        self.driver = CameraDriver(self.simulator.open, self.clock, **options)
        self.wait(1)

    def step(self):
        self.clock.advance(1 / FPS)
        self.driver.frames.pump()

    def wait(self, seconds):
        reports = []
        for _ in range(round(seconds * FPS)):
            self.step()
            reports += self.driver.poll()
        return reports

    def report(self):
        while not (reports := self.wait(1 / FPS)):
            pass  # the driver's own time-out ends this
        [report] = reports
        return report

    def arm(self):
        roll_id = secrets.token_hex(6)
        self.driver.arm(roll_id)
        return roll_id

    def throw(self, *faces):
        if faces:
            self.world.choose(faces)
        self.world.throw()

    def roll(self, *faces):
        self.arm()
        self.throw(*faces)
        report = self.report()
        self.driver.disarm()
        return report
