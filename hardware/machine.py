"""A Raspberry Pi as pi/install.sh sets it up: sticks mount by themselves, and it may power off."""

import subprocess
from collections.abc import Sequence
from pathlib import Path

from controller.refusal import Refused

MEDIA = Path("/media")
POWER_OFF = ("systemctl", "--no-ask-password", "poweroff")
_PATIENCE_S = 3


class LinuxMachine:
    def __init__(self, media: Path = MEDIA, power_off: Sequence[str] = POWER_OFF) -> None:
        self._media, self._power_off = media, power_off

    def sticks(self) -> list[Path]:
        # A folder that outlived its stick is on the table's own card.
        return sorted(folder for folder in self._media.glob("usb-*") if folder.is_mount())

    def shut_down(self) -> None:
        try:
            ran = subprocess.run(
                self._power_off, capture_output=True, text=True, timeout=_PATIENCE_S, check=False
            )
        except (OSError, subprocess.TimeoutExpired) as error:
            raise Refused(f"The computer did not shut down: {error}.") from error
        # A negative code is a signal: the shutdown has already reached that process.
        if ran.returncode > 0:
            cause = ran.stderr.strip().partition("\n")[0].rstrip(".")
            raise Refused(f"The computer did not shut down: {cause or 'it gave no cause'}.")
