"""Puts the Flask application together. A new blueprint is registered here."""

from collections.abc import Sequence
from typing import NamedTuple

from flask import Blueprint, Flask, Response
from werkzeug.exceptions import HTTPException

from controller.crew.crew import Devices
from controller.refusal import Refused
from controller.table.table import Table
from dealer_ui import api, floor, openapi, pages, replies
from dealer_ui.auth import Auth
from dealer_ui.backgammon import routes as backgammon
from dealer_ui.streams import Streams
from dealer_ui.view import Link, Viewer

MAX_REQUEST_BYTES = 16 * 1024

_SECURITY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Page(NamedTuple):
    """A page from outside this package, such as the simulator's, with its place in the menu."""

    label: str
    href: str
    blueprint: Blueprint


def create_app(
    table: Table, devices: Devices, auth: Auth, extra_pages: Sequence[Page] = ()
) -> Flask:
    viewer = Viewer(table, devices, [Link(page.label, page.href) for page in extra_pages])
    streams = Streams(table, viewer)

    app = bare_app()
    app.extensions["streams"] = streams
    floor.install(app, table, auth)
    app.register_blueprint(pages.blueprint(table, devices.camera))
    app.register_blueprint(api.blueprint(table, auth, viewer, streams))
    app.register_blueprint(backgammon.blueprint(table, auth))
    app.register_blueprint(openapi.blueprint)
    for page in extra_pages:
        app.register_blueprint(page.blueprint)
    return app


def bare_app() -> Flask:
    """The static files, limits, headers and refusals that every Jumpbar server has."""
    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = MAX_REQUEST_BYTES
    app.register_error_handler(Refused, replies.refusal_response)
    app.register_error_handler(HTTPException, replies.error_response)
    app.after_request(_secure)
    return app


def _secure(response: Response) -> Response:
    response.headers.update(_SECURITY_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response
