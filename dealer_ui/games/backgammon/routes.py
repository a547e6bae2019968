"""The backgammon screen's own routes: move entry, past sittings, export and the overlay."""

import msgspec
from flask import Blueprint, Response, render_template, request
from msgspec import Struct

from controller.games.backgammon.board import Board, facing, pips
from controller.games.backgammon.commands import Command, ReopenSitting
from controller.games.backgammon.costs import costs
from controller.games.backgammon.entry import Route, draft, routes
from controller.games.backgammon.game import BACKGAMMON
from controller.games.backgammon.ids import parse_id
from controller.games.backgammon.notation import parse_moves, write_steps
from controller.games.backgammon.plays import legal_plays
from controller.games.backgammon.state import MAX_GAMES
from controller.games.backgammon.transcript.export import export_mat
from controller.games.game import Facts, Moment
from controller.journal.reader import JournalReader
from controller.records import history
from controller.refusal import Refused
from controller.table.table import Table
from dealer_ui.games.backgammon import afterwards
from dealer_ui.games.backgammon.keepsake import SOURCE
from dealer_ui.games.backgammon.past import PastSitting
from dealer_ui.games.backgammon.recall import frames
from dealer_ui.games.backgammon.view import sitting_view
from dealer_ui.web.auth import Auth
from dealer_ui.web.replies import json_response


class Entry(Struct):
    """A half-made play. The screen knows no rules: it offers just these `routes`."""

    board: Board
    pips: tuple[int, int]
    dice: tuple[int, ...]
    steps: Route
    words: str
    routes: list[Route]
    only_play: str | None


def entry(xgid: str, moves: str) -> Entry:
    setup = parse_id(xgid, turn=0)
    if setup.dice is None:
        raise Refused("There is no roll to play.")
    position = facing(setup.board, setup.turn)
    so_far = draft(position, setup.dice, parse_moves(moves))
    board = facing(so_far.position, setup.turn)
    plays = list(legal_plays(position, setup.dice).values()) or [()]
    return Entry(
        board=board,
        pips=(pips(board[0]), pips(board[1])),
        dice=so_far.dice,
        steps=so_far.steps,
        words=write_steps(so_far.steps),
        routes=list(routes(so_far).values()),
        only_play=write_steps(plays[0]) if len(plays) == 1 else None,
    )


def blueprint(table: Table, auth: Auth) -> Blueprint:
    pages = Blueprint("backgammon", __name__)
    pages.register_blueprint(_for_staff(table, auth))
    pages.register_blueprint(_past_sittings(table, auth))
    pages.register_blueprint(afterwards.blueprint(table, auth, SOURCE))

    @pages.get("/overlay", strict_slashes=False)
    def overlay() -> str:
        return render_template("overlay.html")

    @pages.get("/backgammon/time")
    def time() -> Response:
        """The time that the game clock goes by, so that a screen can count between readings."""
        return json_response({"now_ms": round(1000 * table.clock.monotonic())})

    return pages


def _for_staff(table: Table, auth: Auth) -> Blueprint:
    pages = Blueprint("staff", __name__, url_prefix="/backgammon")
    pages.before_request(auth.check_may_recall)

    @pages.get("/entry")
    def move_entry() -> Response:
        return json_response(entry(request.args.get("xgid", ""), request.args.get("moves", "")))

    @pages.get("/costs")
    def what_it_costs() -> Response:
        state = table.state
        try:
            command = msgspec.json.decode(request.args.get("command", ""), type=Command)
        except msgspec.DecodeError as error:
            raise Refused(f"That is no backgammon command: {error}.") from error
        if isinstance(command, ReopenSitting):
            return json_response({"costs": []})
        now = Moment(table.clock.now(), table.clock.monotonic(), table.clock.boot_id())
        facts = Facts(state.house, now, "", state.throw)
        events = BACKGAMMON.decide(state.of(BACKGAMMON), command, facts)
        return json_response({"costs": costs(state.of(BACKGAMMON).sitting, events)})

    @pages.get("/position")
    def position() -> Response:
        turn = int(request.args.get("turn") == "1")
        return json_response(parse_id(request.args.get("id", ""), turn))

    return pages


def _past_sittings(table: Table, auth: Auth) -> Blueprint:
    pages = Blueprint("past", __name__, url_prefix="/backgammon")
    pages.before_request(auth.check_may_recall)

    @pages.get("/sittings/<int:number>")
    def score_sheet(number: int) -> Response:
        state = table.state.of(BACKGAMMON)
        sitting = state.sitting if number == state.number else None
        if sitting is None:
            with history.for_recall(table.folder) as journal:
                sitting = PastSitting(journal, number).sheet()
        return json_response(sitting and sitting_view(sitting, MAX_GAMES))

    @pages.get("/sittings/<int:number>/rows/<int:seq>")
    def game_at(number: int, seq: int) -> Response:
        with history.for_recall(table.folder) as journal:
            return json_response({"game": PastSitting(journal, number).game_at(seq)})

    @pages.get("/sittings/<int:number>/games/<int:game>")
    def recall(number: int, game: int) -> Response:
        with history.for_recall(table.folder) as journal:
            return json_response({"frames": frames(*PastSitting(journal, number).game(game), game)})

    @pages.get("/sittings/<int:number>.mat", defaults={"game": None})
    @pages.get("/sittings/<int:number>/games/<int:game>.mat")
    def export(number: int, game: int | None) -> Response:
        with JournalReader(table.folder) as journal:
            mat = export_mat(history.each_row(journal, BACKGAMMON, number), game)
        response = Response(mat, mimetype="text/plain")
        name = f"sitting-{number}{f'-game-{game}' if game else ''}.mat"
        response.headers.set("Content-Disposition", "attachment", filename=name)
        return response

    return pages
