"""The still reader on rendered dice: how often it is right, and its CPU against the blob recipe.

python -m tests.benchmarks.reading [--rests N] [--photographs LABELS.csv]
"""

import argparse
import csv
import math
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from simulators.render import Hand, Look, Stage, cocked, flat
from tools.training.dice.scenes import overlaps
from vision.dice.calibration import MIN_THROWS, Calibration
from vision.dice.reader import DiceReader
from vision.dice.rig import Tray
from vision.dice.tray import TrayReader

# Training counts its seeds up from 0. Seeds whose failures have guided a change are spent: move on.
FIRST_SEED = 2 * 10**10
RESTS_A_LOOK = 10
PRACTICE_THROWS = 10
SPOILT_THROWS = 500
TIMED_PICTURES = 200


def rest(stage, rng):
    """Two dice that lie flat in view, a quarter of the time side by side."""
    while True:
        places = rng.uniform(-1, 1, (2, 2)) * stage.reach
        if rng.random() < 0.25:
            heading = rng.uniform(0, math.tau)
            apart = rng.uniform(1, 1.5) * np.array([math.cos(heading), math.sin(heading)])
            places[1] = places[0] + apart
        poses = [flat(int(rng.integers(1, 7)), *at, rng.uniform(0, math.tau)) for at in places]
        if (np.abs(places) <= stage.reach).all() and not overlaps(*poses):
            return poses


def rests(count, first_seed=FIRST_SEED):
    for index in range(count):
        if index % RESTS_A_LOOK == 0:
            stage = Stage(Look.random(first_seed + index))
        rng = np.random.default_rng(first_seed + index)
        yield stage, rest(stage, rng), rng


def calibrate(reader, frames, dice=2):
    """A rig from the first three of these throws that are read, or None."""
    calibration = Calibration(Tray())
    for frame in frames:
        calibration.add(frame, reader.read(frame, dice))
        if calibration.progress.read == MIN_THROWS:
            return calibration.rig()
    return None


def practice(stage):
    rng = np.random.default_rng([stage.look.seed, 1])
    return (stage.draw(rest(stage, rng), seed=throw) for throw in range(PRACTICE_THROWS))


def score(kind, count, first_seed=FIRST_SEED):
    """Tallies for the plain reader, and for one calibrated on each rig where that can be done."""
    plain, calibrated = DiceReader(), TrayReader()
    tallies = {"plain": Counter(), "calibrated": Counter()}
    for index, (stage, poses, rng) in enumerate(rests(count, first_seed)):
        if index % RESTS_A_LOOK == 0:
            calibrated.rig = calibrate(plain, practice(stage))
        frame = picture(kind, stage, poses, rng)
        for reader, tally in zip((plain, calibrated), tallies.values(), strict=True):
            reading = reader.read(frame, 2)
            if reading.refusal:
                tally[f"refused ({reading.refusal.cause})"] += 1
            else:
                right = sorted(reading.faces) == sorted(pose.face for pose in poses)
                tally["right" if right else "WRONG"] += 1
    return tallies


def picture(kind, stage, poses, rng):
    if kind == "at rest":
        return stage.draw(poses, seed=int(rng.integers(2**31)))
    first, second = poses
    turn = rng.uniform(0, math.tau)
    match kind:
        case "cocked":
            tilt = math.radians(rng.uniform(30, 45))
            return stage.draw([first, cocked(second.face, second.x, second.y, turn, tilt)])
        case "stacked":
            x, y = first.centre[:2] + rng.uniform(-0.3, 0.3, 2)
            return stage.draw([first, replace(second, x=x, y=y, height=1.5)])
        case "moving":
            x, y = second.x + 0.5 * math.cos(turn), second.y + 0.5 * math.sin(turn)
            return stage.draw(poses, before=[first, replace(second, x=x, y=y)])
        case "hand":
            x, y = second.x - 5 * math.cos(turn), second.y - 5 * math.sin(turn)
            return stage.draw(poses, Hand(x, y, turn, int(rng.integers(2**31))))
    return stage.draw([first])


def blob_recipe(frame, detector):
    scale = 640 / max(frame.shape[:2])
    small = cv2.resize(frame, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    return detector.detect(cv2.medianBlur(cv2.cvtColor(small, cv2.COLOR_BGR2GRAY), 7))


def compare_cpu(name, pictures):
    """Pictures are (frame, dice, throws to calibrate on). Those with no rig are read plainly."""
    detector, plain, calibrated = cv2.SimpleBlobDetector.create(), DiceReader(), TrayReader()
    spent, count = Counter(), 0
    for frame, dice, throws in pictures:
        calibrated.rig = calibrate(plain, throws, dice)
        spent["blobs"] += cpu_s(blob_recipe, frame, detector)
        spent["plain"] += cpu_s(plain.read, frame, dice)
        spent["calibrated"] += cpu_s(calibrated.read, frame, dice)
        count += 1
    ratios = (f"{who} {spent[who] / spent['blobs']:.2f}x" for who in ("plain", "calibrated"))
    print(
        f"CPU on {count} {name}: blobs {spent['blobs'] / count * 1000:.1f} ms,", ", ".join(ratios)
    )


def cpu_s(work, *arguments):
    work(*arguments)  # a table's camera keeps one picture size, so set-up for it is not timed
    started = time.process_time()
    work(*arguments)
    return time.process_time() - started


def photographs(labels):
    """Each is calibrated on itself, as few share a fixed camera. That serves only for timing."""
    with labels.open(newline="") as file:
        for row in csv.DictReader(file):
            frame = cv2.imread(str(labels.parent / row["file"]))
            yield frame, int(row["dice"]), [frame] * MIN_THROWS


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rests", type=int, default=10_000)
    parser.add_argument("--photographs", type=Path, help="a CSV with columns file and dice")
    options = parser.parse_args(arguments)
    cv2.setNumThreads(1)
    for kind in "at rest", "cocked", "stacked", "moving", "hand", "one die":
        spoilt = min(SPOILT_THROWS, options.rests), 2 * FIRST_SEED
        for who, tally in score(kind, *([options.rests] if kind == "at rest" else spoilt)).items():
            print(f"{tally.total():,} {kind}, {who}:", dict(tally))
    drawn = rests(min(TIMED_PICTURES, options.rests))
    compare_cpu("rendered rests", ((it.draw(poses), 2, practice(it)) for it, poses, _ in drawn))
    if options.photographs:
        compare_cpu("photographs", photographs(options.photographs))


if __name__ == "__main__":
    main()
