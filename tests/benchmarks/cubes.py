"""The cube in rendered recordings: `python -m tests.benchmarks.cubes [BOARDS]`.

On each board the players double at half of their chances, for a few turns or until one drops.
Hands often rest on the rails.
"""

import sys
from collections import Counter

import cv2

from controller.games.backgammon.camera.recording import DoubtLine, Recording
from controller.games.backgammon.events import CubeDropped, CubeTaken
from hardware.board_camera.watcher import Readers, SceneWatcher
from simulators.board.games import Doubled, SimulatedPlay, game
from simulators.board.lens import BoardLens
from simulators.board.players import USUAL_RATES, Players
from simulators.board.tableau import Tableau
from simulators.render.board import BoardLook
from tests.benchmarks.refereeing import tapped_corners
from tests.controller.backgammon.camera.scenes import settle

FIRST_SEED = 4_200_000
BOARDS, TURNS, DOUBLING = 50, 7, 0.5


def short_game(players):
    """It stops just before a play; after a drop, the checkers are laid out again."""
    turns = 0
    for item in game(players, DOUBLING):
        if isinstance(item, SimulatedPlay) and (turns := turns + 1) > TURNS:
            return
        yield item
    yield from players.lay_out()


def filmed(seed, readers):
    """Scenes, with the truth of each play and each double."""
    players, lens = (
        Players(seed, USUAL_RATES | {"hover": 0.5}, cut=True),
        BoardLens(BoardLook.random(seed)),
    )
    watcher = SceneWatcher(readers, tapped_corners(lens, players.rng))
    for at_s, item in enumerate(short_game(players)):
        if not isinstance(item, Tableau):
            yield item
        elif scene := watcher.see(lens.draw(item), at_s, still=True):
            yield scene


def outcome(items):
    recording, truth, scenes = Recording(("Ann", "Bob")), [], []
    offer = []  # a take counts once a play has followed it
    for item in items:
        if isinstance(item, Doubled):
            (offer if item.taken else truth).append((1 - item.player, item.taken))
        elif isinstance(item, SimulatedPlay):
            truth, offer = truth + offer, []
        else:
            scenes.append(item)
    lines = list(recording.take(settle(scenes)))
    answers = [it for it in recording.events if isinstance(it, CubeTaken | CubeDropped)]
    if [(it.player, isinstance(it, CubeTaken)) for it in answers] == truth:
        return "followed", len(truth)
    return "remarked on" if any(isinstance(it, DoubtLine) for it in lines) else "WRONG", len(truth)


def main(boards=BOARDS):
    cv2.setNumThreads(1)
    readers, tally, doubles = Readers(), Counter(), 0
    for seed in range(FIRST_SEED, FIRST_SEED + boards):
        result, count = outcome(filmed(seed, readers))
        tally[result] += 1
        doubles += count
        if result != "followed":
            print(f"  board {seed}: {result}", flush=True)
    print(f"{boards} games with {doubles} doubles: {dict(tally)}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
