"""The registry of games that a camera can follow."""

from collections.abc import Callable

from controller.games.backgammon.camera.sitting import follow_sitting
from controller.games.backgammon.game import BACKGAMMON
from controller.games.chouette.camera import follow_chouette
from controller.games.chouette.game import CHOUETTE
from controller.games.following import GameFollower

FOLLOWERS: dict[str, Callable[[], GameFollower]] = {
    BACKGAMMON.name: follow_sitting,
    CHOUETTE.name: follow_chouette,
}
