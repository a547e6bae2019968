"""The Pico's `machine` module, for MicroPython's unix port. It tells its story on stderr."""

import os
import sys
import time

import micropython

MOTOR, LID, SERVICE = 15, 14, 22

_levels = {LID: int(os.getenv("LID_OPEN") or 0), SERVICE: 1 - int(os.getenv("SERVICE") or 0)}
_handlers = []
_timers = {}


def tell(text):
    sys.stderr.write(text)
    sys.stderr.write("\n")


def interrupt(handler):
    micropython.heap_lock()
    handler(None)
    micropython.heap_unlock()


class Pin:
    IN, OUT, PULL_UP, IRQ_FALLING, IRQ_RISING = 0, 1, 1, 4, 8

    def __init__(self, number, mode, pull=None, value=None):
        self.number = number
        if value is not None:
            _levels[number] = value

    def value(self, level=None):
        if level is not None and level != _levels[self.number]:
            _levels[self.number] = level
            tell("motor on" if level else "motor off")
        return _levels[self.number]

    def irq(self, handler, trigger, hard=False):
        _handlers.append(handler)


class Timer:
    ONE_SHOT = 0

    def init(self, mode, period, callback, hard=False):
        if hard:  # a soft one is lost in a queue that vibration has filled
            _timers[self] = period, callback

    def deinit(self):
        _timers.pop(self, None)


class WDT:
    """Fed on every turn of the firmware's loop, so this is where the dome rattles, or hangs."""

    def __init__(self, timeout):
        tell(f"watchdog {timeout}")

    def feed(self):
        if not _levels[MOTOR]:
            return
        for handler in _handlers:
            interrupt(handler)
        if os.getenv("HANG"):
            for period, callback in _timers.values():
                time.sleep_ms(period)
                interrupt(callback)
            sys.exit()
