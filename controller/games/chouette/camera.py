"""What a chouette shows the camera. The box plays the lighter checkers."""

from controller.games.backgammon.board import START
from controller.games.backgammon.camera.entry import CameraEntry, Showing
from controller.games.backgammon.camera.search import Standing
from controller.games.chouette.lineup import MIN_PLAYERS
from controller.games.chouette.state import Club


def follow_chouette() -> CameraEntry[Club]:
    return CameraEntry(showing)


def showing(club: Club) -> Showing | None:
    chouette = club.running
    if chouette is None or chouette.board.mode != "moves":
        return Showing(None, keeps_moves=False) if chouette else None
    game, cubes = chouette.board.game, chouette.cubes
    if game is None or cubes is None:
        return Showing(Standing(START) if len(chouette.lineup.order) >= MIN_PLAYERS else None)
    if chouette.is_decided or game.board is None:
        return Showing(None, decided=chouette.is_decided)
    return Showing(Standing(game.board, game.turn, game.dice), paused=bool(cubes.offered))
