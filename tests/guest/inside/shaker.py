"""The firmware's logic on the far end of the USB cable. Its dice always land 4 and 5."""

import os
import secrets
import time
import tty
from contextlib import suppress
from pathlib import Path

from hardware.firmware.shaker import Board, Firmware

TURN_MS = 50


class Gadget(Board):
    reads = True

    def __init__(self):
        self.port = os.open("/dev/ttyGS0", os.O_RDWR | os.O_NONBLOCK | os.O_NOCTTY)
        tty.setraw(self.port)

    def send(self, line):
        with suppress(BlockingIOError):
            os.write(self.port, line)

    def run_motor(self, on):
        with Path("/run/motor").open("a") as runs:
            runs.write("run\n" * on)

    def lid_is_open(self):
        return False

    def vibrated(self):
        return True

    def read_faces(self):
        return 4, 5


board = Gadget()
firmware = Firmware(board, secrets.token_hex(4))
while True:  # until the cable is pulled
    time.sleep(TURN_MS / 1000)
    firmware.tick(TURN_MS)
    with suppress(BlockingIOError):
        firmware.receive(os.read(board.port, 4096))
