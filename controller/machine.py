"""The computer that a table runs on, as far as a supervisor works it from the screen."""

from pathlib import Path
from typing import Protocol


class Machine(Protocol):
    def sticks(self) -> list[Path]:
        """The folder of each USB stick that is plugged in."""

    def shut_down(self) -> None:
        """Returns once the shutdown has begun. Raises Refused if it cannot."""
