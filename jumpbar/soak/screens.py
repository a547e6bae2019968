"""The soak's screens: clients of the table's real web server, several of them at once."""

import threading
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from http import HTTPStatus
from http.client import HTTPConnection, HTTPResponse

import msgspec

from controller.floor.pins import PinBook
from controller.refusal import Forbidden, Halted, Refused, Stale
from controller.table.order import Order
from dealer_ui.table.app import create_app
from dealer_ui.web.auth import Auth
from dealer_ui.web.server import serve
from jumpbar.simulated import SimulatedTable
from jumpbar.soak.books import Discrepancy

SCREENS_EACH = 2
DISPLAYS = 2
PATIENCE_S = 60
_HOST = "127.0.0.1"
_PIN = "2580"
_CHEAP_PIN_COST = 2  # these PINs guard nothing, and thousands are checked
_REFUSALS = {403: Forbidden, 409: Stale, 422: Refused, 503: Halted}


class _State(msgspec.Struct):
    revision: int


class Screen:
    """A touchscreen that one person is signed in at."""

    def __init__(self, port: int, name: str) -> None:
        self._port, self._cookie = port, ""
        self._post("/api/v1/session", {"name": name, "pin": _PIN})

    def send(self, order: Order) -> int:
        """The row that the order became. Raises the table's refusal."""
        approval = order.witness and {"name": order.witness, "pin": _PIN}
        body = {"id": order.id, "version": order.version, "command": order.command}
        return int(self._post("/api/v1/commands", body | {"approval": approval})["seq"])

    def _post(self, path: str, body: object) -> Mapping[str, str]:
        headers = {"Content-Type": "application/json", "Cookie": self._cookie}
        with closing(HTTPConnection(_HOST, self._port, timeout=PATIENCE_S)) as connection:
            connection.request("POST", path, msgspec.json.encode(body), headers)
            response = connection.getresponse()
            answer: Mapping[str, str] = msgspec.json.decode(response.read())
        if response.status != HTTPStatus.OK:
            raise _REFUSALS.get(response.status, Discrepancy)(answer["error"])
        self._cookie = response.getheader("Set-Cookie", self._cookie).partition(";")[0]
        return answer


class Display:
    """Follows the stream of states, as the players' display does."""

    def __init__(self, stream: HTTPResponse) -> None:
        self._revision, self._went_back = -1, False
        self._changed = threading.Condition()
        self.thread = threading.Thread(target=self._follow, args=[stream], daemon=True)
        self.thread.start()

    def check_reaches(self, revision: int) -> None:
        with self._changed:
            arrived = self._changed.wait_for(lambda: self._revision >= revision, PATIENCE_S)
        if not arrived or self._went_back:
            raise Discrepancy("A display was left behind, or was sent an older state.")

    def _follow(self, stream: HTTPResponse) -> None:
        for line in stream:
            if line == b"event: state\n":
                state = msgspec.json.decode(next(stream).removeprefix(b"data:"), type=_State)
                with self._changed:
                    self._went_back |= state.revision <= self._revision
                    self._revision = state.revision
                    self._changed.notify_all()


class HttpScreens:
    def __init__(self, port: int, staff: Sequence[str], displays: Sequence[Display]) -> None:
        self.of = {name: [Screen(port, name) for _ in range(SCREENS_EACH)] for name in staff}
        self.displays = displays

    def race(self, orders: Sequence[Order]) -> list[int | None]:
        """Sends each from its own screen, all at once. Gives each one's row, or None if stale."""

        def send(screen: Screen, order: Order) -> int | None:
            try:
                return screen.send(order)
            except Stale:
                return None

        with ThreadPoolExecutor(len(orders)) as fingers:
            return list(fingers.map(send, self.of[orders[0].actor], orders))


@contextmanager
def serving(simulated: SimulatedTable) -> Iterator[HttpScreens]:
    """Serves the table on this machine alone, with all of its staff signed in."""
    table = simulated.table
    pins, staff = PinBook(table.folder, table.clock, _CHEAP_PIN_COST), [*table.state.floor.staff]
    for name in staff:
        pins.set(name, _PIN)
    app = create_app(table, simulated.devices, Auth(table, pins))
    with ExitStack() as after_the_server, serve(app, _HOST, 0) as port:
        displays = []
        for _ in range(DISPLAYS):
            connection = after_the_server.enter_context(closing(HTTPConnection(_HOST, port)))
            connection.request("GET", "/api/v1/events")
            displays.append(Display(connection.getresponse()))
            after_the_server.callback(displays[-1].thread.join)
        yield HttpScreens(port, staff, displays)
