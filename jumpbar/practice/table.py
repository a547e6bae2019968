"""One learner's table: a simulated shaker, a scratch journal, and a coach."""

import random
import tempfile
import threading
import time
from contextlib import ExitStack
from pathlib import Path

from flask import Flask, request
from msgspec import Struct
from msgspec.structs import replace

from controller.floor.commands import EnrolStaff, OpenShift, SetSolo
from controller.floor.pins import PinBook
from controller.floor.state import Role
from controller.refusal import Forbidden
from controller.table.house import House
from controller.table.order import Order
from dealer_ui.table.app import create_app
from dealer_ui.web.auth import Auth
from dealer_ui.web.replies import Empty, Routes, read_json
from jumpbar.games.casino.coach import Coach, PracticeLesson
from jumpbar.simulated import SimulatedTable
from simulators.bench import STEP_S, Bench, Setup
from simulators.clock import ScriptClock

LEARNER = "Learner"
# Nobody signs in to practise, so it must end by itself, and may do nothing but deal.
IDLE_S = 15 * 60
MAX_ROWS = 2000
_POSTS = ("/api/v1/commands", "/floor/preview", "/lesson/")


class WorkedOut(Struct, forbid_unknown_fields=True):
    """What the learner would pay, or null to be told."""

    cents: int | None


class _Learner(Auth):
    def install(self, app: Flask) -> None:
        """The live table's own guard has passed the request already."""

    def who(self) -> str:
        return LEARNER


class PracticeTable:
    def __init__(self, house: House, host: Flask) -> None:
        """`host` serves it, and counts its screens among those that watch."""
        self.used_s = time.monotonic()
        self._over = threading.Event()
        with ExitStack() as stack:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="jumpbar-")))
            clock, house = ScriptClock(), replace(house, table_name="Practice", logo="")
            bench = stack.enter_context(Bench(Setup.SHAKER, clock))
            self._simulated = stack.enter_context(SimulatedTable(folder, house, bench, clock))
            table = self._simulated.table
            for command in EnrolStaff(LEARNER, Role.SUPERVISOR), SetSolo():
                table.submit(Order(command))
            table.submit(Order(OpenShift(), LEARNER))
            self.coach = Coach(table, bench.world, random.Random())
            auth = _Learner(table, PinBook(folder, clock))
            self.app = create_app(table, self._simulated.devices, auth, entry="practice/index")
            self.app.extensions["streams"].host = host.extensions["streams"]
            self.app.before_request(self._admit)
            self.app.register_blueprint(self._routes())
            stack.callback(self.app.extensions["streams"].close)
            self._thread = threading.Thread(
                target=self._run, args=[stack.pop_all()], name="practice", daemon=True
            )
        self._thread.start()

    @property
    def is_open(self) -> bool:
        return not self._over.is_set()

    def close(self) -> None:
        self._over.set()
        self._thread.join()

    def _run(self, stack: ExitStack) -> None:
        table = self._simulated.table
        with stack:
            stack.callback(self._over.set)
            while time.monotonic() - self.used_s < IDLE_S and table.head.seq < MAX_ROWS:
                # In this order, so that the coach has set the dice before they are shaken.
                self._simulated.turn()
                self.coach.look()
                self._simulated.bench.step()
                if self._over.wait(STEP_S):
                    return

    def _admit(self) -> None:
        self.used_s = time.monotonic()
        if request.method != "GET" and not request.path.startswith(_POSTS):
            raise Forbidden("Practice is only for dealing.")

    def _routes(self) -> Routes:
        routes = Routes("lesson", __name__, url_prefix="/lesson")

        @routes.get("")
        def lesson() -> PracticeLesson:
            return self.coach.lesson()

        @routes.post("/answer")
        def answer() -> PracticeLesson:
            self.coach.answer(read_json(WorkedOut).cents)
            return self.coach.lesson()

        @routes.post("/end")
        def end() -> Empty:
            self._over.set()
            return Empty()

        return routes
