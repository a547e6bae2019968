"""The board reader on rendered boards: how often it is right, and its CPU against Hough circles.

python -m tests.benchmarks.boards [--boards N]
"""

import argparse
import time
from collections import Counter

import cv2
import numpy as np

from simulators.render.board import BoardLook, BoardStage
from tests.vision.boards import mid_game, tapped, things_on
from vision.board.geometry import SQUARE
from vision.board.reader import BoardReader
from vision.board.reading import NoBoard

# Training counts its seeds up from 0. Seeds whose failures have guided a change are spent: move on.
FIRST_SEED = 3 * 10**9
HOUGH_SIZE = (780, 660)  # 60 pixels to a point, as in a 720p picture


def hough(frame, corners):
    """The usual recipe, as far as finding the circles."""
    target = (SQUARE * HOUGH_SIZE).astype(np.float32)
    homography = cv2.getPerspectiveTransform(np.float32(corners), target)
    grey = cv2.cvtColor(cv2.warpPerspective(frame, homography, HOUGH_SIZE), cv2.COLOR_BGR2GRAY)
    return cv2.HoughCircles(
        cv2.medianBlur(grey, 5),
        cv2.HOUGH_GRADIENT,
        1,
        42,
        param1=80,
        param2=20,
        minRadius=21,
        maxRadius=33,
    )


def outcome(reader, frame, corners, layout):
    try:
        read = reader.read(frame, corners).layout
    except NoBoard:
        return "no board"
    return "refused" if read is None else "right" if read == layout else "wrong"


def measure(reader, boards, tame):
    tallies, cpu_s = {"tapped corners": Counter(), "no corners": Counter()}, Counter()
    for seed in range(FIRST_SEED, FIRST_SEED + boards):
        rng = np.random.default_rng(seed)
        stage, layout = BoardStage(BoardLook.random(seed, tame)), mid_game(rng)
        frame = stage.draw(layout, *things_on(stage, layout, rng))
        corners = tapped(stage.geometry, rng, 0.015)
        for name, given in zip(tallies, (corners, None), strict=True):
            start = time.process_time()
            tallies[name][outcome(reader, frame, given, layout)] += 1
            cpu_s[name] += time.process_time() - start
        start = time.process_time()
        hough(frame, corners)
        cpu_s["Hough"] += time.process_time() - start
    print("Tables set up for a camera" if tame else "Snapshots of any board")
    for name, tally in tallies.items():
        cpu = f"{cpu_s[name] / boards * 1000:.1f} ms, {cpu_s[name] / cpu_s['Hough']:.2f}x Hough"
        print(f"  {name}: {dict(tally.most_common())}; {cpu}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--boards", type=int, default=200)
    count = parser.parse_args().boards
    cv2.setNumThreads(1)
    for is_tame in (True, False):
        measure(BoardReader(), count, is_tame)
