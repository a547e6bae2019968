"""Tells Recall what was being played at a time of day."""

from datetime import date, time

from flask import Blueprint, Response, request

from controller.records.by_time import played_at
from controller.records.history import for_recall
from controller.refusal import Refused
from controller.table.table import Table
from dealer_ui.web.auth import Auth
from dealer_ui.web.replies import json_response


def blueprint(table: Table, auth: Auth) -> Blueprint:
    routes = Blueprint("recall_by_time", __name__)
    routes.before_request(auth.check_may_recall)

    @routes.get("/recall/at")
    def at() -> Response:
        try:
            clock = time.fromisoformat(request.args.get("time", "")).replace(tzinfo=None)
            day = date.fromisoformat(request.args["day"]) if "day" in request.args else None
        except ValueError:
            raise Refused("Give a time such as 21:30, and any day as YYYY-MM-DD.") from None
        with for_recall(table.folder) as journal:
            return json_response(played_at(journal, clock, day)._asdict())

    return routes
