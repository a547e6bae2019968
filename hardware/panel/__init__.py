"""The table's buttons, lamps, buzzer and tamper switch, on the Pi's GPIO pins."""

from hardware.panel.driver import GpioPanel
from hardware.panel.settings import PanelSettings

__all__ = ["GpioPanel", "PanelSettings"]
