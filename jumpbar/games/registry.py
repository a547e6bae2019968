"""Each game's part in the settings file and in scripts."""

from jumpbar.games.backgammon.part import BackgammonPart
from jumpbar.games.casino.part import CasinoPart
from jumpbar.games.part import Part

PARTS: dict[str, Part] = {part.game.name: part for part in (CasinoPart(), BackgammonPart())}
