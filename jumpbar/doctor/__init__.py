"""Tries each part of a table, and says how to mend what fails."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from controller.journal.files import is_locked
from hardware.clock import SystemClock
from hardware.panel import GpioPanel
from hardware.shaker.kinds import KINDS
from jumpbar.doctor import access, system
from jumpbar.doctor.cameras import check_bet_camera, check_board_camera, check_camera
from jumpbar.doctor.finding import CheckResult, Verdict
from jumpbar.doctor.panel import check_panel
from jumpbar.doctor.shaker import check_shaker
from jumpbar.settings import Settings


def examine(settings: Settings, *, shake: bool) -> Iterator[CheckResult]:
    clock = SystemClock()
    yield system.check_disk(settings.data)
    yield system.check_journal(settings.data)
    yield access.check_files(settings, clock)
    if sandbox := access.check_sandbox(settings):
        yield sandbox
    yield system.check_clock(clock, settings.data)
    if is_locked(settings.data):
        # Opening a port can restart a shaker, and releasing the pins would darken the lamps.
        stop = "Stop it to try them. On a Pi: sudo systemctl stop jumpbar"
        yield CheckResult("devices", Verdict.FAIL, "The table is running, and is using them.", stop)
        return
    if settings.shaker:
        yield check_shaker(settings.shaker, shake=shake)
    if settings.camera:
        yield check_camera(settings.camera, settings.folder)
    if settings.board_camera:
        yield from check_board_camera(settings.board_camera, settings.folder)
    if settings.bet_camera:
        yield from check_bet_camera(settings.bet_camera, settings.folder, settings.house)
    if settings.panel:
        # lgpio makes a pipe in the working directory, so use the service's.
        with _working_in(settings.folder), closing(GpioPanel(settings.panel, clock)) as panel:
            yield check_panel(panel)
    shaker_reads = settings.shaker and KINDS[settings.shaker.kind].reads
    if not (settings.camera or settings.board_camera or shaker_reads):
        fit = "To read them, fill in [camera], or a [shaker] that reports faces."
        yield CheckResult(
            "dice", Verdict.WARN, "Nothing reads the dice: the dealer keys them.", fit
        )


@contextmanager
def _working_in(folder: Path) -> Iterator[None]:
    was = Path.cwd()
    os.chdir(folder)
    try:
        yield
    finally:
        with suppress(PermissionError):  # the table's user may not enter the technician's home
            os.chdir(was)
