"""The routes behind the referee's questions, and behind setting up the camera over the board."""

from typing import Protocol

from flask import Response
from msgspec import Struct

from controller.devices.scenes import Corners, FourCorners, Survey
from controller.refusal import Refused
from controller.runtime.referee import Referee
from controller.table.table import Table
from dealer_ui.web.auth import Auth, Signed
from dealer_ui.web.replies import Empty, Routes, jpeg_response, read_json
from vision.board.geometry import is_field


class Surveyor(Protocol):
    @property
    def corners(self) -> Corners | None: ...

    def picture(self) -> bytes | None: ...

    def survey(self, corners: Corners | None) -> Survey: ...

    def keep(self, corners: Corners) -> None: ...


class BoardCorners(Struct):
    corners: Corners | None


class _Answer(Struct, forbid_unknown_fields=True):
    number: int
    choice: int


class _Marked(Signed):
    corners: FourCorners | None = None  # None has them found


def blueprint(table: Table, auth: Auth, referee: Referee, camera: Surveyor) -> Routes:
    routes = Routes("referee", __name__, url_prefix="/referee")
    routes.before_request(auth.check_signed_in)

    @routes.post("/answer")
    def answer() -> Empty:
        given = read_json(_Answer)
        referee.answer(given.number, given.choice, auth.actor())
        return Empty()

    @routes.get("/picture.jpg")
    def picture() -> Response:
        return jpeg_response(camera.picture())

    @routes.get("/result.jpg")
    def result_photograph() -> Response:
        return jpeg_response(referee.result_photograph())

    @routes.get("/corners")
    def corners() -> BoardCorners:
        return BoardCorners(camera.corners)

    @routes.post("/survey")
    def survey() -> Survey:
        return camera.survey(_checked(read_json(_Marked).corners))

    @routes.post("/corners")
    def keep() -> BoardCorners:
        marked = read_json(_Marked)
        found = camera.survey(_checked(marked.corners))
        if found.corners is None:
            raise Refused(found.findings[0].sentence)
        table.check_running()
        auth.supervisor(marked.approval)
        camera.keep(found.corners)
        return BoardCorners(camera.corners)

    return routes


def _checked(corners: Corners | None) -> Corners | None:
    if corners and not is_field(corners):
        raise Refused("The corners cross each other. Drag each onto a corner of the field.")
    return corners
