"""A made-up game of which some turns pass out of sight, as scenes and as a table's recording."""

from msgspec.structs import replace

from controller.records.scene_log import SceneLog
from simulators.board.games import SimulatedPlay, game
from simulators.board.players import Players
from simulators.board.tableau import Tableau
from tests.controller.backgammon.camera.scenes import scene_of
from tests.controller.backgammon.camera.test_recording import first_turns


def opening_turns(seed, turns):
    return first_turns(list(game(Players(seed, {}, cut=True))), turns)[:-1]


def plays_in(items):
    return [it for it in items if isinstance(it, SimulatedPlay)]


def scenes_of(items, blocked=()):
    """The turns in `blocked` pass with the board out of sight."""
    starts = [len(first_turns(items, it)) - 1 for it in range(len(plays_in(items)))] + [len(items)]
    blind = False
    for at_s, it in enumerate(items):
        if any(
            starts[turn] <= at_s < starts[turn + 1] - (turn + 1 not in blocked) for turn in blocked
        ):
            blind = True
        elif isinstance(it, Tableau):
            yield replace(scene_of(it, at_s), blind_s=5.0 * blind)
            blind = False


def recorded(folder, scenes):
    log = SceneLog(folder, "sitting")
    for scene in scenes:
        log.add(scene)
    return str(next(folder.rglob("sitting.scenes")))
