"""Practice: a table of its own for each learner, under /practice. None runs until it is asked for.

It is given a copy of the house rules, and never the live table.
"""

import secrets
import threading
import time
from collections.abc import Callable
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from flask import Blueprint, Flask, Response, redirect, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import Gone

from controller.refusal import Forbidden
from controller.table.house import House
from dealer_ui.web.replies import Problem, json_response

if TYPE_CHECKING:
    from jumpbar.practice.table import PracticeTable

PATH = "/practice"
MAX_TABLES = 4
STARTS_EVERY_S = 0.5


class Practice:
    """Adds its routes to `app`. Close it to end every lesson."""

    def __init__(self, app: Flask, house: Callable[[], House]) -> None:
        self._app, self._house = app, house
        self._tables: dict[str, PracticeTable] = {}
        self._lock = threading.Lock()
        self._started_s = -STARTS_EVERY_S
        door = Blueprint("practice", __name__, url_prefix=PATH)
        door.before_app_request(_keep_practice_out)
        door.add_url_rule("/", view_func=self._start, strict_slashes=False)
        door.add_url_rule("/<token>/", view_func=self._pass_on)
        door.add_url_rule("/<token>/<path:path>", view_func=self._pass_on, methods=["GET", "POST"])
        app.register_blueprint(door)

    def close(self) -> None:
        for table in self._tables.values():
            table.close()

    def _start(self) -> ResponseReturnValue:
        from jumpbar.practice.table import PracticeTable  # with the simulators

        with self._lock:
            if time.monotonic() - self._started_s < STARTS_EVERY_S:
                return json_response(Problem("Practice starts in a moment."), 429), {"Refresh": "1"}
            self._started_s = time.monotonic()
            tables = {token: it for token, it in self._tables.items() if it.is_open}
            if len(tables) == MAX_TABLES:
                tables.pop(min(tables, key=lambda token: tables[token].used_s)).close()
            token = secrets.token_urlsafe(9)
            self._tables = tables | {token: PracticeTable(self._house(), self._app)}
        return redirect(f"{PATH}/{token}/")

    def _pass_on(self, token: str, path: str = "") -> ResponseReturnValue:
        table = self._tables.get(token)
        if table is None or not table.is_open:
            if path:
                raise Gone("That practice is over.")
            return redirect("/")
        where = {"SCRIPT_NAME": f"{PATH}/{token}", "PATH_INFO": f"/{path}"}
        return Response.from_app(table.app, request.environ | where)


def _keep_practice_out() -> None:
    """The dealer may be signed in to the live table in the same browser."""
    from_practice = urlsplit(request.referrer or "").path.startswith(PATH)
    if from_practice and request.method != "GET" and not request.path.startswith(PATH):
        raise Forbidden("Practice cannot change the table.")
