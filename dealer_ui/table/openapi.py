"""The API's OpenAPI description, made from its routes and the types that they read and write."""

import re
from importlib.metadata import version
from typing import Any, get_type_hints

from flask import Blueprint, Flask, Response, current_app
from msgspec import json

from dealer_ui.web.replies import Described, Problem

_PLACEHOLDER = re.compile(r"<(int:)?(\w+)>")

blueprint = Blueprint("openapi", __name__)


@Described("This description", "OpenAPI 3.1.")
@blueprint.get("/api/v1/openapi.json")
def openapi() -> Response:
    return Response(json.encode(description(current_app)), mimetype="application/json")


def description(app: Flask) -> dict[str, Any]:
    routes = [
        (rule, view, get_type_hints(view)["return"])
        for rule in app.url_map.iter_rules()
        if hasattr(view := app.view_functions[rule.endpoint], "described")
    ]
    used = [Problem, *(it for _, view, answer in routes for it in (answer, view.described.body))]
    types = [it for it in dict.fromkeys(used) if it not in (None, Response)]
    references, schemas = json.schema_components(types, ref_template="#/components/schemas/{name}")
    schema_of = dict(zip(types, references, strict=True))
    paths: dict[str, dict[str, Any]] = {}
    for rule, view, answer in routes:
        method = "post" if "POST" in (rule.methods or ()) else "get"
        operation = _operation(view.described, answer, schema_of)
        if parameters := _parameters(rule.rule, view.described.query):
            operation["parameters"] = parameters
        paths.setdefault(_PLACEHOLDER.sub(r"{\2}", rule.rule), {})[method] = operation
    return {
        "openapi": "3.1.0",
        "info": {"title": "Jumpbar", "version": version("jumpbar")},
        "paths": paths,
        "components": {"schemas": schemas},
    }


def _operation(route: Described, answer: type, schema_of: dict[Any, Any]) -> dict[str, Any]:
    untyped = {"type": "object" if route.media_type == "application/json" else "string"}
    responses = {"200": _body(route.answer, schema_of.get(answer, untyped), route.media_type)}
    responses |= {
        str(status): _body(it, schema_of[Problem]) for status, it in route.refusals.items()
    }
    operation: dict[str, Any] = {"summary": route.summary, "responses": responses}
    if route.body:
        operation["requestBody"] = _body(route.summary, schema_of[route.body]) | {"required": True}
    return operation


def _parameters(url: str, query: type | None) -> list[dict[str, Any]]:
    parameters = [
        {"name": name, "in": "path", "required": True, "schema": {"type": kind}}
        for is_int, name in _PLACEHOLDER.findall(url)
        for kind in ["integer" if is_int else "string"]
    ]
    if query:
        fields = json.schema(query)["$defs"][query.__name__]["properties"]
        parameters += [{"name": name, "in": "query", "schema": it} for name, it in fields.items()]
    return parameters


def _body(words: str, schema: object, media_type: str = "application/json") -> dict[str, Any]:
    return {"description": words, "content": {media_type: {"schema": schema}}}
