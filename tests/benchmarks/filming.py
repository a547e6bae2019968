"""What refereeing costs at 1080p: `python -m tests.benchmarks.filming [TURNS] [SECONDS]`.

It films a rendered game as H.264 with B-frames, with sensor noise and moving hands, at the
simulated players' brisk pace. That is transcribed, and then played to a demo table in a process of
its own.
"""

import os
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from itertools import count
from pathlib import Path

import cv2
import numpy as np

from controller.games.backgammon.camera.recording import Recording, TurnLine
from hardware.board_camera.video import scenes_in
from simulators.board.games import SimulatedPlay, game
from simulators.board.lens import BoardLens
from simulators.board.players import Players
from simulators.render.board import BoardLook
from tests import installed, needs
from tests.controller.backgammon.camera.scenes import settle

SEED, SIZE, FPS = 3_000_001, (1920, 1080), 30
TURNS, LIVE_S = 40, 240
SWEEP = (0.08, 0.04, 0.0)  # how far a hand has yet to go, at each step of its way


def film(path, turns):
    """Gives how many turns are in it."""
    lens, played, rng = BoardLens(BoardLook.random(SEED), SIZE), 0, np.random.default_rng(0)
    grains, frames = [rng.integers(0, 5, (*SIZE[::-1], 3), np.uint8) for _ in range(5)], count()
    raw = f"-f rawvideo -pix_fmt bgr24 -s {SIZE[0]}x{SIZE[1]} -r {FPS} -i -"
    coded = "-c:v libx264 -preset superfast -bf 3 -b:v 12M -pix_fmt yuv420p -threads 1"
    ffmpeg = [needs.program("ffmpeg"), "-v", "error", *raw.split(), *coded.split(), path]
    with subprocess.Popen(ffmpeg, stdin=subprocess.PIPE) as coder:
        for item in game(Players(SEED)):
            if isinstance(item, SimulatedPlay):
                played += 1
                continue
            steps = SWEEP if item.hands else SWEEP[-1:]
            for left in steps:
                hands = tuple(replace(hand, x=hand.x + left) for hand in item.hands)
                frame = lens.draw(replace(item, hands=hands))
                for _ in range(round(item.held_s * FPS / len(steps))):
                    coder.stdin.write(cv2.add(frame, grains[next(frames) % len(grains)]).data)
            if played >= turns and not item.dice:
                break
    return played


def decode(path):
    subprocess.run(
        [needs.program("ffmpeg"), "-v", "error", "-i", path, "-f", "null", "-"], check=True
    )


def watch(path):
    return list(scenes_in([path], None, lambda *_: None))


def search(scenes):
    lines = Recording(("White", "Black")).take(settle(scenes))
    return sum(isinstance(line, TurnLine) for line in lines)


def cpu_s(action, given):
    """This process's, and its children's."""
    start_s = sum(os.times()[:4])
    result = action(given)
    return sum(os.times()[:4]) - start_s, result


def resident_mb(process, key):
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(status.split(f"{key}:")[1].split()[0]) / 1024


def live(path, seconds):
    with installed.started("demo", "--port", 0, "--referee", "--camera", path) as process:
        process.stdout.readline()  # names the video
        client, samples = installed.Client(process), []
        for _ in range(6):
            time.sleep(seconds / 6)
            samples.append(f"{resident_mb(process, 'VmRSS'):.0f}")
        entries = client.json("/api/v1/state")["version"]
        print(f"A live table for {seconds} s, to {entries} journal rows: {', '.join(samples)} MB")
        print(f"  at most {resident_mb(process, 'VmHWM'):.0f} MB, the video's decoder included")


def main(turns=TURNS, live_s=LIVE_S):
    cv2.setNumThreads(1)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "game.mp4"
        played = film(path, turns)
        (decoding_s, _), (watching_s, scenes) = cpu_s(decode, path), cpu_s(watch, path)
        searching_s, followed = cpu_s(search, scenes)
        reading_s = watching_s + searching_s
        print(f"{followed} of {played} turns followed, in {reading_s:.1f} s of CPU")
        print(f"  {reading_s / decoding_s:.2f} times `ffmpeg -f null`")
        print(f"  the search alone, {searching_s / decoding_s:.3f} times", flush=True)
        live(path, live_s)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
