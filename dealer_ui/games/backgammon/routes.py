"""The backgammon screen's own routes: move entry, past sittings, recall and export."""

from flask import Blueprint, Response, request
from msgspec import Struct

from controller.games.backgammon import SittingClosed
from controller.games.backgammon.board import Board, facing, pips
from controller.games.backgammon.entry import Route, draft, routes
from controller.games.backgammon.evolve import replay
from controller.games.backgammon.game import BACKGAMMON
from controller.games.backgammon.ids import parse_id
from controller.games.backgammon.notation import parse_moves, write_steps
from controller.games.backgammon.plays import legal_plays
from controller.games.backgammon.state import MAX_GAMES
from controller.games.backgammon.transcript.export import backgammon_events, export_mat
from controller.journal.reader import JournalReader
from controller.records import history
from controller.refusal import Refused
from controller.table.table import Table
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
    pages = Blueprint("backgammon", __name__, url_prefix="/backgammon")
    pages.before_request(auth.check_may_recall)

    @pages.get("/entry")
    def move_entry() -> Response:
        return json_response(entry(request.args.get("xgid", ""), request.args.get("moves", "")))

    @pages.get("/position")
    def position() -> Response:
        turn = int(request.args.get("turn") == "1")
        return json_response(parse_id(request.args.get("id", ""), turn))

    @pages.get("/sittings/<int:number>")
    def score_sheet(number: int) -> Response:
        state = table.state.of(BACKGAMMON)
        sitting = state.sitting if number == state.sittings else None
        if sitting is None:
            with JournalReader(table.folder) as journal:
                events = backgammon_events(history.recall(journal, BACKGAMMON, number))
            sitting = replay(None, (it for it in events if not isinstance(it, SittingClosed)))
        return json_response(sitting and sitting_view(sitting, MAX_GAMES))

    @pages.get("/sittings/<int:number>/games/<int:game>")
    def recall(number: int, game: int) -> Response:
        with JournalReader(table.folder) as journal:
            return json_response(
                {"frames": frames(history.recall(journal, BACKGAMMON, number), game)}
            )

    @pages.get("/sittings/<int:number>.mat", defaults={"game": None})
    @pages.get("/sittings/<int:number>/games/<int:game>.mat")
    def export(number: int, game: int | None) -> Response:
        with JournalReader(table.folder) as journal:
            response = Response(
                export_mat(history.recall(journal, BACKGAMMON, number), game), mimetype="text/plain"
            )
        name = f"sitting-{number}{f'-game-{game}' if game else ''}.mat"
        response.headers.set("Content-Disposition", "attachment", filename=name)
        return response

    return pages
