"""Checks that the service can use the table's files: their owners, the PINs, and its sandbox."""

import os
import shlex
import subprocess
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

import psutil

from controller.devices.ports import Clock
from controller.floor.pins import PinBook
from controller.records.history import state_in
from controller.refusal import Refused
from jumpbar.doctor.finding import CheckResult, Verdict
from jumpbar.settings import FILE_NAME, Settings

SERVICE = "jumpbar.service"
SYSTEMCTL_S = 20
_HIDDEN = ("/home", "/root", "/tmp", "/var/tmp")  # by ProtectHome and PrivateTmp


def check_files(settings: Settings, clock: Clock) -> CheckResult:
    finding = partial(CheckResult, "files")
    for path in _files(settings):
        needs = os.R_OK | os.W_OK | (os.X_OK if os.path.isdir(path) else 0)  # noqa: PTH112
        if os.path.lexists(path) and not os.access(path, needs):
            user = psutil.Process().username()
            target = settings.data if path.is_relative_to(settings.data) else path
            cure = f"sudo chown -R {user}: {shlex.quote(str(target))}"
            return finding(Verdict.FAIL, f"{user} cannot read and write {path}.", cure)
    try:
        if not PinBook(settings.data, clock).names():
            if _awaits_first_run(settings.data):
                return finding(Verdict.WARN, "It has no staff yet.", "Set it up on its own screen.")
            advice = "Give a supervisor one with `jumpbar staff pin`."
            return finding(Verdict.FAIL, "Nobody has a PIN, so nobody can sign in.", advice)
    except Refused as refusal:
        return finding(Verdict.FAIL, "Nobody can sign in.", str(refusal))
    return finding(Verdict.OK, "The table's user can read and write them all.")


def check_sandbox(settings: Settings) -> CheckResult | None:
    """None unless these are the installed service's settings."""
    unit = _service_properties()
    home = unit.get("WorkingDirectory")
    if not home or settings.folder.resolve() != Path(home).resolve():
        return None
    finding = partial(CheckResult, "service")
    data = settings.data.resolve()
    allowed = [home, *(path.lstrip("-") for path in shlex.split(unit.get("ReadWritePaths", "")))]
    # Listing a hidden folder as writable does not bring it into sight.
    hidden = any(map(data.is_relative_to, _HIDDEN)) and not data.is_relative_to(home)
    if not hidden and any(data.is_relative_to(Path(path).resolve()) for path in allowed):
        return finding(Verdict.OK, f"Its sandbox lets it write to {data}.")
    advice = "Move the data under /mnt." if hidden else "Run hardware/pi/install.sh again."
    return finding(Verdict.FAIL, f"Its sandbox does not let it write to {data}.", advice)


def _awaits_first_run(data: Path) -> bool:
    with suppress(Refused, OSError):
        return not state_in(data).floor.staff
    return False


def _files(settings: Settings) -> Iterator[Path]:
    yield settings.data
    for folder, folders, files in os.walk(settings.data):
        # Journals that a restore set aside are not the table's concern.
        folders[:] = [name for name in folders if not name.startswith(("replaced-", "lost+found"))]
        yield from (Path(folder, name) for name in (*folders, *files))
    yield settings.folder / FILE_NAME
    for camera in settings.camera, settings.board_camera, settings.bet_camera:
        if camera:
            yield settings.folder / camera.rig


def _service_properties() -> dict[str, str]:
    command = ["systemctl", "show", SERVICE, "--property=WorkingDirectory,ReadWritePaths"]
    try:
        shown = subprocess.run(command, capture_output=True, text=True, timeout=SYSTEMCTL_S).stdout
    except (OSError, subprocess.TimeoutExpired):
        return {}
    return dict(line.split("=", 1) for line in shown.splitlines() if "=" in line)
