"""A computer whose USB stick is a folder, and which never powers off."""

from pathlib import Path


class SimulatedMachine:
    def __init__(self, folder: Path) -> None:
        self.stick = folder / "usb-stick"
        self.stick.mkdir(exist_ok=True)
        self.is_shut_down = False

    def sticks(self) -> list[Path]:
        return [self.stick] if self.stick.is_dir() else []

    def shut_down(self) -> None:
        self.is_shut_down = True
