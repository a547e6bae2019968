"""The games that a table can play. A new table starts on the first."""

from controller.games.backgammon.game import BACKGAMMON
from controller.games.casino.game import CASINO
from controller.games.chouette.game import CHOUETTE
from controller.games.game import AnyGame

_SHIPPED: list[AnyGame] = [CASINO, BACKGAMMON, CHOUETTE]

GAMES = {game.name: game for game in _SHIPPED}
