"""Past rounds, read straight from the journal, so that recall outlasts any fault."""

from flask import Blueprint, Response
from msgspec.structs import asdict

from controller.casino import amending
from controller.casino.commands import CorrectRound
from controller.casino.round import Round, net_by_seat
from controller.journal.reader import JournalReader
from controller.reports.recall import Step, latest_number, recall_round
from controller.table.history import events_about
from controller.table.table import Table
from dealer_ui.auth import Auth
from dealer_ui.dice import photo_url
from dealer_ui.replies import json_response, read_json


def blueprint(table: Table, auth: Auth) -> Blueprint:
    routes = Blueprint("recall", __name__)

    routes.before_request(auth.check_may_recall)

    @routes.get("/recall")
    def latest() -> Response:
        """From the journal's rows, since a table that started halted has no state to ask."""
        with JournalReader(table.folder) as journal:
            return json_response(
                {
                    "round": latest_number(journal, "round"),
                    "sitting": latest_number(journal, "sitting"),
                }
            )

    @routes.get("/rounds/<int:number>")
    def round_(number: int) -> Response:
        with JournalReader(table.folder) as journal:
            steps = recall_round(journal, number)
        return json_response({"round": number, "steps": [_step(step) for step in steps]})

    @routes.post("/correction")
    def preview() -> Response:
        """What a correction would leave each seat, for the supervisor to see before signing."""
        command = read_json(CorrectRound)
        with JournalReader(table.folder) as journal:
            past = events_about(journal, f"round:{command.round}")
        amended = amending.amend(table.state.casino, command, past)
        return json_response(
            {"differences": amended.differences, "roll_owed": not amended.round.outcome.over}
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
    net = net_by_seat(round_.results)
    seats = [
        {
            "seat": seat,
            "bet": bet,
            "results": {it.wager: it.cents for it in round_.results if it.seat == seat},
            "net_cents": net[seat],
        }
        for seat, bet in sorted(round_.bets.items())
    ]
    return {"status": round_.status, "point": round_.point, "rolls": round_.rolls, "seats": seats}
