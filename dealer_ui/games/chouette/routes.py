"""The chouette screen's own routes: what a command would cost, score sheets and recall."""

import msgspec
from flask import Blueprint, Response, request

from controller.floor.state import TABLE
from controller.games.chouette import commands as c
from controller.games.chouette.costs import costs
from controller.games.chouette.game import CHOUETTE
from controller.journal.reader import JournalReader
from controller.records import history
from controller.refusal import Refused
from controller.table.order import Order
from controller.table.table import Table
from dealer_ui.games.backgammon import afterwards
from dealer_ui.games.chouette.keepsake import SOURCE
from dealer_ui.games.chouette.past import PastChouette
from dealer_ui.games.chouette.recall import recall
from dealer_ui.games.chouette.view import score_sheet
from dealer_ui.web.auth import Auth
from dealer_ui.web.replies import json_response

_COMMANDS = msgspec.json.Decoder(c.Command | c.OnBoard)


def blueprint(table: Table, auth: Auth) -> Blueprint:
    pages = Blueprint("chouette", __name__)
    pages.register_blueprint(_for_staff(table, auth))
    pages.register_blueprint(afterwards.blueprint(table, auth, SOURCE))
    return pages


def _for_staff(table: Table, auth: Auth) -> Blueprint:
    pages = Blueprint("staff", __name__, url_prefix="/chouette")
    pages.before_request(auth.check_may_recall)

    @pages.get("/costs")
    def what_it_costs() -> Response:
        try:
            command = _COMMANDS.decode(request.args.get("command", ""))
        except msgspec.DecodeError as error:
            raise Refused(f"That is no chouette command: {error}.") from error
        state = table.state
        events = table.preview(Order(command, witness=TABLE, version=state.version))
        return json_response({"costs": costs(state.of(CHOUETTE).chouette, events)})

    @pages.get("/<int:number>")
    def sheet(number: int) -> Response:
        club = table.state.of(CHOUETTE)
        if club.chouette and number == club.number:
            return json_response(score_sheet(club.chouette))
        with history.for_recall(table.folder) as journal:
            return json_response(score_sheet(PastChouette(journal, number).sheet()))

    @pages.get("/<int:number>.mat")
    def export(number: int) -> Response:
        with JournalReader(table.folder) as journal:
            return afterwards.mat_file(SOURCE.mat(journal, number), f"chouette-{number}.mat")

    @pages.get("/<int:number>/rows/<int:seq>")
    def game_at(number: int, seq: int) -> Response:
        with history.for_recall(table.folder) as journal:
            return json_response({"game": PastChouette(journal, number).game_at(seq)})

    @pages.get("/<int:number>/games/<int:game>")
    def past_game(number: int, game: int) -> Response:
        with history.for_recall(table.folder) as journal:
            return json_response(recall(PastChouette(journal, number), game))

    return pages
