"""What a command would do, so that a screen can say so before it asks anything."""

from msgspec import Struct

from controller.floor.state import TABLE
from controller.floor.tray import TrayShort
from controller.table.evolve import evolve_all
from controller.table.messages import Command, Event, StaffCommand, game_of
from controller.table.order import Order
from controller.table.table import Table
from dealer_ui.games.registry import SCREENS
from dealer_ui.web.auth import Auth
from dealer_ui.web.replies import Routes, read_json


class PreviewRequest(Struct, forbid_unknown_fields=True):
    command: StaffCommand
    version: int | None = None


class Preview(Struct):
    """`after` is the part of the state that the game on the table would then have."""

    events: list[Event]
    needs_pin: bool
    after: object


def _foresee(table: Table, command: Command, actor: str, version: int | None) -> list[Event]:
    """The events that would follow once it is signed. Raises any refusal that is certain.

    Asking is free and leaves no record, so the answer never depends on what the tray holds.
    """
    try:
        events = table.preview(Order(command, actor, witness=TABLE, version=version))
    except TrayShort:
        return []
    return [*events] if game_of(command) else []


def blueprint(table: Table, auth: Auth) -> Routes:
    routes = Routes("preview", __name__, url_prefix="/floor")

    @routes.post("/preview")
    def preview() -> Preview:
        actor = auth.actor()
        question = read_json(PreviewRequest)
        state = None
        while state is not table.state:  # it may move on meanwhile, as a running clock does
            state = table.state
            events = _foresee(table, question.command, actor, question.version)
        after = evolve_all(state, events)
        view = next(screens.view(after) for screens in SCREENS if screens.game is after.playing)
        return Preview(events, auth.needs_pin(question.command), view)

    return routes
