"""The staff's routes to past games: score sheets, recall, export and analysis."""

from collections.abc import Sequence
from typing import Any

from flask import Response, current_app, request
from msgspec import Struct
from msgspec.structs import astuple

from controller.games.backgammon.analysis.findings import Analysis, Mistake, summarise
from controller.games.backgammon.analysis.gnubg import Gnubg
from controller.refusal import Refused
from controller.table.table import Table
from dealer_ui.games.board.analyst import Analyst
from dealer_ui.games.board.archive import Archive, PastSitting
from dealer_ui.games.board.game import BoardGame, ScoreSheet
from dealer_ui.games.board.recall import RecallFrame
from dealer_ui.web.auth import Auth
from dealer_ui.web.replies import Routes

WORST_PLAYS = 8
WORST_CUBE_DECISIONS = 4
SMALLEST_SHOWN = 0.02
NOT_NOW = "Analysis is never shown during a game. Finish the game, and confirm its result."


class GameAtRow(Struct):
    game: int


class RecalledGame(Struct):
    frames: list[RecallFrame]


class AnalysisSoFar(Analysis):
    """Its `errors` are only the worst. The screen asks again until no game is `waiting`."""

    ready: int
    waiting: int


def blueprint(table: Table, auth: Auth, kind: BoardGame[Any]) -> Routes:
    """To be mounted under the game's name."""
    pages = Routes("past", __name__, url_prefix="/sittings/<int:number>")
    pages.before_request(auth.check_may_recall)
    archive = Archive(table.folder, kind, checked=False)

    @pages.get("")
    def score_sheet(number: int) -> ScoreSheet:
        return archive.sitting(number).score_sheet(table.state.house.money)

    @pages.get("/rows/<int:seq>")
    def game_at(number: int, seq: int) -> GameAtRow:
        return GameAtRow(archive.sitting(number).game_at(seq))

    @pages.get("/games/<int:game>")
    def recall(number: int, game: int) -> RecalledGame:
        return RecalledGame(archive.sitting(number).frames(game, table.state.house.money))

    @pages.get("/match.mat", defaults={"game": None})
    @pages.get("/games/<int:game>.mat")
    def export(number: int, game: int | None) -> Response:
        name = f"{kind.game.unit}-{number}{f'-game-{game}' if game else ''}.mat"
        return mat_file(archive.sitting(number).mat(table.state.house.money, game), name)

    @pages.get("/analysis")
    def analysis(number: int) -> AnalysisSoFar:
        if table.state.status.in_play:
            raise Refused(NOT_NOW)
        return analysis_of(archive.sitting(number), request.args.get("game", type=int))

    return pages


def mat_file(mat: str, name: str) -> Response:
    # A phone would add .txt to the name of plain text.
    response = Response(mat, mimetype="application/octet-stream")
    response.headers.set("Content-Disposition", "attachment", filename=name)
    return response


def analysis_of(past: PastSitting, game: int | None = None) -> AnalysisSoFar:
    games = [number for number in past.games_with_plays() if game in (None, number)]
    jobs = [job for number in games for job in past.jobs(number)]
    if not jobs:
        raise Refused("There is nothing to analyse: no moves were entered.")
    # One for the whole table, whichever game asks.
    analyst: Analyst = current_app.extensions.setdefault("analyst", Analyst())
    found = analyst.ask(jobs, Gnubg(idle=True))
    ready = [(job.course, it) for job, it in zip(jobs, found, strict=True) if it]
    players, errors, analysed, notes = astuple(summarise(ready))
    return AnalysisSoFar(
        players, _worst(errors), analysed, notes, len(ready), len(jobs) - len(ready)
    )


def _worst(errors: Sequence[Mistake]) -> list[Mistake]:
    shown = [error for error in errors if error.loss >= SMALLEST_SHOWN]
    plays = [error for error in shown if error.dice][:WORST_PLAYS]
    cubes = [error for error in shown if not error.dice][:WORST_CUBE_DECISIONS]
    return sorted([*plays, *cubes], key=lambda error: -error.loss)
