"""The servers that the table's benchmark times, each run in a process of its own."""

import signal
import sqlite3
import sys
import uuid
from contextlib import closing
from functools import partial
from pathlib import Path

import waitress
from flask import Flask, request


def bare(folder):
    """Flask on waitress, committing one row a request as durably as the journal does."""
    db = sqlite3.connect(folder / "bare.db", check_same_thread=False)
    db.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE rows (body TEXT)"
    )
    app = Flask(__name__)

    @app.post("/api/v1/commands")
    def commit():
        with db:
            seq = db.execute("INSERT INTO rows VALUES (?)", [str(request.json)]).lastrowid
        return {"seq": seq}

    server = waitress.create_server(app, host="127.0.0.1", port=0)
    print(f"http://127.0.0.1:{server.effective_port}", flush=True)
    server.run()


def table(folder):
    """As `jumpbar run`, but with the camera always waiting for a throw, and decoding each frame."""
    from controller.files.photos import Photos
    from controller.floor.pins import PinBook
    from controller.runtime.loop import Devices, Runtime
    from dealer_ui.table.app import create_app
    from dealer_ui.web.auth import Auth
    from hardware.camera.driver import CameraDriver
    from hardware.clock import SystemClock
    from jumpbar.service import run_table
    from simulators.bench import Bench, Setup
    from simulators.camera import SimulatedCamera
    from tests.dealer import DEALER, dealing

    clock = SystemClock()
    with dealing(folder, clock=clock) as dealer, Bench(Setup.MANUAL, clock) as bench:
        cable = LooseCable(SimulatedCamera(bench.world, clock, live=True))
        signal.signal(signal.SIGUSR1, cable.knock)
        driver = CameraDriver(cable.open, clock)
        camera, pins = CameraOnWatch(driver), PinBook(folder, clock)
        pins.set(DEALER, "1111")
        runtime = Runtime(dealer.table, Devices(panel=bench.panel), Photos(folder))
        app = create_app(dealer.table, Devices(camera=driver), Auth(dealer.table, pins))

        def turn():
            runtime.turn()
            camera.turn()

        with closing(driver.frames):
            run_table(dealer.table, turn, app, ("127.0.0.1", 0), partial(print, flush=True))


class LooseCable:
    """Each knock loses the camera once, and a line is printed when it gives frames again."""

    def __init__(self, camera):
        self._camera, self._knocked, self._lost = camera, False, False

    def knock(self, *_):
        self._knocked = True

    def open(self):
        self._source = self._camera.open()
        return self

    def grab(self):
        if self._knocked:
            self._knocked, self._lost = False, True
            raise OSError("The cable was knocked.")
        return self._source.grab()

    def retrieve(self):
        if self._lost:
            self._lost = False
            print("reopened", flush=True)
        return self._source.retrieve()

    def close(self):
        self._source.close()


class CameraOnWatch:
    """Nobody throws, since drawing dice in flight is the simulator's cost and not the table's."""

    def __init__(self, driver):
        self._camera = driver
        self._camera.frames.start()
        self._camera.arm(uuid.uuid4().hex[:12])

    def turn(self):
        if self._camera.poll():
            self._camera.disarm()
            self._camera.arm(uuid.uuid4().hex[:12])


if __name__ == "__main__":
    {"bare": bare, "table": table}[sys.argv[1]](Path(sys.argv[2]))
