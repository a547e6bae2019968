"""What the games on a backgammon board share: past games, analysis, and the page to take home."""

from typing import Any

from flask import Blueprint

from controller.table.table import Table
from dealer_ui.games.board import past_games, take_home
from dealer_ui.games.board.game import BoardGame
from dealer_ui.web.auth import Auth


def blueprint(table: Table, auth: Auth, kind: BoardGame[Any]) -> Blueprint:
    pages = Blueprint(f"past_{kind.game.name}", __name__, url_prefix=f"/{kind.game.name}")
    pages.register_blueprint(past_games.blueprint(table, auth, kind))
    pages.register_blueprint(take_home.blueprint(table, auth, kind))
    return pages
