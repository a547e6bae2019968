"""JSON in and out, the one shape that every refusal takes, and a route's place in the API."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

from flask import Blueprint, Response, request
from msgspec import DecodeError, Struct, json
from werkzeug.exceptions import BadRequest, HTTPException, UnsupportedMediaType

from controller.house import HouseBasics
from controller.money.currency import AmountStyle
from controller.refusal import Forbidden, Halted, Refused, Stale

MAX_ERROR_CHARS = 400

_STATUSES = {Forbidden: 403, Stale: 409, Halted: 503, Refused: 422}

Body = TypeVar("Body")
Route = TypeVar("Route", bound=Callable[..., Any])


class Problem(Struct):
    """Nothing changed. `error` is a sentence that names the cause."""

    error: str


class Empty(Struct):
    """The answer of a route that has nothing to tell."""


class Money(Struct):
    """Amounts are hundredths of `currency`, which is an ISO 4217 code or "chips"."""

    currency: str
    locale: str
    chip_colours: dict[int, str]
    style: AmountStyle

    @classmethod
    def of(cls, house: HouseBasics) -> "Money":
        return cls(house.currency, house.locale, house.chip_colours, house.money.style)


class Routes(Blueprint):
    """A route may return a Struct, which is sent as JSON. That type becomes the screens' for it."""

    # Flask's own types for these allow only Flask's own answers.
    get: Callable[..., Callable[[Route], Route]]
    post: Callable[..., Callable[[Route], Route]]


def json_response(body: Struct | None, status: int = 200) -> Response:
    return Response(json.encode(body), status, mimetype="application/json")


def jpeg_response(jpeg: bytes | None) -> Response:
    """A camera's newest picture, or no content while it has none."""
    return Response(jpeg, mimetype="image/jpeg") if jpeg else Response(status=204)


def read_json(kind: type[Body]) -> Body:
    # A page on another site can post a form unasked, but never JSON.
    if request.mimetype != "application/json":
        raise UnsupportedMediaType("Send JSON, with the Content-Type application/json.")
    try:
        return json.decode(request.get_data(), type=kind)
    except (DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise BadRequest(f"The request cannot be read: {error}.") from None


def refusal_response(refusal: Refused) -> Response:
    status = next(status for kind, status in _STATUSES.items() if isinstance(refusal, kind))
    return _problem(str(refusal), status)


def error_response(error: HTTPException) -> Response:
    response = _problem(error.description or error.name, error.code or 500)
    response.headers.extend(each for each in error.get_headers() if each[0] != "Content-Type")
    return response


def _problem(error: str, status: int) -> Response:
    return json_response(Problem(error[:MAX_ERROR_CHARS]), status)


def photo_url(photo: str | None) -> str | None:
    return photo and f"/pictures/{photo}.jpg"


SIGN_IN = {401: "Nobody is signed in."}
BAD_BODY = {
    400: "The body is not as described.",
    413: "The body is too large.",
    415: "The body is not JSON.",
}


@dataclass(frozen=True)
class Described:
    """Puts a route in the documented API. `body` and `query` are Structs.

    The answer's type is the route's own annotation.
    """

    summary: str
    answer: str
    refusals: Mapping[int, str] = field(default_factory=dict)
    body: type | None = None
    query: type | None = None
    media_type: str = "application/json"

    def __call__(self, route: Route) -> Route:
        """Use it as a decorator, above the route's own."""
        vars(route)["described"] = self
        return route
