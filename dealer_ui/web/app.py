"""The Flask application that the table's and the pit's both start from."""

import mimetypes
from typing import Any

from flask import Flask, Response
from msgspec import Raw, Struct
from werkzeug.exceptions import HTTPException

from controller.refusal import Refused
from dealer_ui.web import replies

MAX_REQUEST_BYTES = 16 * 1024

_SECURITY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class _JsonFlask(Flask):
    def make_response(self, rv: Any) -> Response:
        is_json = rv is None or isinstance(rv, Struct | Raw)
        return replies.json_response(rv) if is_json else super().make_response(rv)


def bare_app() -> Flask:
    """The static files, limits, headers and refusals that every Jumpbar server has."""
    # Windows takes these from its registry, where other programs spoil them.
    for suffix, kind in (".js", "text/javascript"), (".css", "text/css"), (".svg", "image/svg+xml"):
        mimetypes.add_type(kind, suffix)
    app = _JsonFlask("dealer_ui")
    app.config["MAX_CONTENT_LENGTH"] = MAX_REQUEST_BYTES
    app.register_error_handler(Refused, replies.refusal_response)
    app.register_error_handler(HTTPException, replies.error_response)
    app.after_request(_secure)
    return app


def _secure(response: Response) -> Response:
    response.headers.update(_SECURITY_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response
