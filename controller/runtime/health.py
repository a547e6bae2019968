"""Keeps the table's list of faults true: the devices, the disk and the clock."""

import logging
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Protocol

from controller.devices.faults import Fault
from controller.files.photos import Photos
from controller.table.table import Table

LOW_DISK_BYTES = 200 * 2**20
CLOCK_STEP_S = 30.0
CLOCK_STEP_SHOWN_S = 60.0
CHECK_EVERY_S = 2.0

# A fault stays up this long after it was last seen, so a flapping cable cannot flood the journal.
LINGER_S = 1.0

log = logging.getLogger(__name__)


class Device(Protocol):
    @property
    def trouble(self) -> Fault | None: ...


def keep_photograph(table: Table, photos: Photos, jpeg: bytes, of: str) -> str | None:
    """Its name; or None, and a fault on the screen, since play goes on without it."""
    try:
        photo = photos.save(jpeg)
    except OSError as error:
        log.error("The photograph of %s was not saved: %s", of, error)
        photo = None
    table.note(Fault.PHOTO_NOT_SAVED, present=photo is None)
    return photo


class HealthCheck:
    def __init__(
        self,
        table: Table,
        devices: Iterable[Device],
        photos: Photos,
        free_bytes: Callable[[Path], int],
    ) -> None:
        self._table = table
        self._devices = devices
        self._photos = photos
        self._free_bytes = free_bytes
        self._shown_until_s: dict[Fault, float] = {}
        self._next_check_s = 0.0
        self._clock_offset_s = self._wall_less_monotonic_s()

    def turn(self) -> None:
        now_s = self._table.clock.monotonic()
        for device in self._devices:
            if trouble := device.trouble:
                self._shown_until_s[trouble] = now_s + LINGER_S
        if now_s >= self._next_check_s:
            self._next_check_s = now_s + CHECK_EVERY_S
            self._check_disk_and_clock(now_s)
        for fault, until_s in self._shown_until_s.items():
            self._table.note(fault, present=now_s < until_s)

    def _check_disk_and_clock(self, now_s: float) -> None:
        try:
            self._photos.make_room()
            disk_low = self._free_bytes(self._table.folder) < LOW_DISK_BYTES
        except OSError:
            disk_low = True
        self._table.try_to_resume()
        if disk_low:
            self._shown_until_s[Fault.DISK_LOW] = now_s + CHECK_EVERY_S + LINGER_S
        was_s, self._clock_offset_s = self._clock_offset_s, self._wall_less_monotonic_s()
        if abs(self._clock_offset_s - was_s) > CLOCK_STEP_S:
            self._shown_until_s[Fault.CLOCK_STEPPED] = now_s + CLOCK_STEP_SHOWN_S

    def _wall_less_monotonic_s(self) -> float:
        return self._table.clock.now().timestamp() - self._table.clock.monotonic()
