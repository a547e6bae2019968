"""Makes vision/weights/checkers.onnx from rendered boards.

python -m tools.training.board CACHE [--out FILE.onnx]

Scenes and checkpoints are kept in CACHE, so a run that is stopped carries on where it was.
"""

import argparse
import copy
import math
import pickle
import time
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
import torch

from tools.training.board.examples import example
from tools.training.board.looks import Sort
from tools.training.board.losses import losses
from tools.training.board.network import CheckerNetwork, export
from tools.training.board.scenes import LabelledBoard, scenes
from tools.training.optimiser import Optimiser, blend_into
from vision.network import WEIGHTS

BOARDS_A_SHARD = 250
POSITIONS_A_BOARD = 2
STEPS_A_CHECKPOINT = 250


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
    torch.manual_seed(0)
    network = CheckerNetwork().to(memory_format=torch.channels_last)
    optimiser = Optimiser(network)
    averaged = copy.deepcopy(network).eval()  # over recent steps, which is steadier
    checkpoint, done = cache / "checkpoint.pt", (0, 0)
    if checkpoint.exists():
        done, weights, averages, moments = torch.load(checkpoint)
        network.load_state_dict(weights)
        averaged.load_state_dict(averages)
        optimiser.load_state_dict(moments)
    for number, phase in enumerate(RECIPE):
        steps = [step for step in range(phase.steps) if (number, step) >= done]
        pool = [scene for each in phase.shards for scene in shard(cache, each)] if steps else []
        recent = []
        for step in steps:
            rng = np.random.default_rng([number, step])
            batch = [
                example(pool[n], rng, phase.crop) for n in rng.integers(len(pool), size=phase.batch)
            ]
            pixels = torch.from_numpy(np.stack([each.pixels for each in batch]))
            with torch.autocast("cpu", torch.bfloat16):
                output = network(pixels.contiguous(memory_format=torch.channels_last))
            parts = losses(output.float(), batch, phase.tint_weight)
            network.zero_grad()
            parts.sum().backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 2)
            optimiser.step(_rate(phase, step))
            if step % 5 == 0:
                blend_into(averaged, network, 0.04)
            recent.append(parts.detach().numpy())
            if (step + 1) % STEPS_A_CHECKPOINT == 0:
                states = (each.state_dict() for each in (network, averaged, optimiser))
                torch.save(((number, step + 1), *states), checkpoint)
                export(averaged, out)
                means = np.mean(recent[-STEPS_A_CHECKPOINT:], 0).round(3)
                print(
                    f"phase {number} step {step + 1} {time.process_time():.0f} s {means}",
                    flush=True,
                )


def _rate(phase: TrainingStage, step: int) -> float:
    start, end = phase.rates
    falling = end + (start - end) * (1 + math.cos(math.pi * step / phase.steps)) / 2
    return falling * min(1, (step + 1) / 50)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cache", type=Path)
    parser.add_argument("--out", type=Path, default=WEIGHTS / "checkers.onnx")
    arguments = parser.parse_args()
    arguments.cache.mkdir(parents=True, exist_ok=True)
    # One thread gives the same sums on every run.
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    train(arguments.cache, arguments.out)
