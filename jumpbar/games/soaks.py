"""Each game's dealer in the soak. Apart from `registry`, as these load the simulators."""

from jumpbar.games.backgammon.soak import BackgammonDealer
from jumpbar.games.casino.soak import CasinoDealer
from jumpbar.games.chouette.soak import ChouetteDealer
from jumpbar.soak.dealer import GameDealer

DEALERS: list[type[GameDealer]] = [CasinoDealer, BackgammonDealer, ChouetteDealer]
