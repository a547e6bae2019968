"""What a sitting shows the camera."""

import msgspec

from controller.games.backgammon.board import START
from controller.games.backgammon.camera.entry import CameraEntry, Showing
from controller.games.backgammon.camera.search import Standing
from controller.games.backgammon.state import Backgammon, Cube, Result, SittingGame


class SittingBooks(msgspec.Struct, frozen=True):
    """Kept in a silent sitting's recording, each time that it changes."""

    names: tuple[str, str]
    match_length: int
    game: int
    cube: Cube
    result: Result | None


def follow_sitting() -> CameraEntry[Backgammon]:
    return CameraEntry(showing, books)


def books(play: Backgammon) -> str:
    sitting = play.sitting
    if sitting is None or (sitting.game is None and sitting.sheet):
        return ""
    game = sitting.game or SittingGame(number=1, board=None)
    length = sitting.terms.options.match_length
    kept = SittingBooks(sitting.names, length, game.number, game.cube, game.result)
    return msgspec.json.encode(kept).decode()


def showing(play: Backgammon) -> Showing | None:
    sitting = play.sitting
    if sitting is None or sitting.mode != "moves":
        return Showing(None, keeps_moves=False) if sitting else None
    game, clock = sitting.game, sitting.clock
    if game and game.board and game.result:
        # A person has named the amount, or may have paid it already.
        named = game.result.ending in ("settlement", "ruling") or sitting.payment_unconfirmed
        return Showing(None, with_cube=None if named or game.crawford else sitting, decided=True)
    if sitting.payment_due or sitting.match_won or (game and game.board is None):
        return Showing(None, clock=clock)
    if game is None or game.board is None:
        return Showing(Standing(START), clock=clock, first_game=not sitting.sheet)
    return Showing(
        Standing(game.board, game.turn, game.dice),
        paused=bool(game.offer or game.proposal),
        pressed=clock is not None and clock.turn not in (None, game.turn),
        with_cube=None if game.crawford else sitting,
        clock=clock,
    )
