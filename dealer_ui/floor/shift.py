"""What the staff are told of the shift: the watch on the dice, and the last closing count."""

from flask import Blueprint, Response

from controller.floor.events import ShiftClosed
from controller.floor.fairness import Tally
from controller.journal.reader import JournalReader
from controller.table.replay import events_about
from controller.table.table import Table
from dealer_ui.web.auth import Auth
from dealer_ui.web.replies import json_response


def blueprint(table: Table, auth: Auth) -> Blueprint:
    routes = Blueprint("shift", __name__, url_prefix="/floor")

    @routes.get("/dice")
    def dice() -> Response:
        auth.actor()
        dice_set = table.state.floor.dice
        tally = dice_set.tally if dice_set else Tally()
        seen = {"rolls": tally.rolls, "faces": tally.faces, "doubles": tally.doubles}
        return json_response(seen | {"towards_alarm": tally.towards_alarm})

    @routes.get("/closing")
    def closing() -> Response:
        """Empty until the latest shift has been counted out."""
        auth.actor()
        with JournalReader(table.folder) as journal:
            events = events_about(journal, f"shift:{table.state.floor.shifts}")
        for event in events:
            if isinstance(event, ShiftClosed):
                cents = event.closer_cents if event.uncounted_cents is None else None
                counted = {"shift": event.shift, "counted_cents": cents}
                return json_response(counted | {"variance_cents": event.variance_cents})
        return json_response({})

    return routes
