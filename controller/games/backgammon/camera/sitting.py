"""What a sitting shows the camera."""

from controller.games.backgammon.board import START
from controller.games.backgammon.camera.calls import Standing
from controller.games.backgammon.camera.umpire import Showing, Umpire
from controller.games.backgammon.state import Backgammon


def follow_sitting() -> Umpire[Backgammon]:
    return Umpire(showing)


def showing(play: Backgammon) -> Showing | None:
    sitting = play.sitting
    if sitting is None or sitting.mode != "moves":
        return None
    game = sitting.game
    if sitting.payment_due or sitting.match_won or (game and game.board is None):
        return Showing(None, clock=sitting.clock)
    if game is None or game.board is None:
        return Showing(Standing(START), clock=sitting.clock)
    return Showing(
        Standing(game.board, game.turn, game.dice),
        paused=bool(game.offer or game.proposal),
        pressed=sitting.clock is not None and sitting.clock.turn not in (None, game.turn),
        with_cube=None if game.crawford else sitting,
        clock=sitting.clock,
    )
