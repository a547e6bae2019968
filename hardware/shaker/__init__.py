"""The serial shaker: its protocol, a state machine for each dialect, and the port around them."""

from hardware.shaker.driver import SerialShaker
from hardware.shaker.settings import ShakerSettings

__all__ = ["SerialShaker", "ShakerSettings"]
