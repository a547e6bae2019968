"""The still reader on rendered dice: how often it is right, and its CPU against the blob recipe.

python -m tests.benchmarks.reading [--rests N] [--photographs LABELS.csv]
"""

import argparse
import contextlib
import copy
import csv
import itertools
import math
import time
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from simulators.render import Hand, Look, Stage, cocked, flat
from simulators.render.paint import any_colour
from simulators.render.stage import HAND
from simulators.render.style import Style
from tools.training.dice.scenes import overlaps
from vision.dice.learning import MIN_THROWS, Experience
from vision.dice.reader import DiceReader
from vision.dice.rig import Tray
from vision.dice.tray import TrayReader

# Training counts its seeds up from 0. Seeds whose failures have guided a change are spent: move on.
FIRST_SEED = 10**11
LEARNT_THROWS = 50
RESTS_A_RIG, SPOILT_A_RIG, TIMED_A_RIG = 100, 5, 3
MORE_COCKED_A_RIG = 25  # of all spoilt throws, these pass most easily
PLAIN_EVERY = 5  # rigs; reading with no rig is slow
KINDS = "at rest", "hand", "cocked", "stacked", "foreign object", "moving", "one die", "more cocked"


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


def learn(reader, throws):
    """The rig that a table has after these throws, each a frame and the faces given for it."""
    experience = Experience()
    for number, (frame, faces) in enumerate(throws):
        experience.learn(number, reader, frame, faces)
    return experience.rig(Tray())


def play(stage, count=LEARNT_THROWS):
    """Throws as a dealer gives them: one in twenty has a wrong face."""
    rng = np.random.default_rng([stage.look.seed, 1])
    for throw in range(count):
        poses = rest(stage, rng)
        faces = [pose.face for pose in poses]
        if throw % 20 == 10:
            faces[0] = (faces[0] + int(rng.integers(5))) % 6 + 1
        yield stage.draw(poses, seed=throw), faces


def score(stage, readers, kind, count):
    """What each reader makes of so many throws of this kind."""
    tallies = {who: Counter() for who in readers}
    for throw in range(count):
        rng = np.random.default_rng([stage.look.seed, 2, KINDS.index(kind), throw])
        poses = rest(stage, rng)
        frame = picture(kind, stage, poses, rng)
        for who, reader in readers.items():
            reading = reader.read(frame, 2)
            if reading.refusal:
                tallies[who][f"refused ({reading.refusal.cause})"] += 1
            else:
                right = sorted(reading.faces) == sorted(pose.face for pose in poses)
                tallies[who]["right" if right else "WRONG"] += 1
    return tallies


def picture(kind, stage, poses, rng):
    if kind == "at rest":
        return stage.draw(poses, seed=int(rng.integers(2**31)))
    first, second = poses
    turn = rng.uniform(0, math.tau)
    match kind:
        case "cocked" | "more cocked":
            tilt = math.radians(rng.uniform(30, 45))
            return stage.draw([first, cocked(second.face, second.x, second.y, turn, tilt)])
        case "stacked":
            x, y = first.centre[:2] + rng.uniform(-0.3, 0.3, 2)
            return stage.draw([first, replace(second, x=x, y=y, height=1.5)])
        case "moving":
            x, y = second.x + 0.5 * math.cos(turn), second.y + 0.5 * math.sin(turn)
            return stage.draw(poses, before=[first, replace(second, x=x, y=y)])
        case "hand":
            return with_a_hand(stage, poses, rng)
        case "foreign object":
            return with_an_object(stage, poses, rng)
    return stage.draw([first])


def with_a_hand(stage, poses, rng):
    """Beside or over a die, with at least a fingertip in view."""
    while True:
        turn = rng.uniform(0, math.tau)
        x, y = poses[1].x - 5 * math.cos(turn), poses[1].y - 5 * math.sin(turn)
        frame, shows = stage.draw_mapped(poses, Hand(x, y, turn, int(rng.integers(2**31))), None, 0)
        if (shows == HAND).sum() > stage.die_px**2:
            return frame


