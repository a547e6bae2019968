"""What follows play: the analysis, the take-home code, and the page that the code opens."""

from collections.abc import Sequence
from datetime import timedelta

import segno
from flask import Blueprint, Response, current_app, render_template, request, url_for
from msgspec.structs import asdict
from werkzeug.exceptions import Gone, NotFound

from controller.games.backgammon.analysis.findings import Error, summarise
from controller.games.backgammon.analysis.gnubg import Gnubg
from controller.journal.recorded import local_time
from controller.refusal import Refused
from controller.table.table import Table
from controller.throw import ArmRoll
from dealer_ui.games.backgammon.analyst import Analyst
from dealer_ui.games.backgammon.archive import Archive, Past, Sheet, SheetLine, Source
from dealer_ui.games.backgammon.links import NO_SUCH_LINK, Link, Links, parse_link
from dealer_ui.games.backgammon.replay import scenes
from dealer_ui.web.address import network_urls
from dealer_ui.web.auth import Auth
from dealer_ui.web.replies import json_response

__all__ = ["Sheet", "SheetLine", "Source", "blueprint", "mat_file"]

WORST_PLAYS = 8
WORST_CUBE_DECISIONS = 4
SMALLEST_SHOWN = 0.02
JUST_ENDED = timedelta(minutes=30)

_NOT_NOW = "Analysis is never shown during a game. Finish the game, and confirm its result."


def blueprint(table: Table, auth: Auth, source: Source) -> Blueprint:
    pages = Blueprint("afterwards", __name__, url_prefix=f"/{source.game.name}")
    archive, links = Archive(table.folder, source), Links(table.folder)
    pages.register_blueprint(_for_phones(table, source, archive, links))

    @pages.get("/sittings/<int(max=1000000000):number>/analysis")
    def analysis(number: int) -> Response:
        auth.check_may_recall()
        if table.state.status.in_play:
            raise Refused(_NOT_NOW)
        return _analysis(source, archive.sitting(number), request.args.get("game", type=int))

    @pages.get("/sittings/<int(max=1000000000):number>/take-home")
    def take_home(number: int) -> Response:
        auth.actor()
        first, now = archive.first_row(number), table.clock.now()
        link = links.make(number, first.hash, now)
        path = url_for(".phones.page", token=link.token)
        url = next((f"{table_url}{path}" for table_url in network_urls()), None)
        return json_response(
            {
                "unit": source.game.unit,
                "path": path,
                "url": url,
                "code": url and [list(row) for row in segno.make_qr(url).matrix],
                "expires": f"{link.expires:%Y-%m-%d %H:%M}",
                "just_ended": now - local_time(archive.last_row(number) or first) < JUST_ENDED,
            }
        )

    return pages


def _for_phones(table: Table, source: Source, archive: Archive, links: Links) -> Blueprint:
    """The link is all the authority that these need, and they give nothing but its sitting."""
    pages = Blueprint("phones", __name__, url_prefix="/home/<token>")

    def opened(token: str) -> tuple[Link, Past]:
        link = parse_link(token)
        try:
            opening = archive.first_row(link.sitting).hash
        except Refused:
            raise NotFound(NO_SUCH_LINK) from None
        links.check(link, opening, table.clock.now())
        return link, archive.sitting(link.sitting)

    @pages.get("")
    def page(token: str) -> tuple[str, int]:
        try:
            link, past = opened(token)
        except (NotFound, Gone) as error:
            return render_template("take-home.html", problem=error.description), error.code or 404
        began = local_time(archive.first_row(link.sitting))
        shown = {"past": past, "link": link, "began": began, "simulated": table.state.simulated}
        shown["filed_as"] = f"{source.game.unit.title()} {link.sitting}"
        return render_template("take-home.html", house=table.state.house, **shown), 200

    @pages.get("/games/<int:game>")
    def replay(token: str, game: int) -> Response:
        jobs = opened(token)[1].games.get(game)
        if jobs is None:
            raise NotFound(f"The moves of game {game} were not entered.")
        return json_response({"scenes": scenes([job.course for job in jobs])})

    @pages.get("/analysis")
    def analysis(token: str) -> Response:
        link, past = opened(token)
        if _is_being_played(table, source, link.sitting):
            raise Refused(_NOT_NOW)
        return _analysis(source, past, None)

    @pages.get("/match.mat")
    def transcript(token: str) -> Response:
        link, past = opened(token)
        return mat_file(past.mat, f"{source.game.unit}-{link.sitting}.mat")

    return pages


def mat_file(mat: str | None, name: str) -> Response:
    if mat is None:
        raise NotFound("No game has been played.")
    # A phone would add .txt to the name of plain text.
    response = Response(mat, mimetype="application/octet-stream")
    response.headers.set("Content-Disposition", "attachment", filename=name)
    return response


def _is_being_played(table: Table, source: Source, number: int) -> bool:
    state, game = table.state, source.game
    on_table = game.records.filed_under(ArmRoll(), state.of(game), state.of(game))
    return state.playing is game and state.status.in_play and on_table == number


def _analysis(source: Source, past: Past, game: int | None) -> Response:
    """What is ready, with how many games are `waiting`. The screen asks until there are none."""
    jobs = [job for number, its in past.games.items() if game in (None, number) for job in its]
    if not jobs:
        raise Refused("There is nothing to analyse: no moves were entered.")
    # One for the whole table, whichever game asks.
    analyst: Analyst = current_app.extensions.setdefault("analyst", Analyst())
    found = analyst.ask(jobs, Gnubg(idle=True))
    ready = [(job.course, it) for job, it in zip(jobs, found, strict=True) if it]
    analysis = summarise(ready)
    counts = {"ready": len(ready), "waiting": len(jobs) - len(ready)}
    shown = {"errors": _worst(analysis.errors), "unit": source.game.unit.title()}
    return json_response(asdict(analysis) | counts | shown)


def _worst(errors: Sequence[Error]) -> list[Error]:
    shown = [error for error in errors if error.loss >= SMALLEST_SHOWN]
    plays = [error for error in shown if error.dice][:WORST_PLAYS]
    cubes = [error for error in shown if not error.dice][:WORST_CUBE_DECISIONS]
    return sorted([*plays, *cubes], key=lambda error: -error.loss)
