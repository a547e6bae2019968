"""What a command would do, so that a screen can say so before it asks anything."""

from flask import Blueprint, Response
from msgspec import Struct

from controller.floor.state import TABLE
from controller.floor.tray import TrayShort
from controller.table.messages import Command, Event, StaffCommand, game_of
from controller.table.order import Order
from controller.table.table import Table
from dealer_ui.web.auth import Auth
from dealer_ui.web.replies import json_response, read_json


class Question(Struct, forbid_unknown_fields=True):
    command: StaffCommand
    version: int | None = None


def _foresee(table: Table, command: Command, actor: str, version: int | None) -> list[Event]:
    """The events that would follow once it is signed. Raises any refusal that is certain.

    Asking is free and leaves no record, so the answer never depends on what the tray holds.
    """
    try:
        events = table.preview(Order(command, actor, witness=TABLE, version=version))
    except TrayShort:
        return []
    return [*events] if game_of(command) else []


def blueprint(table: Table, auth: Auth) -> Blueprint:
    routes = Blueprint("preview", __name__)

    @routes.post("/preview")
    def preview() -> Response:
        actor = auth.actor()
        question = read_json(Question)
        events = _foresee(table, question.command, actor, question.version)
        return json_response({"events": events, "needs_pin": auth.needs_pin(question.command)})

    return routes
