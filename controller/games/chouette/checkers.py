"""The dice and the checkers, which backgammon's rules judge while the cubes allow play."""

from collections.abc import Iterable

from controller.dice import Roll
from controller.games.backgammon import turns
from controller.games.backgammon.commands import ChooseMode, SetPosition
from controller.games.backgammon.cube import roll_armed
from controller.games.backgammon.decide import decide as decide_on_board
from controller.games.backgammon.events import Event as BoardEvent
from controller.games.backgammon.ids import parse_id
from controller.games.backgammon.state import MAX_GAMES
from controller.games.backgammon.terms import HouseRules
from controller.games.chouette import commands as c
from controller.games.chouette import events as e
from controller.games.chouette.evolve import evolve
from controller.games.chouette.lineup import MIN_PLAYERS, TEAM
from controller.games.chouette.state import Chouette, Cubes
from controller.refusal import Refused

OVER = "The game is over. Record it, or have a supervisor take its ending back."


def begun(chouette: Chouette) -> tuple[list[e.Event], Chouette]:
    """Between games, the first roll or word begins the next."""
    if chouette.cubes:
        return [], chouette
    if len(chouette.lineup.order) < MIN_PLAYERS:
        raise Refused(f"A chouette needs {MIN_PLAYERS} players. Add one, or close it.")
    if len(chouette.sheet) >= MAX_GAMES:
        raise Refused(f"A chouette holds {MAX_GAMES} games. Close it and open another.")
    started = e.GameStarted(chouette.game, chouette.board.mode)
    return [started], evolve(chouette, started)


def live_cubes(chouette: Chouette) -> Cubes:
    if chouette.cubes is None:
        raise Refused("No game has started.")
    if chouette.is_decided:
        raise Refused(OVER)
    return chouette.cubes


def check_answered(chouette: Chouette, cubes: Cubes) -> None:
    for duel in cubes.offered:
        if duel.offer and duel.offer.player == TEAM:
            box = chouette.lineup.box
            raise Refused(f"{box} must first answer {duel.member}'s {duel.offer.kind}.")
        if duel.offer:
            raise Refused(f"{duel.member} must first answer the {duel.offer.kind}.")


def roll(chouette: Chouette, faces: Roll) -> list[e.Event]:
    """In an opening roll, the first face is the box's."""
    started, chouette = begun(chouette)
    cubes, game = live_cubes(chouette), chouette.board.game
    check_answered(chouette, cubes)
    if game and game.turn is None and any(duel.cube or duel.result for duel in cubes.duels):
        raise Refused("This game is being played without the dice. Declare its result.")
    return [*started, *_on_board(turns.roll(chouette.checkers, faces))]


def arm(chouette: Chouette) -> list[e.Event]:
    """Once the dice are picked up, nobody on that side may double."""
    return _on_board(roll_armed(chouette.checkers))


def decide(chouette: Chouette, command: c.OnBoard, house: HouseRules) -> list[e.Event]:
    """A ruling on the checkers leaves the cubes as they are."""
    started: list[e.Event] = []
    if isinstance(command, SetPosition):
        _check_sets_no_cube(command)
        started, chouette = begun(chouette)
    if cubes := chouette.cubes:
        game = chouette.board.game
        borne_off = game and game.result and not isinstance(command, ChooseMode)
        check_answered(chouette, cubes if borne_off else live_cubes(chouette))
    return [*started, *_on_board(decide_on_board(chouette.checkers, command, house))]


def _check_sets_no_cube(command: SetPosition) -> None:
    setup = parse_id(command.position, command.turn or 0)
    if setup.offer or (setup.cube and setup.cube.owner is not None):
        raise Refused("Each member has his own cube. Leave it centred here, and use Set a cube.")


def _on_board(events: Iterable[BoardEvent]) -> list[e.Event]:
    return [e.OnBoard(event) for event in events]
