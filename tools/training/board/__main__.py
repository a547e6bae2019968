"""Makes vision/weights/checkers.onnx from rendered boards.

python -m tools.training.board CACHE [--out FILE.onnx]

Scenes and checkpoints are kept in CACHE, so a run that is stopped carries on where it was.
"""

import argparse
import math
import pickle
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import torch

from tools.training.board.examples import example
from tools.training.board.looks import Sort
from tools.training.board.losses import losses
from tools.training.board.network import CheckerNetwork, export
from tools.training.board.scenes import LabelledBoard, scenes
from tools.training.trainer import Trainer
from vision.network import WEIGHTS

BOARDS_A_SHARD = 250
POSITIONS_A_BOARD = 2


@dataclass(frozen=True)
class TrainingStage:
    shards: range  # a board's seed is its place in the shards
    steps: int
    rates: tuple[float, float]  # at the start and at the end
    crop: tuple[int, int]
    batch: int
    tint_weight: float = 1


SHARDS: list[Sort] = ["usual"] * 12
SHARDS += ["misframed"]
SHARDS += ["awkward"] * 7
SHARDS += ["boardless"]
SHARDS += ["alike"] * 7
SHARDS += ["deceptive"] * 5
RECIPE = (
    TrainingStage(range(12), 1500, (5e-3, 5e-3), (144, 128), 8),
    TrainingStage(range(20), 10000, (5e-3, 4e-3), (208, 128), 7),
    TrainingStage(range(28), 11000, (3.5e-3, 1.5e-3), (208, 160), 6, 2.5),
    TrainingStage(range(6, 33), 8500, (1.5e-3, 2e-5), (256, 224), 4, 2.5),
)


def shard(cache: Path, number: int) -> list[LabelledBoard]:
    path = cache / f"scenes-{number}.pickle"
    if not path.exists():
        seeds = range(number * BOARDS_A_SHARD, (number + 1) * BOARDS_A_SHARD)
        made = [
            scene for seed in seeds for scene in scenes(seed, POSITIONS_A_BOARD, SHARDS[number])
        ]
        path.with_suffix(".part").write_bytes(pickle.dumps(made))
        path.with_suffix(".part").rename(path)
    loaded: list[LabelledBoard] = pickle.loads(path.read_bytes())
    return loaded


def train(cache: Path, out: Path) -> None:
    trainer = Trainer(CheckerNetwork, cache / "checkpoint.pt", partial(export, path=out), 0.04)
    first = 0
    for number, phase in enumerate(RECIPE):
        steps, first = range(trainer.done - first, phase.steps), first + phase.steps
        pool = [scene for each in phase.shards for scene in shard(cache, each)] if steps else []
        for step in steps:
            rng = np.random.default_rng([number, step])
            batch = [
                example(pool[n], rng, phase.crop) for n in rng.integers(len(pool), size=phase.batch)
            ]
            output = trainer.output(torch.from_numpy(np.stack([each.pixels for each in batch])))
            trainer.step(losses(output, batch, phase.tint_weight), _rate(phase, step))


def _rate(phase: TrainingStage, step: int) -> float:
    start, end = phase.rates
    falling = end + (start - end) * (1 + math.cos(math.pi * step / phase.steps)) / 2
    return falling * min(1, (step + 1) / 50)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cache", type=Path)
    parser.add_argument("--out", type=Path, default=WEIGHTS / "checkers.onnx")
    arguments = parser.parse_args()
    train(arguments.cache, arguments.out)
