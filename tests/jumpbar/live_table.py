"""`jumpbar run` in this process, with two like webcams and a shaker plugged in."""

import threading
from contextlib import contextmanager
from itertools import count
from types import SimpleNamespace
from unittest.mock import MagicMock

import cv2
import numpy as np
from msgspec.structs import replace

from hardware import attached
from hardware.camera import sources
from hardware.clock import SystemClock
from jumpbar import service
from jumpbar.cli import run
from jumpbar.settings import load_settings
from jumpbar.settings.file import SettingsFile
from simulators.cable import lay_cable
from simulators.shaker import SimulatedShaker
from simulators.world import DiceWorld
from tests.hardware.test_camera_faults import until
from tests.vision.scenes import rest

LEFT, RIGHT, PORT = "HD Webcam C270 #1", "HD Webcam C270 #2", "Board in FS mode (ttyACM0)"


class Webcams:
    """As with real ones, each opens for one user at a time."""

    def __init__(self):
        self.plugged_in = {"webcam:a": rest((3, 5)).frame, "webcam:b": rest((1, 6), 2).frame}
        self.open = set()

    def listed(self):
        name = "HD Webcam C270"
        return {
            key: SimpleNamespace(name=name, path=key, index=index)
            for index, key in enumerate(self.plugged_in)
        }

    def capture(self, device):
        is_free, frames = device in self.plugged_in and device not in self.open, count()
        self.open |= {device} if is_free else set()
        capture = MagicMock(isOpened=lambda: is_free, release=lambda: self.open.discard(device))
        capture.grab = lambda: not threading.Event().wait(0.05) and device in self.plugged_in
        capture.retrieve = lambda: (
            True,
            cv2.add(it := self.plugged_in[device], np.full_like(it, next(frames) % 2)),
        )
        return capture


@contextmanager
def live_table(config, monkeypatch):
    webcams, stop, urls, clock = Webcams(), threading.Event(), [], SystemClock()
    monkeypatch.setattr(service, "stop_event", lambda: stop)
    monkeypatch.setattr(attached, "webcams", webcams.listed)
    monkeypatch.setattr(sources, "_capture_of", webcams.capture)
    settings = load_settings(config)
    settings = replace(settings, screen=type(settings.screen)(port=0))
    with lay_cable(clock) as cable:
        port = MagicMock(product="Board in FS mode", device=cable.port)
        port.name = "ttyACM0"
        monkeypatch.setattr("serial.tools.list_ports.comports", lambda: [port])
        shaker = SimulatedShaker(DiceWorld(clock), clock, cable, reads=True)

        def shake():
            while not stop.wait(0.02):
                shaker.tick()

        deal = threading.Thread(
            target=run._deal, args=[SettingsFile(config), settings, urls.append]
        )
        threads = deal, threading.Thread(target=shake)
        for thread in threads:
            thread.start()
        try:
            yield SimpleNamespace(url=until(lambda: urls)[0], webcams=webcams, cable=cable)
        finally:
            stop.set()
            for thread in threads:
                thread.join()
