"""The page on which a player mends the record of his video. It needs no table."""

from collections.abc import Callable

from flask import Flask, Response, render_template, request
from msgspec import Struct

from controller.games.backgammon.review.changes import ReviewChange, row_at
from controller.games.backgammon.review.guesses import GuessedTurns, guess
from controller.games.backgammon.review.session import Review, ReviewState
from controller.refusal import Forbidden
from dealer_ui.games.backgammon.routes import DraftPlay, entry
from dealer_ui.web.app import bare_app
from dealer_ui.web.origins import OriginGuard, is_local
from dealer_ui.web.replies import Routes, jpeg_response, read_json

_LATEST_MS = 10**9


class AtVersion(Struct):
    version: int


class ChangeAtVersion(AtVersion):
    change: ReviewChange


def _only_here() -> None:
    if not is_local():
        raise Forbidden("A review is shown only on the machine that runs it.")


def create_app(review: Review, jpeg_at: Callable[[float], bytes | None]) -> Flask:
    app, routes = bare_app(), Routes("review", __name__)
    app.before_request(OriginGuard())
    app.before_request(_only_here)

    @routes.get("/")
    def page() -> str:
        return render_template("review.html")

    @routes.get("/review/still/<int:at_ms>.jpg")
    def still(at_ms: int) -> Response:
        return jpeg_response(jpeg_at(min(at_ms, _LATEST_MS) / 1000))

    @routes.get("/review/state")
    def state() -> ReviewState:
        return review.state()

    @routes.get("/review/guesses")
    def guesses() -> GuessedTurns:
        asked = request.args
        row = row_at(review.sheet, asked.get("row", -1, int), insert=asked.get("insert") == "true")
        return guess(row, int(asked.get("player") == "1"), asked.get("typed", ""))

    @routes.get("/backgammon/entry")
    def move_entry() -> DraftPlay:
        return entry(request.args.get("xgid", ""), request.args.get("moves", ""))

    @routes.post("/review/change")
    def change() -> ReviewState:
        asked = read_json(ChangeAtVersion)
        review.change(asked.version, asked.change)
        return review.state()

    @routes.post("/review/undo")
    def undo() -> ReviewState:
        review.undo(read_json(AtVersion).version)
        return review.state()

    @routes.post("/review/redo")
    def redo() -> ReviewState:
        review.redo(read_json(AtVersion).version)
        return review.state()

    app.register_blueprint(routes)
    return app
