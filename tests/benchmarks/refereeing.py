"""Rendered games, refereed live: `python -m tests.benchmarks.refereeing [BOARDS] [TURNS]`.

Each still moment is drawn once and read. A turn that the camera does not enter counts as a tap.
"""

import sys
import time
from collections import Counter
from itertools import chain, count

import cv2

from controller.dice import ascending
from controller.games.backgammon.board import START
from controller.games.backgammon.camera.calls import Restart, Standing, Turn
from hardware.board_camera.watcher import Readers, SceneWatcher
from simulators.board.games import Played, game
from simulators.board.lens import Lens
from simulators.board.players import Players
from simulators.render.board import BoardLook
from tests.controller.backgammon.camera.scenes import LiveGame

FIRST_SEED = 3_200_000  # training's looks are below a million, and seeds up to here guided changes
BOARDS, TURNS = 50, 100
SIZE = (1920, 1080)
TAP = 0.008  # of the picture, by which a corner is missed


def tapped_corners(lens, rng):
    (width, height), corners = lens.stage.size, lens.stage.geometry.corners
    return [(x / width + rng.gauss(0, TAP), y / height + rng.gauss(0, TAP)) for x, y in corners]


def seen(seed, turns, readers):
    """Scenes, with each turn's truth before its play, and None before each game."""
    players, lens = Players(seed), Lens(BoardLook.random(seed), SIZE)
    watcher, at_s = SceneWatcher(readers, tapped_corners(lens, players.rng)), 0.0
    for item in chain.from_iterable(chain([None], game(players)) for _ in count()):
        if isinstance(item, Played) and (turns := turns - 1) < 0:
            return
        if item is None or isinstance(item, Played):
            yield item
        elif item.held_s > 0.5:  # a hand that is carrying a checker is never still
            at_s += item.held_s
            if scene := watcher.see(lens.draw(item), at_s, still=True):
                yield scene


def score(items):
    """A turn that is not entered by the time the one after next is played is entered by touch."""
    tally, live, due = Counter(), LiveGame(None), []
    for item in items:
        if item is None:
            tally["tapped"] += len(due)
            live.standing, due = None, []
            live.follow()
            live.standing = Standing(START)
        elif isinstance(item, Played):
            due.append(item)
            if len(due) > 2:
                tally["tapped"] += 1
                _by_touch(live, due.pop(0))
        else:
            live.see(item)
        for call in live.calls:
            if isinstance(call, Turn | Restart):
                at = next((at for at, truth in enumerate(due) if _agrees(call, truth)), None)
                if at is not None:
                    tally["tapped"] += at + isinstance(call, Restart)
                    del due[: at + 1]
                if at is None or isinstance(call, Turn):
                    tally["wrong" if at is None else "untouched"] += 1
        live.calls.clear()
    tally["tapped"] += len(due[:-1])
    return tally


def _agrees(call, truth):
    if isinstance(call, Restart):
        return call.board == truth.board
    said = call.player, ascending(call.faces), call.board
    return said == (truth.player, ascending(truth.dice), truth.board)


def _by_touch(live, truth):
    live.standing = Standing(truth.board, 1 - truth.player)
    live.follow()


def main(boards=BOARDS, turns=TURNS):
    cv2.setNumThreads(1)
    readers, total, start = Readers(), Counter(), time.process_time()
    for seed in range(FIRST_SEED, FIRST_SEED + boards):
        tally = score(seen(seed, turns, readers))
        total += tally
        if tally.total() > tally["untouched"]:
            print(f"  board {seed}: {dict(+tally)}", flush=True)
    played = total["untouched"] + total["tapped"] + total["wrong"]
    print(f"{played} turns on {boards} boards: {total['wrong']} wrong")
    print(f"  {total['untouched']} with no tap ({total['untouched'] / played:.1%})")
    print(f"  {(time.process_time() - start) / played:.2f} s of CPU a turn, drawing included")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
