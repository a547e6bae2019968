"""The JSON API under /api/v1/: the state, its stream, commands and transcripts."""

from typing import Annotated, cast

from flask import Response, request
from msgspec import Meta, Raw, Struct
from werkzeug.exceptions import NotFound

from controller.games.registry import GAMES
from controller.journal.reader import JournalReader
from controller.records.history import each_row
from controller.runtime.loop import Devices
from controller.table.messages import StaffCommand
from controller.table.order import Order
from controller.table.table import Table
from dealer_ui.table.streams import Streams
from dealer_ui.table.view import State, Viewer
from dealer_ui.web.auth import Auth, Signature
from dealer_ui.web.replies import BAD_BODY, SIGN_IN, Described, Routes, read_json

_REFUSALS = {
    **SIGN_IN,
    **BAD_BODY,
    403: "This person may not give this command, or not alone.",
    409: "The table has moved on since that version.",
    422: "The rules refuse the command.",
    503: "Play is halted.",
}


class Following(Struct):
    screen: Annotated[str, Meta(description="Only the dealer's own screen gives this.")] = ""


class Envelope(Struct, forbid_unknown_fields=True):
    """An `id` that was accepted gets its first answer again; a stale `version` is refused."""

    id: Annotated[str, Meta(min_length=1, max_length=64)]
    version: int
    command: StaffCommand
    approval: Signature | None = None


class Accepted(Struct):
    """The command is on the disk, as row `seq` of the journal."""

    seq: int
    state: State


def blueprint(
    table: Table, auth: Auth, viewer: Viewer, streams: Streams, devices: Devices
) -> Routes:
    api = Routes("api", __name__, url_prefix="/api/v1")

    @Described("The table as it stands", "The state.")
    @api.get("/state")
    def state() -> State:
        return cast(State, Raw(viewer.latest()[1]))  # msgspec copies a Raw into its output

    @Described(
        "Follow the table",
        "A `state` event now and at each change; a `beat` event each second between.",
        {503: "Too many streams are open."},
        query=Following,
        media_type="text/event-stream",
    )
    @api.get("/events")
    def events() -> Response:
        return streams.open(dealer=request.args.get("screen") == "dealer")

    @Described("Give a command", "The command is durable.", _REFUSALS, Envelope)
    @api.post("/commands")
    def commands() -> Accepted:
        actor = auth.actor()
        envelope = read_json(Envelope)
        witness = auth.witness(envelope.command, envelope.approval)
        seen = referee.seen_with(envelope.command) if (referee := devices.referee) else None
        order = Order(envelope.command, actor, witness, envelope.id, envelope.version, seen)
        return Accepted(table.submit(order).seq, state())

    @Described(
        "A sitting of backgammon, or a chouette, by its number",
        "A Jellyfish .mat file, with corrections applied and void games left out.",
        SIGN_IN | {404: "That game has no transcripts.", 422: "No such game has been played."},
        media_type="text/plain",
    )
    @api.get("/transcripts/<game>/<int:number>")
    def transcript(game: str, number: int) -> Response:
        auth.actor()
        formats = {name: it.records.transcript for name, it in GAMES.items()}
        if not (written := formats.get(game)):
            known = " and ".join(name for name, it in formats.items() if it)
            raise NotFound(f"There are transcripts of {known}.")
        with JournalReader(table.folder) as journal:
            text = written.write(each_row(journal, GAMES[game], number), table.state.house.money)
        return Response(text, mimetype="text/plain")

    return api
