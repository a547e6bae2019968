"""The API's OpenAPI description, made from the same types that read and write its JSON."""

from importlib.metadata import version
from typing import Any

from flask import Blueprint, Response
from msgspec import json

from dealer_ui.table.api import Accepted, Envelope
from dealer_ui.table.view import State
from dealer_ui.web.auth import Signature, SignedIn
from dealer_ui.web.replies import Problem, json_response

_REFUSALS = {
    "400": "The body is not a command.",
    "401": "Nobody is signed in.",
    "403": "This person may not give this command, or not alone.",
    "409": "The table has moved on since that version.",
    "413": "The body is too large.",
    "415": "The body is not JSON.",
    "422": "The rules refuse the command.",
    "503": "Play is halted.",
}
_SCREEN = {
    "name": "screen",
    "in": "query",
    "description": "The dealer's screen has streams of its own; leave this out.",
    "schema": {"enum": ["dealer"]},
}

blueprint = Blueprint("openapi", __name__)


@blueprint.get("/api/v1/openapi.json")
def openapi() -> Response:
    return json_response(description())


def description() -> dict[str, Any]:
    (state, envelope, accepted, signature, signed_in, problem), schemas = json.schema_components(
        [State, Envelope, Accepted, Signature, SignedIn, Problem],
        ref_template="#/components/schemas/{name}",
    )
    refusals = {status: _body(cause, problem) for status, cause in _REFUSALS.items()}
    stream = "A `state` event now and at each change; a `beat` event each second between."
    paths = {
        "/api/v1/state": {"get": _operation("The table as it stands", _body("The state.", state))},
        "/api/v1/events": {
            "get": _operation(
                "Follow the table",
                _body(stream, {"type": "string"}, "text/event-stream"),
                {"503": _body("Too many streams are open.", problem)},
                parameters=[_SCREEN],
            )
        },
        "/api/v1/commands": {
            "post": _operation(
                "Give a command",
                _body("The command is durable.", accepted),
                refusals,
                requestBody=_body("A command in its envelope.", envelope) | {"required": True},
            )
        },
        "/api/v1/session": {
            "post": _operation(
                "Sign in",
                _body("The name and role, and the cookie that commands need.", signed_in),
                {"403": _body("The PIN is wrong, or the name is locked out.", problem)},
                requestBody=_body("A name and its PIN.", signature) | {"required": True},
            )
        },
        "/api/v1/openapi.json": {
            "get": _operation("This description", _body("OpenAPI 3.1.", {"type": "object"}))
        },
    }
    return {
        "openapi": "3.1.0",
        "info": {"title": "Jumpbar", "version": version("jumpbar")},
        "paths": paths,
        "components": {"schemas": schemas},
    }


def _operation(
    summary: str, answer: object, refusals: dict[str, Any] | None = None, **more: object
) -> dict[str, Any]:
    return {"summary": summary, "responses": {"200": answer, **(refusals or {})}, **more}


def _body(words: str, schema: object, media_type: str = "application/json") -> dict[str, Any]:
    return {"description": words, "content": {media_type: {"schema": schema}}}
