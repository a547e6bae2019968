"""The API's transcripts: a sitting or a chouette, in the format that other programs read."""

from flask import Blueprint, Response
from werkzeug.exceptions import NotFound

from controller.games.registry import GAMES
from controller.journal.reader import JournalReader
from controller.records.history import each_row
from controller.table.table import Table
from dealer_ui.web.auth import Auth
from dealer_ui.web.described import SIGN_IN, Described


def blueprint(table: Table, auth: Auth) -> Blueprint:
    routes = Blueprint("transcripts", __name__)

    @Described(
        "A sitting of backgammon, or a chouette, by its number",
        "A Jellyfish .mat file, with corrections applied and void games left out.",
        SIGN_IN | {404: "That game has no transcripts.", 422: "No such game has been played."},
        media_type="text/plain",
    )
    @routes.get("/api/v1/transcripts/<game>/<int:number>")
    def transcript(game: str, number: int) -> Response:
        auth.actor()
        formats = {name: it.records.transcript for name, it in GAMES.items()}
        if not (written := formats.get(game)):
            known = " and ".join(name for name, it in formats.items() if it)
            raise NotFound(f"There are transcripts of {known}.")
        with JournalReader(table.folder) as journal:
            text = written.write(each_row(journal, GAMES[game], number), table.state.house.money)
        return Response(text, mimetype="text/plain")

    return routes
