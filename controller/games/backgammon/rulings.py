"""Mends mistakes by adding to the record: misread rolls, wrong positions and wrong results."""

from msgspec.structs import replace

from controller.dice import Roll
from controller.games.backgammon import commands as c
from controller.games.backgammon import events as e
from controller.games.backgammon.board import all_off
from controller.games.backgammon.evolve import advance, replay
from controller.games.backgammon.ids import parse_id
from controller.games.backgammon.stakes import score_game
from controller.games.backgammon.state import Cube, Game, LastRoll, Result, Sitting
from controller.games.backgammon.terms import check_cube
from controller.games.backgammon.turns import roll, start_game
from controller.messages import check_text
from controller.refusal import Refused


def correct_roll(sitting: Sitting, faces: Roll) -> list[e.Event]:
    as_rolled = replay(sitting, take_back(sitting, "misread"))
    if as_rolled != sitting:
        raise Refused("Play has gone on since that roll. A supervisor can take it back.")
    if faces == _last_roll(sitting).faces:
        raise Refused("That is the roll as it was read.")
    return take_back(sitting, "misread", faces)


def take_back(sitting: Sitting, reason: str, faces: Roll | None = None) -> list[e.Event]:
    last = _last_roll(sitting)
    taken_back = e.TakenBack(last.faces, _given(reason))
    return [taken_back, *roll(advance(sitting, taken_back), faces or last.faces)]


def _last_roll(sitting: Sitting) -> LastRoll:
    if sitting.last_roll is None:
        raise Refused("There is no roll to go back to.")
    return sitting.last_roll


def set_position(sitting: Sitting, command: c.SetPosition) -> list[e.Event]:
    if sitting.game is None:
        started = start_game(sitting)
        return [started, *set_position(advance(sitting, started), command)]
    game = sitting.game
    turn = (game.turn or 0) if command.turn is None else command.turn
    setup = parse_id(command.position, turn)
    if command.turn not in (None, setup.turn):
        raise Refused(f"That ID has {sitting.names[setup.turn]} on roll.")
    if any(map(all_off, setup.board)):
        raise Refused("In that position the game is already over.")
    if setup.cube is None and game.offer:
        raise Refused("A double is on offer: have it answered first, or give an XGID.")
    if setup.cube is None:
        cube, dice = game.cube, game.dice if setup.turn == game.turn else None
    else:
        cube, dice = setup.cube, setup.dice
    _check_cube(sitting, game, cube)
    position_set = e.PositionSet(setup.board, setup.turn, cube, dice, _given(command.reason))
    # A player who has thrown may have seen the dice, so he does not get the cube back.
    has_thrown = game.roll_called and setup.turn == game.turn and dice is None
    return [position_set, e.RollCalled(setup.turn)] if has_thrown else [position_set]


def _check_cube(sitting: Sitting, game: Game, cube: Cube) -> None:
    check_cube("The cube", cube.value, sitting.terms.options.cube_cap)
    if game.crawford and cube.value > 1:
        raise Refused("The cube stays at 1 in the Crawford game.")
    if cube.value == 1 and cube.owner is not None:
        raise Refused("A cube at 1 has no owner.")


def void_game(sitting: Sitting, command: c.VoidGame) -> list[e.Event]:
    if sitting.game and sitting.game.number == command.game:
        return [e.GameVoided(command.game, _given(command.reason))]
    return [_correction(sitting, command.game, None, command.reason)]


def correct_result(sitting: Sitting, command: c.CorrectResult) -> list[e.Event]:
    options = sitting.terms.options
    check_cube("The cube", command.cube, options.cube_cap)
    # The supervisor names the level that counts. Only a cube at 1 shows that nobody doubled.
    cube = Cube(command.cube, command.winner if command.cube > 1 else None)
    before = replace(sitting, sheet=sitting.sheet[: command.game - 1])
    if before.crawford_is_next and cube.value > 1:
        raise Refused("The cube stays at 1 in the Crawford game.")
    result = score_game(before, command.winner, "ruling", command.level, cube)
    if sitting.game and sitting.game.number == command.game:
        if sitting.game.result is None:
            raise Refused(f"Game {command.game} has no result yet.")
        return [e.GameEnded(command.game, result, _given(command.reason))]
    return [_correction(sitting, command.game, result, command.reason)]


def _correction(sitting: Sitting, game: int, now: Result | None, reason: str) -> e.Event:
    if not 1 <= game <= len(sitting.sheet):
        raise Refused(f"Game {game} is not on the score sheet.")
    if sitting.game or sitting.difference_cents is not None:
        raise Refused("A paid game is corrected between games. Finish or void this one first.")
    if sitting.terms.options.match_length and any(line.result for line in sitting.sheet[game:]):
        raise Refused("Later games of the match were played to that score. Void them first.")
    was = sitting.sheet[game - 1].result
    if was is None and now is None:
        raise Refused(f"Game {game} is already void.")
    first, second = (_net(now, player) - _net(was, player) for player in (0, 1))
    return e.ResultCorrected(game, was, now, (first, second), _given(reason))


def _net(result: Result | None, player: int) -> int:
    return result.net_cents(player) if result else 0


def _given(reason: str) -> str:
    return check_text(reason, "a reason")
