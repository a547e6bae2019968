"""Makes vision/weights/chips.onnx and chip-finder.onnx from rendered stacks.

python -m tools.training.chips CACHE [--out FOLDER] [--only NAME]

Checkpoints are kept in CACHE, so a run that is stopped carries on where it was.
"""

import argparse
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from simulators.render.paint import Random
from tools.training.chips.examples import ChipExample, photograph, rows_needed, strip
from tools.training.chips.networks import StackFinder, StripNetwork, finder_losses, strip_losses
from tools.training.chips.scenes import StackScene, scene
from tools.training.dice.weights import export, halve
from tools.training.trainer import Trainer
from vision.chips.planes import FINDER_PX, STRIP_COLUMNS, planes_of
from vision.network import WEIGHTS

SCENES_A_STEP = 4  # new ones, which push the oldest out of the pool
POOL = 4500
RATE = 3e-3
_HEIGHTS = 64, 80, 112, 160, 208  # a batch's strips share the least of these that holds them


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
    while len(batch) * rows < 4400:
        each = pool[rng.integers(len(pool))]
        if height(each) == rows or rng.random() < (0.08 if height(each) < rows else 0.04):
            batch.append(strip(each, rng, rows))
    return batch


def _photographs(pool: deque[StackScene], rng: Random) -> list[ChipExample]:
    return [photograph(pool[index], rng) for index in rng.integers(len(pool), size=40)]


COURSES = {
    "chips": ChipCurriculum(StripNetwork, _strips, strip_losses, False, {8000: 1, 46000: 0}),
    "chip-finder": ChipCurriculum(
        StackFinder, _photographs, finder_losses, True, {1500: 1, 5000: 0}
    ),
}


def train(course: ChipCurriculum, checkpoint: Path, out: Path) -> None:
    def save(network: nn.Module) -> None:
        export(network, out, FINDER_PX if course.whole else None, ["planes"], STRIP_COLUMNS)
        halve(out)

    trainer = Trainer(course.network, checkpoint, save, 0.03)
    pool: deque[StackScene] = deque(maxlen=POOL)
    seed = max(trainer.done * SCENES_A_STEP - POOL, 0)
    for step in range(trainer.done, max(course.rates)):
        while seed < max((step + 1) * SCENES_A_STEP, 300):
            pool.append(scene(seed, course.whole))
            seed += 1
        left = float(np.interp(step, [*course.rates], [*course.rates.values()]))
        # A batch's statistics hint at its stacks' height, so the last steps do without them.
        trainer.network.train(left > 0.15)
        batch = course.batch(pool, np.random.default_rng(step))
        pixels = torch.from_numpy(planes_of(np.stack([each.pixels for each in batch])))
        answers = torch.from_numpy(np.stack([each.answers for each in batch]))
        rate = RATE * min(left, (step + 1) / 50)
        trainer.step(course.losses(trainer.output(pixels), answers), rate)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cache", type=Path)
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    parser.add_argument("--only", choices=COURSES)
    arguments = parser.parse_args()
    for name in [arguments.only] if arguments.only else COURSES:
        train(COURSES[name], arguments.cache / f"{name}.pt", arguments.out / f"{name}.onnx")
