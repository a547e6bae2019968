"""Frames from rest to reading, and what the camera costs: `python -m tests.benchmarks.throws`."""

import time
from collections import Counter
from statistics import median

import cv2
import numpy as np

from simulators.render import Look, Stage
from simulators.tumble import poses
from simulators.world import Toss
from tests.hardware.camera_stand import CameraStand
from vision.dice.reader import DiceReader
from vision.dice.throws import ThrowWatcher

FPS = 30
THROWS = 100
ROLLS = 300
FIRST_SEED = 7_000_000_000
WATCHED_REST_FRAMES = 30


def frames_to_reading(seed, reader):
    """Counts the first frame of rest as 1. None if the throw is not read within a second."""
    stage, rng = Stage(Look.random(seed)), np.random.default_rng(seed)
    last, throw = (Toss(n, tuple(rng.integers(1, 7, 2).tolist()), seed + n) for n in (0, 1))
    watcher = ThrowWatcher(reader.read, dice=2)
    watcher.arm()
    for frame in range(-FPS - 6, WATCHED_REST_FRAMES):
        progress = min(1, 1 + frame / FPS)
        dice = poses(last, 1, stage.reach) if progress < 0 else poses(throw, progress, stage.reach)
        if seen := watcher.see(stage.draw(dice, seed=frame + 99), frame / FPS):
            if seen.reading.refusal:
                return None
            return frame + 1 if sorted(seen.reading.faces) == sorted(throw.faces) else "wrong"
    return None


def cpu_ms(action):
    start = time.process_time()
    result = action()
    return (time.process_time() - start) * 1000, result


def main():
    cv2.setNumThreads(1)
    reader = DiceReader()
    outcomes = Counter(frames_to_reading(FIRST_SEED + 2 * n, reader) for n in range(THROWS))
    wrong, unread = outcomes.pop("wrong", 0), outcomes.pop(None, 0)
    print(
        f"{THROWS} rendered throws at {FPS} fps, each on a new rig: {wrong} wrong, {unread} unread"
    )
    print(
        f"Frames from rest to reading: median {median(outcomes.elements()):g}, most {max(outcomes)}"
    )
    print(f"  throws by frames: {dict(sorted(outcomes.items()))}")

    camera = CameraStand()
    camera.roll()
    frame = camera.driver.frame()
    read_ms = min(cpu_ms(lambda: reader.read(frame, 2))[0] for _ in range(20))

    def is_read():
        return getattr(camera.roll(), "faces", None) == camera.world.faces

    rolls_ms, right = cpu_ms(lambda: sum(is_read() for _ in range(ROLLS)))
    idle_ms, _ = cpu_ms(lambda: camera.wait(60))
    print(f"One still reading: {read_ms:.1f} ms of CPU")
    print(f"{ROLLS} simulated rolls through the driver, drawing included: {right} read")
    print(f"  {rolls_ms / ROLLS:.0f} ms each, or {rolls_ms / ROLLS / read_ms:.1f} still readings")
    print(
        f"A second between rolls: {idle_ms / 60:.1f} ms, or {idle_ms / 60 / read_ms:.2f} readings"
    )


if __name__ == "__main__":
    main()
