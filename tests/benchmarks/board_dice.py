"""Dice on rendered backgammon boards: `python -m tests.benchmarks.board_dice [--boards N]`."""

import argparse
import math
from collections import Counter, defaultdict
from dataclasses import replace

import cv2
import numpy as np

from simulators.render.board import BoardLook, BoardStage, Cube, Die
from simulators.render.board.stacks import arrange
from vision.board.dice import BoardDiceReader
from vision.board.reading import OPENING

FIRST_SEED = 3 * 10**9  # far above the seeds of training
THROWS = {"at rest": 20, "cocked": 4, "on a checker": 4}  # on each board


def throw(stage, kind, rng):
    """Two dice in one half, clear of the checkers and of each other, unless `kind` spoils one."""
    shape, checkers = stage.look.shape, arrange(stage.look, OPENING, {})
    owner = int(rng.integers(2))
    left, top, right, foot = shape.wells[owner]
    taken = [(it.x, it.y, shape.diameter / 2) for it in checkers]
    reach, dice = shape.die * 0.7, []
    while len(dice) < 2:
        place = rng.uniform((left + reach, top + reach), (right - reach, foot - reach))
        if all(math.dist(place, (x, y)) > radius + reach for x, y, radius in taken):
            taken.append((*place, reach))
            dice.append(Die(int(rng.integers(1, 7)), *place / shape.size, rng.uniform(0, 7), owner))
    if kind == "cocked":
        dice[0] = replace(dice[0], tilt=math.radians(rng.uniform(30, 45)))
    elif kind == "on a checker":
        under = checkers[rng.integers(len(checkers))]
        x, y = (rng.uniform(-0.2, 0.2, 2) * shape.diameter + (under.x, under.y)) / shape.size
        dice[0] = replace(dice[0], x=x, y=y, lift=under.layer + 1)
    return dice


def score(reader, seed, throws=THROWS):
    stage, rng = BoardStage(BoardLook.random(seed)), np.random.default_rng(seed)
    tallies = defaultdict(Counter)
    for kind, count in throws.items():
        for number in range(count):
            dice = throw(stage, kind, rng)
            cube = Cube(2 ** int(rng.integers(1, 7)), 0.5, rng.uniform(0.1, 0.9), rng.uniform(0, 7))
            frame = stage.draw(OPENING, dice, cube, seed=number)
            roll = reader.read(frame, stage.geometry).roll
            right = roll == tuple(sorted(die.face for die in dice))
            tallies[kind]["refused" if roll is None else "read" if right else "WRONG"] += 1
            if kind != "at rest":
                found = reader.cube(frame, stage.geometry)
                place = stage.geometry.to_pixels((cube.x, cube.y))
                near = found and math.dist(found[:2], place) < stage.geometry.checker_px()
                tallies["cube"]["missed" if not found else "found" if near else "MISPLACED"] += 1
    return tallies


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--boards", type=int, default=50)
    boards = parser.parse_args(arguments).boards
    cv2.setNumThreads(1)
    reader, totals = BoardDiceReader(), defaultdict(Counter)
    for seed in range(FIRST_SEED, FIRST_SEED + boards):
        for kind, tally in score(reader, seed).items():
            totals[kind] += tally
    for kind, tally in totals.items():
        print(f"{tally.total():,} {kind}:", dict(tally))


if __name__ == "__main__":
    main()
