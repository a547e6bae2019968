"""A simulated table's own API, to choose throws and strike faults, and its page."""

from collections.abc import Callable

from flask import Response, render_template
from msgspec import Struct
from msgspec.structs import asdict

from controller.devices.ports import Button
from controller.dice import Roll
from dealer_ui.table.app import Page
from dealer_ui.web.replies import (
    BAD_BODY,
    Described,
    Empty,
    Routes,
    jpeg_response,
    read_json,
)
from simulators.bench import Bench
from simulators.page.words import in_plain_words

PATH = "/simulator"


class NextThrow(Struct, forbid_unknown_fields=True):
    faces: Roll


class ButtonPress(Struct, forbid_unknown_fields=True):
    button: Button


class FaultRequest(Struct, forbid_unknown_fields=True):
    fault: str


class OfferedFault(Struct):
    """`fault` is the name to strike it by. The rest is for people."""

    fault: str
    group: str
    title: str
    help: str


class BenchView(Struct):
    """`faces` are those of the latest throw, and `chosen` those of the next, if it is chosen."""

    camera: bool
    board: bool
    lamps: dict[str, bool]
    rolling: bool
    faces: Roll
    chosen: Roll | None
    faults: list[OfferedFault]


def simulator_page(bench: Bench, start_afresh: Callable[[], None]) -> Page:
    """An extra page for the dealer's app, whose style sheets and scripts it borrows."""
    page = Routes("simulator", __name__, "static", f"{PATH}/static", template_folder="templates")

    @page.get(PATH)
    def show() -> str:
        return render_template("simulator.html")

    @page.get(f"{PATH}/board.jpg")
    def board() -> Response:
        camera = bench.board_camera or bench.bet_camera
        return jpeg_response(camera.picture() if camera else None)

    @page.post(f"{PATH}/afresh")
    def afresh() -> Empty:
        read_json(Empty)
        start_afresh()
        return Empty()

    @Described("The simulated devices", "The dice, the lamps, and the faults that can be struck.")
    @page.get("/api/v1/simulator")
    def state() -> BenchView:
        return BenchView(
            camera=bench.camera is not None,
            board=(bench.board_camera or bench.bet_camera) is not None,
            lamps=asdict(bench.pins.lamps) | {"buzzer": bench.pins.buzzing},
            rolling=not bench.world.resting,
            faces=bench.world.faces,
            chosen=bench.world.chosen,
            faults=[OfferedFault(*words) for words in in_plain_words(bench.faults)],
        )

    refusals = BAD_BODY | {422: "There is no such face or fault, or its device is not fitted."}

    @Described("Choose the next throw", "It holds for one throw.", refusals, NextThrow)
    @page.post("/api/v1/simulator/throw")
    def throw() -> Empty:
        bench.world.choose(read_json(NextThrow).faces)
        return Empty()

    @Described("Strike a fault", "Most wait for the next roll.", refusals, FaultRequest)
    @page.post("/api/v1/simulator/fault")
    def fault() -> Empty:
        bench.strike(read_json(FaultRequest).fault)
        return Empty()

    @Described("Press a button of the panel", "It is pressed.", BAD_BODY, ButtonPress)
    @page.post("/api/v1/simulator/press")
    def press() -> Empty:
        bench.pins.press(read_json(ButtonPress).button)
        return Empty()

    return Page("Simulator", PATH, page)
