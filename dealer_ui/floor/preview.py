"""What a command would do, so that a screen can say so before it asks anything."""

from flask import Blueprint
from msgspec import Struct

from controller.floor.state import TABLE
from controller.floor.tray import TrayShort
from controller.table.messages import Command, Event, StaffCommand, game_of
from controller.table.order import Order
from controller.table.table import Table
from dealer_ui.web.auth import Auth
from dealer_ui.web.replies import as_json, read_json


class Question(Struct, forbid_unknown_fields=True):
    command: StaffCommand
    version: int | None = None


class Preview(Struct):
    events: list[Event]
    needs_pin: bool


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
    routes = Blueprint("preview", __name__, url_prefix="/floor")

    @routes.post("/preview")
    @as_json
    def preview() -> Preview:
        actor = auth.actor()
        question = read_json(Question)
        events = _foresee(table, question.command, actor, question.version)
        return Preview(events, auth.needs_pin(question.command))

    return routes
