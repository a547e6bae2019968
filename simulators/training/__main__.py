"""`python -m simulators.training`: renders the examples, trains, and writes the weights."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import click
import numpy as np
import torch
from torch import nn

from simulators.render.paint import Array
from simulators.training import lessons, networks
from simulators.training.examples import load_shards, render_shard
from vision.crops import CROP_PX
from vision.network import WEIGHTS

SEED = 1
SHARDS = 64
PEAK_RATE = 4e-3


class Course(NamedTuple):
    network: Callable[[], nn.Module]
    examples: str
    lesson: type[lessons.Lesson]
    steps: int
    input_px: int
    outputs: list[str]


COURSES = {
    "finder": Course(networks.finder, "pictures", lessons.FinderLesson, 13_000, 128, ["maps"]),
    "faces": Course(
        networks.face_reader, "crops", lessons.FaceLesson, 13_000, CROP_PX, ["answers", "pips"]
    ),
}


@click.command()
@click.argument("cache", type=click.Path(file_okay=False, path_type=Path))
@click.option("--only", type=click.Choice([*COURSES]), help="Train one of the two networks.")
@click.option("--shards", default=SHARDS, show_default=True, help="Of 500 scenes each.")
@click.option("--steps", type=int, help="Fewer than the recipe's, for a trial.")
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), default=WEIGHTS)
def main(cache: Path, only: str | None, shards: int, steps: int | None, out: Path) -> None:
    """Train the dice reader. Rendered examples are kept in CACHE, and used again if present."""
    cache.mkdir(parents=True, exist_ok=True)
    out.mkdir(parents=True, exist_ok=True)
    with click.progressbar(range(shards), label="Rendering") as bar:
        for shard in bar:
            render_shard(cache, shard)
    for name in [only] if only else COURSES:
        course = COURSES[name]
        network = _train(course, load_shards(cache, course.examples, shards), steps or course.steps)
        torch.save(network.state_dict(), cache / f"{name}.pt")
        _export(network, course, out / f"{name}.onnx")


def _train(course: Course, shards: list[Array], steps: int) -> nn.Module:
    torch.set_num_threads(1)  # so that the sums, and so the weights, come out the same each time
    torch.set_flush_denormal(True)
    torch.manual_seed(SEED)
    lesson = course.lesson(shards, np.random.default_rng(SEED))
    network = course.network().to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, PEAK_RATE, total_steps=steps, pct_start=0.1, anneal_strategy="linear"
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


def _export(network: nn.Module, course: Course, path: Path) -> None:
    torch.onnx.export(
        network,
        (torch.zeros(1, 3, course.input_px, course.input_px),),
        path,
        input_names=["pixels"],
        output_names=course.outputs,
        dynamic_axes={"pixels": {0: "count", 2: "rows", 3: "columns"}},
        opset_version=13,
        dynamo=False,
    )


if __name__ == "__main__":
    main()
