"""The shaker's firmware, in MicroPython, which has no typing, dataclasses or enum to import."""
