"""`python -m tools.training.dice`: renders the examples, trains, and writes the weights."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import click
import numpy as np
import torch
from torch import nn

from tools.training.dice import networks, weights
from tools.training.dice.boards import board_scenes
from tools.training.dice.examples import load_shards, render_shard
from tools.training.dice.face_losses import FaceLoss, MinedFaceLoss
from tools.training.dice.finder_losses import FinderLoss
from tools.training.dice.level_losses import LevelLoss
from tools.training.dice.losses import Loss
from tools.training.dice.mining import mined_scenes
from tools.training.dice.real_tables import real_scenes
from tools.training.dice.scenes import scene
from tools.training.dice.tilts import tilted_scenes
from vision.dice.crops import CROP_PX
from vision.dice.faces import TABLE_FACES, FaceReader
from vision.dice.finder import Finder
from vision.network import WEIGHTS

SEED = 1
PLAIN_SHARDS, HARD_SHARDS, MINED_SHARDS = range(64), range(64, 88), range(88, 136)
REAL_SHARDS, BOARD_SHARDS = range(136, 153), range(153, 156)
MORE_BOARD_SHARDS, TILTED_SHARDS = range(156, 160), range(160, 230)
_LAST_SHARDS = [*MORE_BOARD_SHARDS, *MORE_BOARD_SHARDS, *TILTED_SHARDS]
_LATE_SHARDS = [*REAL_SHARDS, *BOARD_SHARDS, *BOARD_SHARDS]
_MIXED_SHARDS = [*PLAIN_SHARDS, *HARD_SHARDS, *HARD_SHARDS, *HARD_SHARDS]


class Trainee(NamedTuple):
    name: str
    network: Callable[[], nn.Module]
    examples: str
    input_px: int | None
    outputs: list[str]


class DiceCurriculum(NamedTuple):
    pupil: Trainee
    objective: type[Loss]
    shards: Sequence[int]
    steps: int
    peak_rate: float
    follows: str | None = None
    rough: bool = False  # in bfloat16, which takes a third less time on a CPU that has it
    saved_as: str | None = None  # beside the pupil's own weights, which stay as they were
    kept: float = 0  # the share of the earlier weights that is blended back in
    halved: bool = False  # stored as float16, after which no course can follow it


FINDER = Trainee("finder", networks.FinderNetwork, "pictures", None, ["maps"])
FACES = Trainee("faces", networks.FaceNetwork, "crops", CROP_PX, ["answers", "pips", "features"])
TABLE = Trainee(TABLE_FACES, networks.TableNetwork, "crops", CROP_PX, [*FACES.outputs, "levels"])
EXPORTED = "exported"  # a course that follows this needs only the ONNX file, and no checkpoint

# In this order, these make the weights that are shipped.
COURSES = {
    "finder": DiceCurriculum(FINDER, FinderLoss, PLAIN_SHARDS, 13_000, 4e-3),
    "faces": DiceCurriculum(FACES, FaceLoss, PLAIN_SHARDS, 13_000, 4e-3),
    "hard-faces": DiceCurriculum(FACES, FaceLoss, _MIXED_SHARDS, 5_000, 1.5e-3, follows="faces"),
    "hard-finder": DiceCurriculum(FINDER, FinderLoss, _MIXED_SHARDS, 3_000, 1e-3, follows="finder"),
    "mined-faces": DiceCurriculum(
        FACES, MinedFaceLoss, MINED_SHARDS, 9_000, 1.2e-3, follows=EXPORTED
    ),
    "real-faces": DiceCurriculum(
        FACES, MinedFaceLoss, _LATE_SHARDS, 3_000, 6e-4, EXPORTED, rough=True, saved_as=TABLE_FACES
    ),
    "real-finder": DiceCurriculum(
        FINDER, FinderLoss, _LATE_SHARDS, 1_200, 6e-4, EXPORTED, rough=True, kept=0.5
    ),
    "levels": DiceCurriculum(TABLE, LevelLoss, _LAST_SHARDS, 20_000, 1.5e-3, EXPORTED, halved=True),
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
                _render(cache, shard, out)
        pupil = course.pupil
        exported = out / f"{pupil.name}.onnx"
        network = _train(course, cache, exported)
        torch.save(network.state_dict(), cache / f"{name}.pt")
        earlier = exported.read_bytes() if course.kept else b""
        saved = exported.with_stem(course.saved_as or pupil.name)
        weights.export(network, saved, pupil.input_px, pupil.outputs)
        if course.kept:
            weights.blend(saved, earlier, course.kept)
        if course.halved:
            weights.halve(saved)


def _render(cache: Path, shard: int, so_far: Path) -> None:
    """Later shards are made of what the networks trained so far get wrong."""
    if shard in PLAIN_SHARDS:
        render_shard(cache, shard, lambda seed: [scene(seed)], None)
    elif shard in HARD_SHARDS:
        render_shard(cache, shard, lambda seed: [scene(seed, hard=True)], Finder(so_far))
    elif shard in TILTED_SHARDS:
        render_shard(cache, shard, tilted_scenes, None if shard % 3 else Finder(so_far), askew=True)
    elif shard in BOARD_SHARDS or shard in MORE_BOARD_SHARDS:
        render_shard(cache, shard, board_scenes, Finder(so_far))
    else:
        finder = Finder(so_far) if shard % 2 else None
        scenes = mined_scenes if shard in MINED_SHARDS else real_scenes
        render_shard(cache, shard, partial(scenes, faces=FaceReader(so_far)), finder)


def _train(course: DiceCurriculum, cache: Path, exported: Path) -> nn.Module:
    torch.set_num_threads(1)  # so that the sums, and so the weights, come out the same each time
    torch.set_flush_denormal(True)
    torch.manual_seed(SEED)
    pupil, steps = course.pupil, course.steps
    shards = load_shards(cache, pupil.examples, course.shards)
    objective = course.objective(shards, np.random.default_rng(SEED))
    network = pupil.network().to(memory_format=torch.channels_last)
    if course.follows == EXPORTED:
        weights.reopen(network, exported, partial(objective.loss, network))
    elif course.follows:
        network.load_state_dict(torch.load(cache / f"{course.follows}.pt"))
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, course.peak_rate, total_steps=steps, pct_start=0.1, anneal_strategy="linear"
    )
    losses = []
    for step in range(1, steps + 1):
        loss = objective.loss(networks.Rough(network) if course.rough else network)
        optimiser.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(network.parameters(), 5)
        optimiser.step()
        schedule.step()
        losses.append(loss.item())
        if step % 250 == 0:
            click.echo(f"step {step:,} of {steps:,}: loss {np.mean(losses[-250:]):.3f}")
    return network.eval()


if __name__ == "__main__":
    main()
