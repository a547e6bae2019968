"""What a game gives the screens, and those of each game."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from flask import Blueprint
from msgspec import Struct

from controller.games.backgammon.game import BACKGAMMON
from controller.games.casino.game import CASINO
from controller.games.chouette.game import CHOUETTE
from controller.games.game import AnyGame
from controller.table.state import TableState
from controller.table.table import Table
from dealer_ui.games import board
from dealer_ui.games.backgammon import routes as backgammon
from dealer_ui.games.backgammon.view import BackgammonView, backgammon_view
from dealer_ui.games.casino import routes as casino
from dealer_ui.games.casino.view import CasinoView, casino_view
from dealer_ui.games.chouette.past import PastChouette
from dealer_ui.games.chouette.view import ChouetteView, chouette_view
from dealer_ui.web.auth import Auth


class Screens(NamedTuple):
    game: AnyGame
    view_type: type[Struct]
    view: Callable[[TableState], Struct]
    """Its part of the state that every screen gets, under the game's name."""

    blueprint: Callable[[Table, Auth], Blueprint]
    """Its own routes, such as recall."""

    static_url: str
    """Where its `index.js`, `style.css`, `display.js` and `display.css` are served."""


SCREENS = [
    Screens(CASINO, CasinoView, casino_view, casino.blueprint, "/static/games/casino"),
    Screens(
        BACKGAMMON,
        BackgammonView,
        backgammon_view,
        backgammon.blueprint,
        "/static/games/backgammon",
    ),
    Screens(
        CHOUETTE,
        ChouetteView,
        chouette_view,
        partial(board.blueprint, kind=PastChouette()),
        "/static/games/chouette",
    ),
]
