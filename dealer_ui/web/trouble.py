"""What the screens show while the table cannot start: the cause, and a way out with no shell."""

from collections.abc import Callable
from typing import NamedTuple

from flask import Flask, Response, render_template

from controller.refusal import Forbidden
from dealer_ui.web.app import bare_app
from dealer_ui.web.origins import OriginGuard, is_local
from dealer_ui.web.replies import Empty, Problem, Routes, json_response, read_json


class Trouble(NamedTuple):
    cause: str
    line: str | None = None
    """The text of the line at fault."""

    go_back: Callable[[], None] | None = None
    """Puts back the settings that last worked."""


class NotUp(Problem):
    trouble: bool = True


def create_app(trouble: Trouble, hosts: tuple[str, ...] = ()) -> Flask:
    """Only the table's own screen is shown the cause, which quotes the file."""
    app, routes = bare_app(), Routes("trouble", __name__)
    app.before_request(OriginGuard(hosts))

    @routes.get("/")
    def dealer() -> str:
        return render_template("trouble.html", trouble=trouble if is_local() else None)

    @routes.get("/display", strict_slashes=False)
    def display() -> str:
        return render_template("trouble.html", trouble=None)

    @routes.route("/healthz")
    @routes.route("/api/v1/<path:_rest>", methods=["GET", "POST"])
    def not_up(_rest: str = "") -> Response:
        cause = trouble.cause if is_local() else "Its own screen says why."
        return json_response(NotUp(f"The table cannot start. {cause}"), 503)

    @routes.post("/go-back")
    def go_back() -> Empty:
        read_json(Empty)  # only this site can send JSON
        if not trouble.go_back or not is_local():
            raise Forbidden("That is done at the table's own screen, if it offers it.")
        trouble.go_back()
        return Empty()

    app.register_blueprint(routes)
    return app
