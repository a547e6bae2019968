"""A game's `dealer_ui` part: its share of the state, and its routes."""

from flask import Blueprint

from controller.records.history import for_recall, recall
from dealer_ui.games.registry import Screens
from dealer_ui.web.replies import json_response
from tests.highs.rules import HIGHS, Decided, Highs


def blueprint(table, auth):
    routes = Blueprint("highs", __name__, url_prefix="/highs", static_folder="static")

    @routes.get("/coups/<int:number>")
    def coup(number):
        auth.check_may_recall()
        with for_recall(table.folder) as journal:
            events = [event for row in recall(journal, HIGHS, number) for event in row.events]
        return json_response([event for event in events if isinstance(event, Decided)])

    return routes


HIGHS_SCREENS = Screens(HIGHS, Highs, lambda state: state.of(HIGHS), blueprint, "/highs/static")
