"""Labelled photographs of real boards, and made-up turns that may or may not have led to them."""

import json
import random
from collections import Counter
from typing import NamedTuple

import numpy as np

from controller.devices.scenes import BoardScene
from controller.games.backgammon.board import BAR, CHECKERS, facing
from controller.games.backgammon.camera.evidence import Evidence
from controller.games.backgammon.camera.history import BoardThrow
from controller.games.backgammon.camera.questions import PLAINLY
from controller.games.backgammon.camera.search import MARGIN
from controller.games.backgammon.camera.seating import SEATINGS
from controller.games.backgammon.camera.turns import endings, only_he_moved
from hardware.camera.files import load_picture
from vision.board.geometry import Corners, as_corners
from vision.board.reading import Layout


class Photograph(NamedTuple):
    name: str
    group: str
    frame: np.ndarray
    corners: Corners
    layout: Layout

    @property
    def has_every_checker(self):
        return sum(map(abs, self.layout.points)) + sum(self.layout.bar) == 2 * CHECKERS


def photographs(folder):
    for label in map(json.loads, (folder / "labels.jsonl").read_text().splitlines()):
        frame = load_picture(folder / label["file"])
        corners = as_corners(np.array(label["corners"]) * frame.shape[1::-1])
        layout = Layout.of(label["top"], label["bottom"], label["bar"])
        yield Photograph(label["file"], label["group"], frame, corners, layout)


def judge_turns(reading, layout, count, seed):
    """What the referee makes of so many turns; every other one cannot end in the layout."""
    rng, tally = random.Random(seed), Counter()
    scene = BoardScene(
        at_s=0,
        points=reading.points.tolist(),
        bar=reading.bar.tolist(),
        hidden=reading.hidden.tolist(),
    )
    evidence = {seating: Evidence(scene, seating, {}) for seating in SEATINGS}
    while tally.total() < count:
        seating, player, roll = rng.choice(SEATINGS), rng.randrange(2), _roll(rng)
        board, legal = _board(layout, seating), tally.total() % 2 == 0
        dice = [*roll] * (2 if roll[0] == roll[1] else 1)
        if not legal:  # a near miss: one die is miscounted, left out, or played once too often
            dice = rng.choice([[dice[0] + 1, *dice[1:]], dice[1:], [*dice, rng.randint(1, 6)]])
        if not (earlier := _taken_back(board, player, dice, rng)):
            continue
        plays = endings(earlier, player, BoardThrow(None, roll=roll)).turns
        if any(after == board for after, _, _ in plays) != legal:
            continue
        seen = evidence[seating]
        ranked = sorted((seen.cost(after), after, ways[0].steps) for after, _, ways in plays)
        (cost, after, steps), *others = ranked
        if all(it[0] >= cost + MARGIN for it in others) and seen.shows_play(after, player, steps):
            outcome = "found" if after == board else "WRONG"
        else:
            position = cost >= PLAINLY and seen.position(earlier)
            sure = position and only_he_moved(earlier, position, player)
            outcome = "called illegal" if sure else "asked"
        tally["legal" if legal else "illegal", outcome] += 1
    return tally


def _roll(rng):
    return rng.randint(1, 6), rng.randint(1, 6)


def _board(layout, seating):
    counts = [layout.points[seating.place(point)] for point in range(1, BAR)]
    lighter = (0, *(max(count, 0) for count in counts), layout.bar[0])
    darker = (0, *(max(-count, 0) for count in reversed(counts)), layout.bar[1])
    return lighter, darker


def _taken_back(board, player, dice, rng):
    """The board before he moved checkers by these dice, perhaps hitting; None if he cannot have."""
    mine, theirs = map(list, facing(board, player))
    for die in dice:
        starts = range(die + 1, BAR + 1)
        starts = [at for at in starts if mine[at - die] and (at == BAR or not theirs[BAR - at])]
        if not starts:
            return None
        start = rng.choice(starts)
        mine[start] += 1
        mine[start - die] -= 1
        if theirs[BAR] and not mine[start - die] and rng.random() < 0.5:
            theirs[BAR] -= 1
            theirs[BAR - start + die] += 1
    return facing((tuple(mine), tuple(theirs)), player)
