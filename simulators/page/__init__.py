"""The demo's simulator page: the camera's view, the panel, the next throw and every fault."""

from flask import Blueprint, Response, render_template
from msgspec import Struct
from msgspec.structs import asdict

from controller.devices.ports import Button
from controller.dice import Roll
from dealer_ui.table.app import Page
from dealer_ui.web.replies import json_response, read_json
from simulators.bench import Bench

PATH = "/simulator"


class Choose(Struct):
    faces: Roll


class Press(Struct):
    button: Button


class Strike(Struct):
    fault: str


def simulator_page(bench: Bench) -> Page:
    """An extra page for the dealer's app, whose style sheets and scripts it borrows."""
    page = Blueprint("simulator", __name__, "static", template_folder="templates", url_prefix=PATH)

    @page.get("")
    def show() -> str:
        return render_template("simulator.html", faults=list(bench.faults))

    @page.get("/state")
    def state() -> Response:
        return json_response(
            {
                "camera": bench.camera is not None,
                "board": bench.board_camera is not None,
                "lamps": asdict(bench.pins.lamps) | {"buzzer": bench.pins.buzzing},
                "rolling": not bench.world.resting,
                "faces": bench.world.faces,
                "chosen": bench.world.chosen,
            }
        )

    @page.get("/board.jpg")
    def board() -> Response:
        jpeg = bench.board_camera.picture() if bench.board_camera else None
        return Response(jpeg, mimetype="image/jpeg") if jpeg else Response(status=204)

    @page.post("/choose")
    def choose() -> Response:
        bench.world.choose(read_json(Choose).faces)
        return json_response({})

    @page.post("/press")
    def press() -> Response:
        bench.pins.press(read_json(Press).button)
        return json_response({})

    @page.post("/strike")
    def strike() -> Response:
        bench.strike(read_json(Strike).fault)
        return json_response({})

    return Page("Simulator", PATH, page)
