"""The demo's simulator page: the camera's view, the panel, the next throw and every fault."""

import msgspec
from flask import Blueprint, Response, abort, jsonify, render_template, request

from controller.dice import Roll
from controller.ports import Button
from controller.refusal import Refused
from simulators.bench import Bench

MAX_BODY_BYTES = 1024


class Choose(msgspec.Struct, tag="choose"):
    faces: Roll


class Press(msgspec.Struct, tag="press"):
    button: Button


class Strike(msgspec.Struct, tag="strike"):
    fault: str


_actions: msgspec.json.Decoder[Choose | Press | Strike] = msgspec.json.Decoder(
    Choose | Press | Strike
)


def simulator_page(bench: Bench) -> Blueprint:
    """Register it on the dealer's app, whose style sheets and scripts it borrows."""
    page = Blueprint(
        "simulator", __name__, "static", template_folder="templates", url_prefix="/simulator"
    )

    @page.get("")
    def show() -> str:
        return render_template("simulator.html", faults=list(bench.faults))

    @page.get("/state")
    def state() -> Response:
        return jsonify(
            camera=bench.camera is not None,
            lamps=msgspec.structs.asdict(bench.pins.lamps) | {"buzzer": bench.pins.buzzing},
            rolling=not bench.world.resting,
            faces=bench.world.faces,
            chosen=bench.world.chosen,
        )

    @page.post("/actions")
    def act() -> tuple[Response, int]:
        # Another site's form cannot send JSON, so it cannot press these buttons.
        if not request.is_json:
            abort(415)
        try:
            _do(_actions.decode(request.stream.read(MAX_BODY_BYTES)), bench)
        except (Refused, msgspec.DecodeError, UnicodeDecodeError) as refusal:
            return jsonify(error=str(refusal)), 400
        return jsonify({}), 200

    return page


def _do(action: Choose | Press | Strike, bench: Bench) -> None:
    match action:
        case Choose(faces):
            bench.world.choose(faces)
        case Press(button):
            bench.pins.press(button)
        case Strike(fault):
            bench.strike(fault)
