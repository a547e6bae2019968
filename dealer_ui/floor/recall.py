"""Where Recall starts: at the latest play, or at a time. Each game has routes for the rest."""

from datetime import date, time

from flask import request
from msgspec import Struct

from controller.games.registry import GAMES
from controller.records.by_time import PlayAt, played_at
from controller.records.history import for_recall, latest_number
from controller.refusal import Refused
from controller.table.table import Table
from dealer_ui.web.auth import Auth
from dealer_ui.web.replies import Routes


class LatestPlay(Struct):
    numbers: dict[str, int]
    """By each game's unit, such as `round`."""


def blueprint(table: Table, auth: Auth) -> Routes:
    routes = Routes("recall", __name__, url_prefix="/floor")
    routes.before_request(auth.check_may_recall)

    @routes.get("/recall")
    def latest() -> LatestPlay:
        """From the journal's rows, since a table that started halted has no state to ask."""
        with for_recall(table.folder) as journal:
            return LatestPlay({it.unit: latest_number(journal, it) for it in GAMES.values()})

    @routes.get("/recall/at")
    def at() -> PlayAt:
        try:
            clock = time.fromisoformat(request.args.get("time", "")).replace(tzinfo=None)
            day = date.fromisoformat(request.args["day"]) if "day" in request.args else None
        except ValueError:
            raise Refused("Give a time such as 21:30, and any day as YYYY-MM-DD.") from None
        with for_recall(table.folder) as journal:
            return played_at(journal, clock, day)

    return routes
