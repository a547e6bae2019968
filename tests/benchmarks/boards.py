"""The board reader: how often it is right, and its CPU against Hough circles.

python -m tests.benchmarks.boards [--boards N] [--photographs FOLDER]
"""

import argparse
import time
from collections import Counter, defaultdict
from pathlib import Path

import cv2
import numpy as np

from simulators.render.board import BoardLook, BoardStage
from tests.vision.boards import SMALL_SET, mid_game, tapped, things_on
from tests.vision.photographs import Photograph, judge_turns, photographs
from vision.board.geometry import SQUARE, Geometry
from vision.board.reader import BoardReader
from vision.board.reading import OPENING, NoBoard

# Training counts its seeds up from 0. Seeds whose failures have guided a change are spent: move on.
FIRST_SEED = 3 * 10**9
HOUGH_SIZE = (780, 660)  # 60 pixels to a point, as in a 720p picture
CARELESS = 0.04  # of the field, or half a point
RENDERED = {
    "rendered, set up for a camera": (True, OPENING),
    "rendered, any snapshot": (False, OPENING),
    "rendered, any snapshot with 8 a side": (False, SMALL_SET),
}
AVERAGES = (np.mean, np.median)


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


def rendered(boards, group):
    tame, start = RENDERED[group]
    for seed in range(FIRST_SEED, FIRST_SEED + boards):
        rng = np.random.default_rng(seed)
        stage, layout = BoardStage(BoardLook.random(seed, tame)), mid_game(rng, start)
        frame = stage.draw(layout, *things_on(stage, layout, rng))
        yield Photograph(str(seed), group, frame, tapped(stage.geometry, rng, 0.01), layout)


def timed(times_s, call, *arguments):
    start = time.process_time()
    result = call(*arguments)
    times_s.append(time.process_time() - start)
    return result


def measure(reader, pictures):
    tallies, times_s = defaultdict(Counter), defaultdict(list)
    rng = np.random.default_rng(0)
    for _, group, frame, corners, layout in pictures:
        careless = tapped(Geometry(corners), rng, CARELESS)
        timed(times_s["Hough"], hough, frame, corners)
        for way, given in (("corners", corners), ("careless corners", careless), ("none", None)):
            tallies[group, way][timed(times_s[way], outcome, reader, frame, given, layout)] += 1
    for (group, way), tally in tallies.items():
        print(f"{group}; {way}: {dict(tally.most_common())}")
    for way, each in times_s.items():
        mean, median = (average(each) / average(times_s["Hough"]) for average in AVERAGES)
        print(
            f"  {way}: {np.mean(each) * 1000:.1f} ms; {mean:.2f}x Hough, {median:.2f}x by medians"
        )


def measure_turns(reader, pictures):
    tally = Counter()
    for seed, picture in enumerate(each for each in pictures if each.has_every_checker):
        tally += judge_turns(reader.read(picture.frame, picture.corners), picture.layout, 100, seed)
    for (kind, result), count in sorted(tally.items()):
        print(f"made-up turns; {kind}, {result}: {count}")


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--boards", type=int, default=200)
    parser.add_argument("--photographs", type=Path, help="a folder with a labels.jsonl")
    arguments = parser.parse_args()
    cv2.setNumThreads(1)
    reader = BoardReader()
    if arguments.photographs:
        measure(reader, photographs(arguments.photographs))
        measure_turns(reader, photographs(arguments.photographs))
    for group in RENDERED if arguments.boards else ():
        measure(reader, rendered(arguments.boards, group))


if __name__ == "__main__":
    main()
