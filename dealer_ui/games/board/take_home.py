"""The take-home code, and the page that it opens on a player's phone."""

from datetime import timedelta
from functools import lru_cache
from typing import Any

import segno
from flask import Response, render_template, url_for
from msgspec import Struct
from werkzeug.exceptions import Gone, NotFound

from controller.journal.recorded import local_time
from controller.money.currency import Currency
from controller.records.history import each_row, for_recall
from controller.refusal import Refused
from controller.table.table import Table
from controller.throw import ArmRoll
from dealer_ui.games.board.archive import MAX_KEPT, Archive, PastSitting
from dealer_ui.games.board.game import BoardGame
from dealer_ui.games.board.links import NO_SUCH_LINK, Links, TakeHomeLink, parse_link
from dealer_ui.games.board.past_games import NOT_NOW, AnalysisSoFar, analysis_of, mat_file
from dealer_ui.games.board.replay import Replay, replay
from dealer_ui.web.address import network_urls
from dealer_ui.web.auth import Auth
from dealer_ui.web.replies import Routes

JUST_ENDED = timedelta(minutes=30)


class TakeHomeCode(Struct):
    """`code` is the QR code of `url`, row by row. A table on no network has neither."""

    unit: str
    path: str
    url: str | None
    code: list[list[int]] | None
    expires: str
    just_ended: bool


def blueprint(table: Table, auth: Auth, kind: BoardGame[Any]) -> Routes:
    """To be mounted under the game's name."""
    pages = Routes("take_home", __name__)
    archive, links = Archive(table.folder, kind, checked=True), Links(table.folder)
    pages.register_blueprint(_for_phones(table, kind, archive, links))

    @pages.get("/sittings/<int:number>/take-home")
    def code(number: int) -> TakeHomeCode:
        auth.actor()
        past, now = archive.sitting(number), table.clock.now()
        link = links.make(number, past.first_row.hash, now)
        path = url_for(".phones.page", token=link.token)
        url = next((f"{table_url}{path}" for table_url in network_urls()), None)
        rows = [list(row) for row in segno.make_qr(url).matrix] if url else None
        just_ended = now - local_time(past.last_row) < JUST_ENDED
        expires = f"{link.expires:%Y-%m-%d %H:%M}"
        return TakeHomeCode(kind.game.unit, path, url, rows, expires, just_ended)

    return pages


def _for_phones(table: Table, kind: BoardGame[Any], archive: Archive, links: Links) -> Routes:
    """The link is all the authority that these need, and they give nothing but its sitting."""
    pages = Routes("phones", __name__, url_prefix="/home/<token>")

    def opened(token: str) -> PastSitting:
        links.check(link := parse_link(token), _opening(table, kind, link), table.clock.now())
        return archive.sitting(link.sitting)

    @lru_cache(MAX_KEPT)
    def rendered(token: str, past: PastSitting, _changes: int, house: str, money: Currency) -> str:
        return render_template(
            "take-home.html",
            sheet=past.score_sheet(money),
            games=past.games_with_plays(),
            link=parse_link(token),
            began=local_time(past.first_row),
            filed_as=f"{kind.game.unit.title()} {past.number}",
            house=house,
            money=money,
            simulated=table.state.simulated,
        )

    @pages.get("")
    def page(token: str) -> tuple[str, int]:
        try:
            past, house = opened(token), table.state.house
        except (NotFound, Gone) as error:
            return render_template("take-home.html", problem=error.description), error.code or 404
        return rendered(token, past, past.changes, house.house_name, house.money), 200

    @pages.get("/games/<int:game>")
    def moves(token: str, game: int) -> Replay:
        return _replay_of(opened(token), game)

    @pages.get("/analysis")
    def analysis(token: str) -> AnalysisSoFar:
        if _is_being_played(table, kind, (past := opened(token)).number):
            raise Refused(NOT_NOW)
        return analysis_of(past)

    @pages.get("/match.mat")
    def transcript(token: str) -> Response:
        past, money = opened(token), table.state.house.money
        if not any(game.figures for game in past.score_sheet(money).games):
            raise NotFound("No game has been played.")
        return mat_file(past.mat(money), f"{kind.game.unit}-{past.number}.mat")

    return pages


def _replay_of(past: PastSitting, game: int) -> Replay:
    if game not in past.games_with_plays() or not past.jobs(game):
        raise NotFound(f"The moves of game {game} were not entered.")
    return replay([job.course for job in past.jobs(game)])


def _opening(table: Table, kind: BoardGame[Any], link: TakeHomeLink) -> str:
    """Only one row is read for a link that has not been checked."""
    with for_recall(table.folder) as journal:
        try:
            return next(each_row(journal, kind.game, link.sitting)).row.hash
        except Refused:
            raise NotFound(NO_SUCH_LINK) from None


def _is_being_played(table: Table, kind: BoardGame[Any], number: int) -> bool:
    state, game = table.state, kind.game
    on_table = game.records.filed_under(ArmRoll(), state.of(game), state.of(game))
    return state.playing is game and state.status.in_play and on_table == number
