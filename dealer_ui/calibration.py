"""The routes behind the calibration screen, which a supervisor uses between rounds."""

from collections.abc import Callable
from typing import Protocol

from flask import Response
from msgspec import Struct

from controller.floor.commands import NoteCalibration
from controller.refusal import Refused
from controller.table.order import Order
from controller.table.table import Table
from dealer_ui.web.auth import Auth, Signed
from dealer_ui.web.replies import Routes, jpeg_response, read_json
from vision.dice.calibration import RigProgress
from vision.dice.rig import Tray


class Calibrating(Protocol):
    @property
    def tray(self) -> Tray: ...

    @property
    def progress(self) -> RigProgress | None: ...

    def picture(self) -> bytes | None: ...

    def start(self, tray: Tray) -> None: ...

    def cancel(self) -> None: ...

    def save(self) -> str:
        """Gives the new rig's fingerprint."""


class CalibrationView(Struct):
    tray: Tray
    progress: RigProgress | None
    can_throw: bool


class _Marked(Signed):
    tray: Tray


def blueprint(
    table: Table, auth: Auth, calibrator: Calibrating, throw: Callable[[], None] | None = None
) -> Routes:
    """`throw` is for a simulated table, where nobody can reach the dice."""
    routes = Routes("calibration", __name__, url_prefix="/calibration")
    routes.before_request(auth.check_signed_in)

    @routes.get("/state")
    def state() -> CalibrationView:
        return CalibrationView(calibrator.tray, calibrator.progress, can_throw=bool(throw))

    @routes.get("/picture.jpg")
    def picture() -> Response:
        return jpeg_response(calibrator.picture())

    @routes.post("/start")
    def start() -> CalibrationView:
        marked = read_json(_Marked)
        _check_between_rounds(table)
        auth.supervisor(marked.approval)
        calibrator.start(marked.tray)
        return state()

    @routes.post("/throw")
    def practise() -> CalibrationView:
        _check_between_rounds(table)
        if not (throw and calibrator.progress):
            raise Refused("Only a simulated table that is being calibrated throws its own dice.")
        throw()
        return state()

    @routes.post("/save")
    def save() -> CalibrationView:
        _check_between_rounds(table)
        supervisor = auth.supervisor(read_json(Signed).approval)
        table.check_running()
        table.submit(Order(NoteCalibration(calibrator.save(), supervisor)))
        return state()

    @routes.post("/cancel")
    def cancel() -> CalibrationView:
        calibrator.cancel()
        return state()

    return routes


def _check_between_rounds(table: Table) -> None:
    if table.state.in_play:
        raise Refused("Calibrate between rounds: finish this one first.")
