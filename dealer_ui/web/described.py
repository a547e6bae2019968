"""Marks a route as part of the documented API, with what its OpenAPI description needs."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

Route = TypeVar("Route", bound=Callable[..., Any])

SIGN_IN = {401: "Nobody is signed in."}
BAD_BODY = {
    400: "The body is not as described.",
    413: "The body is too large.",
    415: "The body is not JSON.",
}


@dataclass(frozen=True)
class Described:
    """The answer's type is the route's own annotation. `body` and `query` are Structs."""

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