def with_an_object(stage, poses, rng):
    """Something of any colour and about a die's size, in view and clear of the dice."""
    while True:
        x, y = rng.uniform(-1, 1, 2) * stage.reach
        if all(math.dist((x, y), (pose.x, pose.y)) > 1.8 for pose in poses):
            break
    colour = any_colour(rng)
    blank = Style(colour, colour, colour, colour, corner_reach=rng.uniform(0.5, 0.87), clarity=0)
    styles = stage.style(0), stage.style(1), blank
    crowded = copy.copy(stage)
    crowded.look = replace(stage.look, styles=styles)
    return crowded.draw([*poses, flat(1, x, y, rng.uniform(0, math.tau))])


def blob_recipe(frame, detector):
    scale = 640 / max(frame.shape[:2])
    small = cv2.resize(frame, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    return detector.detect(cv2.medianBlur(cv2.cvtColor(small, cv2.COLOR_BGR2GRAY), 7))


def cpu_s(work, *arguments):
    work(*arguments)  # a table's camera keeps one picture size, so set-up for it is not timed
    started = time.process_time()
    work(*arguments)
    return time.process_time() - started


def cpu_of(readers, frame, dice):
    spent = Counter({who: cpu_s(reader.read, frame, dice) for who, reader in readers.items()})
    return spent + Counter(blobs=cpu_s(blob_recipe, frame, cv2.SimpleBlobDetector.create()))


def print_cpu(name, count, spent):
    blobs = spent.pop("blobs")
    ratios = ", ".join(f"{who} {seconds / blobs:.2f}x" for who, seconds in spent.items())
    print(f"CPU on {count} {name}: blobs {blobs / count * 1000:.1f} ms, {ratios}")


def time_photographs(labels, readers):
    """Each is learnt from itself, as few share a fixed camera. That serves only for timing."""
    with labels.open(newline="") as file:
        rows = list(csv.DictReader(file))
    spent = Counter()
    for row in rows:
        frame, dice = cv2.imread(str(labels.parent / row["file"])), int(row["dice"])
        faces = readers["plain"].read(frame, dice).faces
        throws = [(frame, faces)] * MIN_THROWS if faces else []
        readers["learnt"].rig = learn(readers["plain"], throws)
        spent += cpu_of(readers, frame, dice)
    print_cpu("photographs", len(rows), spent)


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rests", type=int, default=10_000)
    parser.add_argument("--photographs", type=Path, help="a CSV with columns file and dice")
    options = parser.parse_args(arguments)
    cv2.setNumThreads(1)
    readers = {"plain": DiceReader(), "learnt": TrayReader()}
    totals, spent = defaultdict(Counter), Counter()
    rigs = 0
    with contextlib.suppress(KeyboardInterrupt):  # Ctrl-C reports on the rigs that are done
        while rigs * RESTS_A_RIG < options.rests:
            stage = Stage(Look.random(FIRST_SEED + rigs))
            readers["learnt"].rig = learn(readers["plain"], play(stage))
            counts = dict.fromkeys(KINDS, SPOILT_A_RIG)
            counts |= {"at rest": RESTS_A_RIG, "more cocked": MORE_COCKED_A_RIG}
            asked = {"learnt": readers["learnt"]} if rigs % PLAIN_EVERY else readers
            scores = {it: score(stage, asked, it, min(counts[it], options.rests)) for it in KINDS}
            timed = itertools.islice(play(stage), TIMED_A_RIG)
            spent += sum((cpu_of(readers, frame, 2) for frame, _ in timed), Counter())
            for kind, who in itertools.product(KINDS, asked):
                totals[kind, who] += scores[kind][who]
            if (rests := scores["at rest"]["learnt"]).total() > rests["right"]:
                print(f"  rig {stage.look.seed}: {dict(rests)}", flush=True)
            rigs += 1
    for (kind, who), tally in totals.items():
        print(f"{tally.total():,} {kind}, {who}:", dict(tally))
    print_cpu("rendered rests", rigs * TIMED_A_RIG, spent)
    if options.photographs:
        time_photographs(options.photographs, readers)


if __name__ == "__main__":
    main()
