"""Makes vision/weights/chips.onnx and chip-finder.onnx from rendered stacks.

python -m tools.training.chips CACHE [--out FOLDER] [--only NAME]

Checkpoints are kept in CACHE, so a run that is stopped carries on where it was.
"""

import argparse
import copy
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn

from simulators.render.paint import Random
from tools.training.chips.examples import ChipExample, photograph, rows_needed, strip
from tools.training.chips.networks import StackFinder, StripNetwork, finder_losses, strip_losses
from tools.training.chips.scenes import StackScene, scene
from tools.training.dice.weights import export, halve
from tools.training.optimiser import Optimiser, blend_into
from vision.chips.planes import FINDER_PX, STRIP_COLUMNS, planes_of
from vision.network import WEIGHTS

SCENES_A_STEP = 3  # new ones, which push the oldest out of the pool
POOL = 4500
STEPS_A_CHECKPOINT = 250
RATE = 4e-3
_HEIGHTS = 80, 96, 128, 176  # a batch's strips share the least of these that holds them


@dataclass(frozen=True)
class ChipCurriculum:
    network: Callable[[], nn.Module]
    batch: Callable[[deque[StackScene], Random], list[ChipExample]]
    losses: Callable[[Tensor, Tensor], Tensor]
    whole: bool
    rates: dict[int, float]  # the share of RATE at these steps, and in line between them


def _strips(pool: deque[StackScene], rng: Random) -> list[ChipExample]:
    def height(each: StackScene) -> int:
        return next((rows for rows in _HEIGHTS if rows >= rows_needed(each)), _HEIGHTS[-1])

    rows = height(pool[rng.integers(len(pool))])
    batch: list[ChipExample] = []
    while len(batch) * rows < 2800:
        each = pool[rng.integers(len(pool))]
        if height(each) == rows or (height(each) < rows and rng.random() < 0.1):
            batch.append(strip(each, rng, rows))
    return batch


def _photographs(pool: deque[StackScene], rng: Random) -> list[ChipExample]:
    return [photograph(pool[index], rng) for index in rng.integers(len(pool), size=40)]


COURSES = {
    "chips": ChipCurriculum(
        StripNetwork, _strips, strip_losses, False, {9500: 1, 11000: 14 / 17, 15000: 0}
    ),
    "chip-finder": ChipCurriculum(
        StackFinder, _photographs, finder_losses, True, {1000: 1, 3500: 0}
    ),
}


def train(course: ChipCurriculum, checkpoint: Path, out: Path) -> None:
    torch.manual_seed(0)
    network = course.network().to(memory_format=torch.channels_last)
    optimiser = Optimiser(network)
    averaged = copy.deepcopy(network).eval()  # over recent steps, which is steadier
    parts, done = (network, averaged, optimiser), 0
    if checkpoint.exists():
        done, *states = torch.load(checkpoint)
        for part, state in zip(parts, states, strict=True):
            part.load_state_dict(state)
    pool: deque[StackScene] = deque(maxlen=POOL)
    seed, steps = max(done * SCENES_A_STEP - POOL, 0), max(course.rates)
    recent = []
    for step in range(done, steps):
        while seed < max((step + 1) * SCENES_A_STEP, 300):
            pool.append(scene(seed, course.whole))
            seed += 1
        left = float(np.interp(step, [*course.rates], [*course.rates.values()]))
        # A batch's statistics hint at its stacks' height, so the last steps do without them.
        network.train(left > 0.25)
        batch = course.batch(pool, np.random.default_rng(step))
        pixels = torch.from_numpy(planes_of(np.stack([each.pixels for each in batch])))
        with torch.autocast("cpu", torch.bfloat16):
            output = network(pixels)
        answers = torch.from_numpy(np.stack([each.answers for each in batch]))
        losses = course.losses(output.float(), answers)
        network.zero_grad()
        losses.sum().backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 2)
        optimiser.step(RATE * min(left, (step + 1) / 50))
        if step % 5 == 0:
            blend_into(averaged, network, 0.03)
        recent.append(losses.detach().numpy())
        if (step + 1) % STEPS_A_CHECKPOINT == 0:
            torch.save((step + 1, *(part.state_dict() for part in parts)), checkpoint)
            export(averaged, out, FINDER_PX if course.whole else None, ["planes"], STRIP_COLUMNS)
            halve(out)
            means = np.mean(recent[-STEPS_A_CHECKPOINT:], 0).round(3)
            print(f"{out.stem} step {step + 1} {time.process_time():.0f} s {means}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cache", type=Path)
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    parser.add_argument("--only", choices=COURSES)
    arguments = parser.parse_args()
    arguments.cache.mkdir(parents=True, exist_ok=True)
    # One thread gives the same sums on every run.
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    for name in [arguments.only] if arguments.only else COURSES:
        train(COURSES[name], arguments.cache / f"{name}.pt", arguments.out / f"{name}.onnx")
