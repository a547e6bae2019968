"""Runs the shaker on a Raspberry Pi Pico: its pins, its USB line and its watchdog."""

import os
import select
import sys
from binascii import hexlify
from time import sleep_ms, ticks_diff, ticks_ms  # type: ignore[attr-defined]

import micropython
from machine import WDT, Pin, Timer

from hardware.firmware.lines import MAX_LINE_BYTES
from hardware.firmware.shaker import SHAKE_MS, Board, Firmware

MOTOR_PIN = 15
LID_PIN = 14
VIBRATION_PIN = 13
SERVICE_PIN = 22

CUT_OFF_MS = SHAKE_MS + 500
WATCHDOG_MS = 4000
TURN_MS = 5


class Pico(Board):
    def __init__(self) -> None:
        self._motor = Pin(MOTOR_PIN, Pin.OUT, value=0)
        self._cut_off = Timer()
        self._start_cut_off()  # so that a MicroPython before 1.28 fails here, and not in a roll
        self._lid = Pin(LID_PIN, Pin.IN, Pin.PULL_UP)
        self._vibrated = False
        self._sensor = Pin(VIBRATION_PIN, Pin.IN, Pin.PULL_UP)
        self._sensor.irq(self._feel, Pin.IRQ_RISING | Pin.IRQ_FALLING, hard=True)
        self._stdin = select.poll()
        self._stdin.register(sys.stdin, select.POLLIN)

    def receive(self) -> bytes:
        data = b""
        while len(data) < MAX_LINE_BYTES and self._stdin.poll(0):
            data += sys.stdin.buffer.read(1)
        return data

    def send(self, line: bytes) -> None:
        sys.stdout.buffer.write(line)

    def run_motor(self, on: bool) -> None:
        self._cut_off.deinit()
        if on:
            self._start_cut_off()
        self._motor.value(on)

    def lid_is_open(self) -> bool:
        return bool(self._lid.value())  # the shut lid grounds the pin, so a cut wire reads open

    def vibrated(self) -> bool:
        vibrated, self._vibrated = self._vibrated, False
        return vibrated

    def _start_cut_off(self) -> None:
        # Stops the motor even while the loop is stuck. A soft timer is dropped if a queue is full.
        self._cut_off.init(mode=Timer.ONE_SHOT, period=CUT_OFF_MS, callback=self._cut, hard=True)

    # These two are hard interrupts, and so may not allocate.
    def _feel(self, _pin: Pin) -> None:
        self._vibrated = True

    def _cut(self, _timer: Timer) -> None:
        self._motor.value(0)


def main() -> None:
    board = Pico()
    if not Pin(SERVICE_PIN, Pin.IN, Pin.PULL_UP).value():
        return  # grounded at power-up: leave the prompt free for copying files
    micropython.kbd_intr(-1)  # or a stray 0x03 on the line would be Ctrl-C
    watchdog = WDT(timeout=WATCHDOG_MS)
    firmware = Firmware(board, hexlify(os.urandom(4)).decode())
    then_ms = ticks_ms()
    while True:
        now_ms = ticks_ms()
        firmware.tick(ticks_diff(now_ms, then_ms))
        firmware.receive(board.receive())
        watchdog.feed()
        then_ms = now_ms
        sleep_ms(TURN_MS)


if __name__ == "__main__":
    main()
