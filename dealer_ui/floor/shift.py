"""What the staff are told of the shift: its cash, the watch on the dice, and its closing count."""

from flask import Blueprint, Response

from controller.floor.events import ShiftClosed
from controller.floor.fairness import FaceTally
from controller.journal.reader import JournalReader
from controller.records.cash import CashBook
from controller.table.replay import events_about, events_of
from controller.table.table import Table
from dealer_ui.web.auth import Auth
from dealer_ui.web.replies import as_json, json_response


def blueprint(table: Table, auth: Auth) -> Blueprint:
    routes = Blueprint("shift", __name__, url_prefix="/floor")

    @routes.get("/dice")
    def dice() -> Response:
        auth.actor()
        dice_set = table.state.floor.dice
        tally = dice_set.tally if dice_set else FaceTally()
        seen = {"rolls": tally.rolls, "faces": tally.faces, "doubles": tally.doubles}
        return json_response(seen | {"towards_alarm": tally.towards_alarm})

    @routes.get("/cash")
    @as_json
    def cash() -> CashBook:
        auth.actor()
        book = CashBook()
        with JournalReader(table.folder) as journal:
            for row in journal.each_about(f"shift:{table.state.floor.shifts}"):
                for event in events_of(journal.check_row(row)):
                    book.enter(row, event)
        return book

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
