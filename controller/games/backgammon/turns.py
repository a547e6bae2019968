"""The course of a turn: the roll, then the play."""

from controller.dice import Roll, check_roll, is_double
from controller.games.backgammon import events as e
from controller.games.backgammon.board import all_off, facing, level_lost, moved
from controller.games.backgammon.evolve import advance
from controller.games.backgammon.notation import read_play
from controller.games.backgammon.stakes import score_game
from controller.games.backgammon.state import MAX_GAMES, Sitting, SittingGame
from controller.refusal import Refused


def live_game(sitting: Sitting) -> SittingGame:
    """The game, provided that it is not waiting for an answer or a payment."""
    game = sitting.game
    if game is None:
        raise Refused("No game has started. Throw the opening roll.")
    if game.result:
        raise Refused("The game is over. Confirm the payment.")
    if waiting := game.offer or game.proposal:
        what = game.offer.kind if game.offer else type(waiting).__name__.lower()
        raise Refused(f"{sitting.names[1 - waiting.player]} must first answer the {what}.")
    return game


def start_game(sitting: Sitting) -> e.GameStarted:
    if sitting.difference_cents is not None:
        raise Refused("Confirm the payment of the correction first.")
    if sitting.match_won:
        raise Refused("The match is over. Close the sitting.")
    if len(sitting.sheet) >= MAX_GAMES:
        raise Refused(f"A sitting holds {MAX_GAMES} games. Close it and open another.")
    return e.GameStarted(len(sitting.sheet) + 1, sitting.crawford_is_next)


def begun(sitting: Sitting) -> tuple[list[e.Event], Sitting]:
    """Where only the cube and the result are kept, the first word said begins the game."""
    if sitting.game or sitting.mode == "moves":
        return [], sitting
    started = start_game(sitting)
    return [started], advance(sitting, started)


def check_wants_roll(sitting: Sitting | None) -> None:
    """Refuse, with the reason, unless a roll may be armed or keyed now."""
    roll(sitting, (2, 1))


def wants_roll(sitting: Sitting | None) -> bool:
    try:
        check_wants_roll(sitting)
    except Refused:
        return False
    return True


def roll(sitting: Sitting | None, faces: Roll) -> list[e.Event]:
    """Take a confirmed roll. In an opening roll, the first face is player 0's."""
    check_roll(faces)
    if sitting is None:
        raise Refused("Open a backgammon sitting first.")
    if sitting.game is None:
        return [start_game(sitting), _opening(sitting, 1, faces)]
    game = live_game(sitting)
    if game.turn is None:
        if game.cube.owner is not None:
            raise Refused("This game is being played without the dice. Declare its result.")
        return [_opening(sitting, game.cube.value, faces)]
    if game.dice:
        raise Refused(f"{sitting.names[game.turn]} has {game.dice[0]}-{game.dice[1]} to play.")
    return [e.Rolled(game.turn, faces)]


def _opening(sitting: Sitting, cube: int, faces: Roll) -> e.Event:
    if not is_double(faces):
        return e.Rolled(0 if faces[0] > faces[1] else 1, faces)
    options = sitting.terms.options
    return e.OpeningTied(faces, min(2 * cube, 2**options.automatic_doubles, options.cube_cap))


def play(sitting: Sitting, moves: str, assumed: Roll | None = None) -> list[e.Event]:
    game = live_game(sitting)
    if assumed and game.turn is not None:
        roll(sitting, assumed)  # for its refusals
        rolled = e.Rolled(game.turn, assumed, assumed=True)
        return [rolled, *play(advance(sitting, rolled), moves)]
    if game.board is None:
        raise Refused("Moves are not entered in this game; declare its result at the end.")
    if game.turn is None or game.dice is None:
        raise Refused("There is no roll to play.")
    position = facing(game.board, game.turn)
    steps = read_play(position, game.dice, moves)
    played = e.Played(game.turn, steps)
    mine, theirs = moved(position, *steps)
    if not all_off(mine):
        return [played]
    result = score_game(sitting, game.turn, "bear_off", level_lost(theirs), game.cube)
    return [played, e.GameEnded(game.number, result)]
