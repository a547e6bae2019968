"""A real table, its simulated devices and its web application, with dice that land when told."""

import uuid
from contextlib import ExitStack, contextmanager

from controller.files.photos import Photos
from controller.floor.pins import PinBook
from controller.runtime.bets import BetWatcher
from controller.runtime.loop import Devices, Runtime
from dealer_ui import floor
from dealer_ui.games.casino import bet_camera
from dealer_ui.table.app import create_app
from dealer_ui.web.auth import Auth
from dealer_ui.web.server import serve
from jumpbar.settings.file import ScratchSettings
from simulators.bench import Bench, Setup
from tests.dealer import DEALER, SUPERVISOR, dealing

PINS = {DEALER: "1111", SUPERVISOR: "9999"}
MAX_STEPS = 1000


class Station:
    """`dealer` drives the table directly; `client` and `url` reach it as a screen does."""

    def __init__(self, dealer, bench):
        self.dealer, self.bench = dealer, bench
        self.port = 0
        self._serving = ExitStack()
        self._wire()

    def _wire(self):
        table = self.dealer.table
        devices = Devices(self.bench.shaker, self.bench.camera)
        pins = PinBook(table.folder, table.clock, cost=2)
        for name in PINS.keys() - pins.names():
            pins.set(name, PINS[name])
        if camera := self.bench.bet_camera:
            devices.bets = BetWatcher(table, camera, Photos(table.folder))
        self.runtime = Runtime(table, devices, Photos(table.folder))
        self.auth = Auth(table, pins)
        self.app = create_app(table, devices, self.auth)
        if camera:
            self.app.register_blueprint(bet_camera.blueprint(table, self.auth, camera))
        floor.install_settings(self.app, table, self.auth, ScratchSettings(None))

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def start(self):
        self.port = self._serving.enter_context(serve(self.app, "127.0.0.1", self.port))

    def stop(self):
        self._serving.close()

    def restart(self):
        """Come back from the journal alone, on the same port."""
        self.stop()
        self.dealer.restart()
        self._wire()
        self.start()

    def client(self, name=DEALER):
        client = self.app.test_client()
        if name:
            client.post("/api/v1/session", json={"name": name, "pin": PINS[name]})
        return client

    def envelope(self, command):
        return {"id": uuid.uuid4().hex, "version": self.dealer.state.version, "command": command}

    def run_until(self, done):
        for _ in range(MAX_STEPS):
            self.runtime.turn()
            if done(self.dealer.state):
                return
            self.bench.step()
        raise AssertionError(f"The table is stuck in {self.dealer.state.phase}.")

    def lands(self, *faces):
        """Run the devices until the armed roll has been reported."""
        self.bench.world.choose(faces)
        self.run_until(lambda state: not state.throw.rolling)


@contextmanager
def stationed(folder, setup=Setup.SHAKER, house=None, **options):
    with dealing(folder, house, **options) as dealer, Bench(setup, dealer.clock, seed=1) as bench:
        station = Station(dealer, bench)
        try:
            yield station
        finally:
            station.stop()
