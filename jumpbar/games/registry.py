"""Each game's part in the settings file and in scripts."""

from jumpbar.games.backgammon.part import BackgammonPart
from jumpbar.games.casino.part import CasinoPart
from jumpbar.games.chouette.part import ChouettePart
from jumpbar.games.part import Part

_SHIPPED = CasinoPart(), BackgammonPart(), ChouettePart()

PARTS: dict[str, Part] = {part.game.name: part for part in _SHIPPED}
