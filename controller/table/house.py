"""The manager's rules. They are journalled, and change only between rounds."""

from typing import TYPE_CHECKING

from msgspec import defstruct

from controller.games.registry import GAMES
from controller.house import HouseBasics

if TYPE_CHECKING:
    House = HouseBasics
else:
    # One more field for each game, under its name. `Game.terms` reads it.
    _TERMS = [(name, type(game.default_terms), game.default_terms) for name, game in GAMES.items()]
    House = defstruct("House", _TERMS, bases=(HouseBasics,), module=__name__, frozen=True)
