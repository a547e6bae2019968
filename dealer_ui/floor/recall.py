"""Where Recall starts. Each game has its own routes for the rest."""

from flask import Blueprint, Response

from controller.games.registry import GAMES
from controller.records.history import for_recall, latest_number
from controller.table.table import Table
from dealer_ui.web.auth import Auth
from dealer_ui.web.replies import json_response


def blueprint(table: Table, auth: Auth) -> Blueprint:
    routes = Blueprint("recall", __name__, url_prefix="/floor")
    routes.before_request(auth.check_may_recall)

    @routes.get("/recall")
    def latest() -> Response:
        """From the journal's rows, since a table that started halted has no state to ask."""
        with for_recall(table.folder) as journal:
            return json_response({it.unit: latest_number(journal, it) for it in GAMES.values()})

    return routes
