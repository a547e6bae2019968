"""Past rounds, read straight from the journal, so that recall outlasts any fault."""

from flask import Blueprint, Response
from msgspec.structs import asdict

from controller.games.casino.game import CASINO
from controller.games.casino.recall import Step, recall_round
from controller.games.casino.round import Round
from controller.records.history import for_recall, recall
from controller.table.table import Table
from dealer_ui.web.auth import Auth
from dealer_ui.web.replies import json_response, photo_url


def blueprint(table: Table, auth: Auth) -> Blueprint:
    routes = Blueprint("casino", __name__, url_prefix="/floor")
    routes.before_request(auth.check_may_recall)

    @routes.get("/rounds/<int:number>")
    def round_(number: int) -> Response:
        with for_recall(table.folder) as journal:
            steps = recall_round(recall(journal, CASINO, number), number)
        on_felt = table.state.of(CASINO).on_felt
        return json_response(
            {
                "round": number,
                "on_felt": on_felt is not None and on_felt.number == number,
                "steps": [_step(step) for step in steps],
            }
        )

    return routes


def _step(step: Step) -> dict[str, object]:
    return _round(step.round) | {
        "at": f"{step.at:%Y-%m-%d %H:%M:%S}",
        "signed_by": step.signed_by,
        "title": step.title,
        "detail": step.detail,
        "dice": asdict(step.dice) | {"photo": photo_url(step.dice.photo)},
        "differences": {each.seat: each.cents for each in step.differences},
    }


def _round(round_: Round) -> dict[str, object]:
    seats = [
        {
            "seat": seat,
            "player": round_.players.get(seat),
            "bet": bet,
            "results": {it.wager: it.cents for it in round_.results if it.seat == seat},
            "net_cents": round_.net_cents.get(seat, 0),
        }
        for seat, bet in sorted(round_.bets.items())
    ]
    return {"status": round_.status, "point": round_.point, "rolls": round_.rolls, "seats": seats}
