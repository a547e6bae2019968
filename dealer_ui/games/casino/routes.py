"""Past rounds, read straight from the journal, so that recall outlasts any fault."""

from flask import Blueprint, Response
from msgspec.structs import asdict

from controller.games.casino.events import DifferenceResolved
from controller.games.casino.game import CASINO, SEVERAL_ROUNDS
from controller.games.casino.recall import Step, recall_round
from controller.games.casino.round import Round
from controller.journal.reader import JournalReader
from controller.journal.recorded import Recorded
from controller.records.history import for_recall, recall
from controller.table.replay import events_of
from controller.table.subjects import subject_of
from controller.table.table import Table
from dealer_ui.web.auth import Auth
from dealer_ui.web.replies import json_response, photo_url


def blueprint(table: Table, auth: Auth) -> Blueprint:
    routes = Blueprint("casino", __name__, url_prefix="/floor")
    routes.before_request(auth.check_may_recall)

    @routes.get("/rounds/<int:number>")
    def round_(number: int) -> Response:
        with for_recall(table.folder) as journal:
            steps = recall_round(_rows(journal, number), number)
        on_felt = table.state.of(CASINO).on_felt
        return json_response(
            {
                "round": number,
                "on_felt": on_felt is not None and on_felt.number == number,
                "steps": [_step(step) for step in steps],
            }
        )

    return routes


def _rows(journal: JournalReader, number: int) -> list[Recorded]:
    """The round's own rows, and those that settled its differences along with another's."""
    rows = recall(journal, CASINO, number)
    for row in journal.each_about(subject_of(CASINO, SEVERAL_ROUNDS), after=rows[0].row.seq):
        settled = [it for it in events_of(row) if isinstance(it, DifferenceResolved)]
        if own := tuple(it for it in settled if it.difference.round == number):
            rows.append(Recorded(row, own))
    return sorted(rows, key=lambda each: each.row.seq)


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
