"""A live table's real devices, which may be changed while it runs."""

import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from pathlib import Path
from typing import NamedTuple

from flask import Blueprint, Flask, Response, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import NotFound

from controller.files.photos import Photos
from controller.refusal import Refused
from controller.runtime.bets import BetWatcher
from controller.runtime.loop import Devices, Runtime
from controller.runtime.referee import Referee
from controller.runtime.teacher import Teacher
from controller.table.table import Table
from dealer_ui import calibration, refereeing
from dealer_ui.games.casino import bet_camera
from dealer_ui.table.pages import camera_for_overlay
from dealer_ui.web.app import bare_app
from dealer_ui.web.auth import Auth
from hardware.bet_camera.driver import BetCameraDriver, build_bet_camera
from hardware.board_camera.driver import BoardCameraDriver, build_board_camera
from hardware.camera.calibrator import Calibrator
from hardware.camera.driver import CameraDriver
from hardware.camera.frames import FrameLoop
from hardware.camera.learner import Learner
from hardware.camera.opening import build_camera
from hardware.camera.settings import CameraSettings
from hardware.panel import GpioPanel
from hardware.shaker import SerialShaker
from jumpbar.settings import Settings


class Cameras(NamedTuple):
    """Of a live table or the demo. Each is named as its section of the settings."""

    camera: CameraDriver | None
    board_camera: BoardCameraDriver | None
    bet_camera: BetCameraDriver | None

    def routes(
        self,
        table: Table,
        auth: Auth,
        devices: Devices,
        rig_path: Path,
        throw: Callable[[], None] | None = None,
    ) -> Iterator[Blueprint]:
        if self.camera:
            yield calibration.blueprint(table, auth, Calibrator(self.camera, rig_path), throw)
        if self.board_camera and devices.referee:
            yield refereeing.blueprint(table, auth, devices.referee, self.board_camera)
        if self.bet_camera:
            yield bet_camera.blueprint(table, auth, self.bet_camera)


class LiveDevices:
    """The writer loop calls `turn`. Any thread may `change` them."""

    def __init__(self, table: Table, auth: Auth, settings: Settings) -> None:
        self._table, self._auth = table, auth
        self._photos = Photos(settings.data, settings.photo_cap_bytes)
        self._lock, self._fitted = threading.Lock(), ExitStack()
        self._panel = GpioPanel(settings.panel, table.clock) if settings.panel else None
        self.devices = Devices(panel=self._panel)
        try:
            self._fit(settings)
        except BaseException:
            self.close()
            raise
        self._runtime = Runtime(table, self.devices, self._photos)

    def turn(self) -> None:
        with self._lock:
            self._runtime.turn()

    def change(self, settings: Settings, agree: Callable[[], None]) -> None:
        """The old devices stay if a rig file is refused, or if `agree` then refuses.

        A roll that is armed meanwhile counts as interrupted, as after a restart.
        """
        with self._lock:
            self._fit(settings, agree)
            self._runtime.refit()
        self._table.announce()

    def serve_in(self, app: Flask) -> None:
        """Flask takes no new routes once it serves, so the cameras' own are in a second app."""

        @app.before_request
        def pass_on() -> ResponseReturnValue | None:
            unknown = isinstance(request.routing_exception, NotFound)
            return Response.from_app(self._app, request.environ) if unknown else None

    def close(self) -> None:
        self._fitted.close()
        if self._panel:
            self._panel.close()

    def _fit(self, settings: Settings, agree: Callable[[], None] = lambda: None) -> None:
        table, auth, clock, folder = self._table, self._auth, self._table.clock, settings.folder
        devices, app = Devices(panel=self._panel), bare_app()
        camera = board = felt = None
        if settings.camera:
            devices.camera = camera = build_camera(settings.camera, clock, folder)
        if settings.board_camera:
            board = build_board_camera(settings.board_camera, clock, folder)
            devices.referee = Referee(table, board, self._photos)
            if settings.board_camera.stream:
                app.register_blueprint(camera_for_overlay(board.picture))
        if settings.bet_camera:
            felt = build_bet_camera(settings.bet_camera, clock, folder)
            devices.bets = BetWatcher(table, felt, self._photos)
        cameras = Cameras(camera, board, felt)
        auth.install(app)
        rig_path = folder / (settings.camera or CameraSettings()).rig
        for routes in cameras.routes(table, auth, devices, rig_path):
            app.register_blueprint(routes)

        agree()
        if self.devices.bets:
            self.devices.bets.close()
        self._fitted.close()  # a device has one user at a time
        keep = self._fitted.enter_context
        if settings.shaker:
            devices.shaker = keep(closing(SerialShaker(settings.shaker, clock)))
        if camera:
            keep(closing(Teacher(table, Learner(camera)))).start()
        loops: dict[str, FrameLoop] = {
            key: it.frames for key, it in cameras._asdict().items() if it
        }
        for loop in loops.values():
            keep(closing(loop)).start()
        vars(self.devices).update(vars(devices))
        self.settings, self._app = settings, app
        self.loops = loops
        """Each camera's, by its section of the settings."""


def check_live(settings: Settings, config: Path) -> None:
    for name, camera in settings.cameras.items():
        if camera.is_recording:
            raise Refused(
                f"{config}, {name}.source: A recording may not settle a live table's bets."
            )
