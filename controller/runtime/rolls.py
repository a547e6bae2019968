"""Arms the devices for the throw that the table awaits, and reports what they saw."""

import logging
from contextlib import suppress

from controller.devices.faults import Fault
from controller.devices.ports import DiceCamera, DiceDevice, Failed, Read, Report, Shaker
from controller.dice import ascending
from controller.files.photos import Photos
from controller.refusal import Halted, Stale
from controller.runtime.health import keep_photograph
from controller.table.order import Order
from controller.table.table import Table
from controller.throw import Reading, ReportThrow, Source, Throw

# How long the camera may take over dice that the shaker has finished with.
CAMERA_WAIT_S = 10.0

log = logging.getLogger(__name__)


class RollCoordinator:
    def __init__(
        self, table: Table, photos: Photos, shaker: Shaker | None, camera: DiceCamera | None
    ) -> None:
        """Make one before the table takes orders: a roll armed by then is an interrupted one."""
        self._table = table
        self._photos = photos
        fitted = {Source.CAMERA: camera, Source.SHAKER: shaker}
        self._devices: dict[Source, DiceDevice] = {s: d for s, d in fitted.items() if d}
        self._camera_over_shaker = camera if shaker and shaker.shakes else None
        self._reports: dict[Source, Report] = {}
        self._shaken_at_s: float | None = None
        self._roll_id = self._awaited()
        if self._roll_id:
            # The dice may have landed while we were down, so they are never shaken again unasked.
            if shaker:
                shaker.resume(self._roll_id)
            if camera:
                self._reports[Source.CAMERA] = Failed(self._roll_id, Fault.INTERRUPTED)

    def turn(self) -> None:
        self._follow_table()
        for source, device in self._devices.items():
            for report in device.poll():
                if report.roll_id == self._roll_id and source not in self._reports:
                    self._reports[source] = report
                else:
                    log.warning("Ignored the %s's late report of roll %s.", source, report.roll_id)
        if self._camera_over_shaker:
            self._camera_over_shaker.shaking = Source.SHAKER not in self._reports
        if self._roll_id and self._all_heard() and not self._table.halt:
            self._report(self._roll_id)

    def _awaited(self) -> str | None:
        throw = self._table.state.throw
        return throw.roll_id if throw and throw.rolling else None

    def _follow_table(self) -> None:
        awaited = self._awaited()
        if awaited == self._roll_id:
            return
        for device in self._devices.values():  # the camera first, so that it sees the shake
            if self._roll_id:
                device.disarm()
            if awaited:
                device.arm(awaited)
        self._roll_id, self._reports, self._shaken_at_s = awaited, {}, None

    def _all_heard(self) -> bool:
        shaker = self._reports.get(Source.SHAKER)
        if len(self._reports) == len(self._devices) or isinstance(shaker, Failed):
            return True
        if shaker is None:
            return False
        now_s = self._table.clock.monotonic()
        self._shaken_at_s = now_s if self._shaken_at_s is None else self._shaken_at_s
        if now_s - self._shaken_at_s < CAMERA_WAIT_S:
            return False
        fault = self._devices[Source.CAMERA].trouble or Fault.NO_THROW
        self._reports[Source.CAMERA] = Failed(shaker.roll_id, fault)
        return True

    def _report(self, roll_id: str) -> None:
        heard = [(source, self._reports.get(source)) for source in self._devices]
        readings = tuple(Reading(s, r.faces, r.marks) for s, r in heard if isinstance(r, Read))
        # The shaker's fault is preferred, as it is nearer the cause.
        fault = next((r.fault for _, r in reversed(heard) if isinstance(r, Failed)), None)
        if fault is None and len({ascending(reading.faces) for reading in readings}) > 1:
            fault = Fault.DISAGREEMENT
        if not readings and fault is None:
            return  # nothing here reads dice, so the dealer keys them
        throw = Throw(roll_id, readings, fault, self._keep_photo())
        # Stale: the dealer keyed it first. Halted: the reports are kept for when play resumes.
        with suppress(Stale, Halted):
            self._table.submit(Order(ReportThrow(throw)))
        self._follow_table()

    def _keep_photo(self) -> str | None:
        seen = self._reports.get(Source.CAMERA)
        if not isinstance(seen, Read | Failed) or seen.jpeg is None:
            return None
        return keep_photograph(self._table, self._photos, seen.jpeg, f"roll {seen.roll_id}")
