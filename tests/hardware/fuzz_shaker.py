"""Fuzzes both ends of the shaker's line: `python -m tests.hardware.fuzz_shaker` needs atheris."""

import sys
from collections import Counter

from controller.devices.ports import Read
from controller.dice import FACES
from hardware.firmware.lines import MAX_LINE_BYTES, Splitter, seal, unseal
from hardware.firmware.shaker import Board, Firmware
from hardware.shaker.dialogue import Dialogue
from hardware.shaker.digits import Digits

ROLL_ID, BOOT_ID = "00c0ffee0001", "0badcafe"

# A fuzzer would never guess a checksum or an id, so single bytes stand for whole words.
WORDS = [
    *("HELLO", "BEAT", "BUSY", "DONE", "FAIL", "UNKNOWN", "ROLL", "ASK", "ACK"),
    *("shake,read", "jam", ROLL_ID, "00c0ffee0002", BOOT_ID),
]
SPELLING = {0x80 + index: word for index, word in enumerate(WORDS)}


class CountingBoard(Board):
    def __init__(self):
        self.said = []
        self.running = False
        self.runs = 0
        self.lid_open = False

    def send(self, line):
        assert len(line) <= MAX_LINE_BYTES
        self.said.append(" ".join(unseal(line.rstrip(b"\n"))))

    def run_motor(self, on):
        self.running = on
        self.runs += on

    def lid_is_open(self):
        return self.lid_open

    def vibrated(self):
        return self.running


def check(data):
    texts = data.decode("latin-1").translate(SPELLING).split("\n")
    stream = data + b"\n" + b"".join(map(seal, texts))
    lines = Splitter().feed(stream)
    assert all(len(line) < MAX_LINE_BYTES for line in lines)
    check_host(Dialogue(reads=True, roll_timeout_s=20), lines)
    check_host(Digits(roll_timeout_s=20), lines)
    check_firmware(lines)


def check_host(host, lines):
    host.connected(0)
    host.arm(ROLL_ID, 0, may_shake=True)
    reports, orders = [], set()
    for number, line in enumerate(lines):
        reports += host.hear(line, number * 0.3)
        orders |= {said for said in host.speak(number * 0.3).splitlines() if b"ROLL" in said}
    [report] = reports + host.expire(1000)
    assert report.roll_id == ROLL_ID
    assert not isinstance(report, Read) or set(report.faces) <= set(FACES)
    assert len(orders) <= 1, "Two boots were told to shake for one roll"


def check_firmware(lines):
    board, shakes = CountingBoard(), Counter()
    firmware = Firmware(board, BOOT_ID)
    for line in lines:
        runs = board.runs
        firmware.receive(line + b"\n")
        if board.runs > runs:
            shakes[unseal(line)[1]] += 1
        firmware.tick(700)
    firmware.tick(1000)
    assert set(shakes.values()) <= {1}
    assert not board.running


if __name__ == "__main__":
    import atheris

    atheris.instrument_all()
    atheris.Setup([sys.argv[0], "-max_len=256", "-rss_limit_mb=256", *sys.argv[1:]], check)
    atheris.Fuzz()
