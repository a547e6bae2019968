"""The routes behind setting up the camera over the betting spots."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Protocol

from flask import Response
from msgspec import Meta, Struct

from controller.devices.bet_camera import SeatWager
from controller.games.casino.layout import JUMP, OUT, PRINTED_WAGERS, SEATS
from controller.games.casino.side_bets import SIDE_BETS
from controller.refusal import Refused
from controller.table.messages import NoteUpkeep
from controller.table.order import Order
from controller.table.table import Table
from dealer_ui.web.auth import Auth, Signature, Signed
from dealer_ui.web.replies import Routes, jpeg_response, read_json

Share = Annotated[float, Meta(ge=0, le=1)]


class BetCameraSetUp(Protocol):
    def picture(self) -> bytes | None: ...

    def find_marks(self, wagers: Sequence[str]) -> None: ...

    def mark_spots(self, touches: Mapping[SeatWager, tuple[float, float]]) -> None: ...

    def teach(self, spot: SeatWager, cents: int) -> None: ...

    def places(self) -> dict[SeatWager, tuple[float, float]]: ...

    def taught_cents(self) -> list[int]: ...

    def advice(self) -> list[str]: ...


class SpotInPicture(Struct, forbid_unknown_fields=True):
    seat: int
    wager: str
    x: Share
    y: Share


class BetSetUp(Struct):
    """Chips are taught from a stack on the Jump spot of `teaching_seat`."""

    spots: list[SpotInPicture]
    teaching_seat: int
    chips_cents: tuple[int, ...]
    taught_cents: list[int]
    advice: list[str]


class _Spots(Signed):
    touches: list[SpotInPicture] | None = None  # None has the felt's marks found


class _Lesson(Signed):
    cents: int


def blueprint(table: Table, auth: Auth, camera: BetCameraSetUp) -> Routes:
    routes = Routes("bet_camera", __name__, url_prefix="/bets")
    routes.before_request(auth.check_signed_in)

    @routes.get("/picture.jpg")
    def picture() -> Response:
        return jpeg_response(camera.picture())

    @routes.get("/set-up")
    def set_up() -> BetSetUp:
        spots = [SpotInPicture(*spot, *place) for spot, place in camera.places().items()]
        middle = (max((it.seat for it in spots), default=1) + 1) // 2
        chips = table.state.house.chips_cents
        return BetSetUp(spots, middle, chips, camera.taught_cents(), camera.advice())

    @routes.post("/spots")
    def spots() -> BetSetUp:
        asked = read_json(_Spots)
        supervisor = _supervisor(table, auth, asked.approval)
        if asked.touches is None:
            camera.find_marks(PRINTED_WAGERS)
        elif all(it.seat in SEATS and it.wager in (JUMP, OUT, *SIDE_BETS) for it in asked.touches):
            camera.mark_spots({(it.seat, it.wager): (it.x, it.y) for it in asked.touches})
        else:
            raise Refused("One of those is not a betting spot.")
        table.submit(Order(NoteUpkeep("Set the bet camera's spots."), supervisor))
        return set_up()

    @routes.post("/chips")
    def chips() -> BetSetUp:
        lesson, house = read_json(_Lesson), table.state.house
        if lesson.cents not in house.chips_cents:
            raise Refused("The table has no such chip.")
        supervisor = _supervisor(table, auth, lesson.approval)
        camera.teach((set_up().teaching_seat, JUMP), lesson.cents)
        taught = f"Taught the bet camera the {house.money.write(lesson.cents)} chip."
        table.submit(Order(NoteUpkeep(taught), supervisor))
        return set_up()

    return routes


def _supervisor(table: Table, auth: Auth, approval: Signature | None) -> str:
    table.check_running()
    if table.state.in_play:
        raise Refused("Set the bet camera up between rounds.")
    return auth.supervisor(approval)
