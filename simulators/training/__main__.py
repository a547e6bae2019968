"""`python -m simulators.training`: renders the examples, trains, and writes the weights."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import click
import numpy as np
import torch
from torch import nn

from simulators.training import lessons, networks
from simulators.training.examples import load_shards, render_shard
from vision.crops import CROP_PX
from vision.finder import Finder
from vision.network import WEIGHTS

SEED = 1
PLAIN_SHARDS, HARD_SHARDS = range(64), range(64, 88)
_MIXED_SHARDS = [*PLAIN_SHARDS, *HARD_SHARDS, *HARD_SHARDS, *HARD_SHARDS]


class Course(NamedTuple):
    trains: str
    shards: Sequence[int]
    steps: int
    peak_rate: float
    follows: str | None = None


class Pupil(NamedTuple):
    network: Callable[[], nn.Module]
    examples: str
    lesson: type[lessons.Lesson]
    input_px: int
    outputs: list[str]


PUPILS = {
    "finder": Pupil(networks.finder, "pictures", lessons.FinderLesson, 128, ["maps"]),
    "faces": Pupil(networks.face_reader, "crops", lessons.FaceLesson, CROP_PX, ["answers", "pips"]),
}

# In this order, these make the weights that are shipped.
COURSES = {
    "finder": Course("finder", PLAIN_SHARDS, 13_000, 4e-3),
    "faces": Course("faces", PLAIN_SHARDS, 13_000, 4e-3),
    "hard-faces": Course("faces", _MIXED_SHARDS, 5_000, 1.5e-3, follows="faces"),
    "hard-finder": Course("finder", _MIXED_SHARDS, 3_000, 1e-3, follows="finder"),
}


@click.command()
@click.argument("cache", type=click.Path(file_okay=False, path_type=Path))
@click.option("--only", type=click.Choice([*COURSES]), help="Take just one course.")
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), default=WEIGHTS)
def main(cache: Path, only: str | None, out: Path) -> None:
    """Train the dice reader. Rendered examples are kept in CACHE, and used again if present."""
    cache.mkdir(parents=True, exist_ok=True)
    out.mkdir(parents=True, exist_ok=True)
    for name in [only] if only else COURSES:
        course = COURSES[name]
        with click.progressbar(course.shards, label="Rendering") as bar:
            for shard in bar:
                render_shard(cache, shard, Finder(out) if shard in HARD_SHARDS else None)
        network = _train(course, cache)
        torch.save(network.state_dict(), cache / f"{name}.pt")
        _export(network, PUPILS[course.trains], out / f"{course.trains}.onnx")


def _train(course: Course, cache: Path) -> nn.Module:
    torch.set_num_threads(1)  # so that the sums, and so the weights, come out the same each time
    torch.set_flush_denormal(True)
    torch.manual_seed(SEED)
    pupil, steps = PUPILS[course.trains], course.steps
    shards = load_shards(cache, pupil.examples, course.shards)
    lesson = pupil.lesson(shards, np.random.default_rng(SEED))
    network = pupil.network().to(memory_format=torch.channels_last)
    if course.follows:
        network.load_state_dict(torch.load(cache / f"{course.follows}.pt"))
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, course.peak_rate, total_steps=steps, pct_start=0.1, anneal_strategy="linear"
    )
    losses = []
    for step in range(1, steps + 1):
        loss = lesson.loss(network)
        optimiser.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(network.parameters(), 5)
        optimiser.step()
        schedule.step()
        losses.append(loss.item())
        if step % 250 == 0:
            click.echo(f"step {step:,} of {steps:,}: loss {np.mean(losses[-250:]):.3f}")
    return network.eval()


def _export(network: nn.Module, pupil: Pupil, path: Path) -> None:
    torch.onnx.export(
        network,
        (torch.zeros(1, 3, pupil.input_px, pupil.input_px),),
        path,
        input_names=["pixels"],
        output_names=pupil.outputs,
        # OpenCV 4 cannot load a fully connected layer behind an input of unknown size.
        dynamic_axes={"pixels": {2: "rows", 3: "columns"}} if pupil is PUPILS["finder"] else None,
        opset_version=13,
        dynamo=False,
    )


if __name__ == "__main__":
    main()
