"""How well the dice in play have been read, for the Dice screen."""

from flask import Blueprint, Response

from controller.records.readings import LATELY_THROWS, ReadingLog, ReadOutcome, has_worsened
from controller.table.table import Table
from dealer_ui.web.auth import Auth
from dealer_ui.web.replies import json_response


def blueprint(table: Table, auth: Auth) -> Blueprint:
    routes = Blueprint("readings", __name__, url_prefix="/floor")
    log = ReadingLog(table.folder)

    @routes.get("/readings")
    def readings() -> Response:
        auth.actor()
        log.catch_up(table.head.seq)
        outcomes = log.outcomes()
        counts = {"all": _count(outcomes), "lately": _count(outcomes[-LATELY_THROWS:])}
        return json_response(counts | {"worse": has_worsened(outcomes)})

    return routes


def _count(outcomes: list[ReadOutcome]) -> dict[str, int]:
    return {kind.value: outcomes.count(kind) for kind in ReadOutcome} | {"throws": len(outcomes)}
