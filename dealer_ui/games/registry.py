"""The screens of each game."""

from functools import partial

from controller.games.backgammon.game import BACKGAMMON
from controller.games.casino.game import CASINO
from controller.games.chouette.game import CHOUETTE
from dealer_ui.games import board
from dealer_ui.games.backgammon import routes as backgammon
from dealer_ui.games.backgammon.view import BackgammonView, backgammon_view
from dealer_ui.games.casino import routes as casino
from dealer_ui.games.casino.view import CasinoView, casino_view
from dealer_ui.games.chouette.past import PastChouette
from dealer_ui.games.chouette.view import ChouetteView, chouette_view
from dealer_ui.games.screens import Screens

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
