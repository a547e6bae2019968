"""The pages themselves, the pictures on them, and the health check."""

from collections.abc import Callable

from flask import Response, render_template
from msgspec import Struct
from werkzeug.exceptions import NotFound

from controller.devices.faults import Fault
from controller.files.photos import Photos
from controller.floor.pins import PinBook
from controller.runtime.loop import Devices
from controller.table.table import Table
from dealer_ui.games.registry import SCREENS
from dealer_ui.web.replies import Routes, jpeg_response


class Health(Struct):
    halted: Fault | None
    pins_readable: bool


def blueprint(table: Table, devices: Devices, pins: PinBook, entry: str) -> Routes:
    pages = Routes("pages", __name__)
    photos = Photos(table.folder)
    games = [screens.static_url for screens in SCREENS]

    @pages.get("/")
    def dealer() -> str:
        return render_template("dealer.html", games=games, entry=entry)

    @pages.get("/display", strict_slashes=False)
    def display() -> str:
        return render_template("display.html", games=games)

    @pages.get("/healthz")
    def health() -> Health:
        # A halted table is still up: its screen must appear, to say what is wrong.
        return Health(table.halt.fault if table.halt else None, pins.is_readable())

    @pages.get("/pictures/live.jpg")
    def live_picture() -> Response:
        return jpeg_response(camera.picture() if (camera := devices.camera) else None)

    @pages.get("/pictures/<photo>.jpg")
    def photograph(photo: str) -> Response:
        jpeg = photos.load(photo)
        if jpeg is None:
            raise NotFound("That photograph is not kept.")
        # It is named by its hash, so it never changes.
        headers = {"Cache-Control": "private, max-age=3600, immutable"}
        return Response(jpeg, mimetype="image/jpeg", headers=headers)

    return pages


def camera_for_overlay(picture: Callable[[], bytes | None]) -> Routes:
    """A streaming program cannot open a camera that the table holds, so the overlay shows it."""
    pages = Routes("stream", __name__)

    @pages.get("/overlay/camera.jpg")
    def newest() -> Response:
        return jpeg_response(picture())

    return pages
