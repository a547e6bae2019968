"""The backgammon screen's own routes: move entry, the clock's time and the overlay."""

from flask import render_template, request
from msgspec import Struct

from controller.games.backgammon.board import Board, facing, pips
from controller.games.backgammon.entry import Route, draft, routes
from controller.games.backgammon.ids import ParsedPosition, parse_id
from controller.games.backgammon.notation import parse_moves, write_steps
from controller.games.backgammon.plays import legal_plays
from controller.refusal import Refused
from controller.table.table import Table
from dealer_ui.games import board
from dealer_ui.games.backgammon.past import PastBackgammon
from dealer_ui.web.auth import Auth
from dealer_ui.web.replies import Routes


class TableTime(Struct):
    """The time that the game clock goes by, so that a screen can count between readings."""

    now_ms: int


class DraftPlay(Struct):
    """A half-made play. The screen knows no rules: it offers just these `routes`."""

    board: Board
    pips: tuple[int, int]
    dice: tuple[int, ...]
    steps: Route
    words: str
    routes: list[Route]
    only_play: str | None


def entry(xgid: str, moves: str) -> DraftPlay:
    setup = parse_id(xgid, turn=0)
    if setup.dice is None:
        raise Refused("There is no roll to play.")
    position = facing(setup.board, setup.turn)
    so_far = draft(position, setup.dice, parse_moves(moves))
    board = facing(so_far.position, setup.turn)
    plays = list(legal_plays(position, setup.dice).values()) or [()]
    return DraftPlay(
        board=board,
        pips=(pips(board[0]), pips(board[1])),
        dice=so_far.dice,
        steps=so_far.steps,
        words=write_steps(so_far.steps),
        routes=list(routes(so_far).values()),
        only_play=write_steps(plays[0]) if len(plays) == 1 else None,
    )


def blueprint(table: Table, auth: Auth) -> Routes:
    pages = Routes("backgammon", __name__)
    pages.register_blueprint(board.blueprint(table, auth, PastBackgammon()))

    @pages.get("/overlay", strict_slashes=False)
    def overlay() -> str:
        return render_template("overlay.html")

    @pages.get("/backgammon/time")
    def time() -> TableTime:
        return TableTime(round(1000 * table.clock.monotonic()))

    @pages.get("/backgammon/entry")
    def move_entry() -> DraftPlay:
        auth.check_may_recall()
        return entry(request.args.get("xgid", ""), request.args.get("moves", ""))

    @pages.get("/backgammon/position")
    def position() -> ParsedPosition:
        auth.check_may_recall()
        return parse_id(request.args.get("id", ""), int(request.args.get("turn") == "1"))

    return pages
