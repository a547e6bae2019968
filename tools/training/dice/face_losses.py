"""Teaches the face reader what a crop shows, where its pips are, and how it leans."""

import math
from collections import deque
from itertools import compress
from typing import NamedTuple

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from simulators.render.paint import Array, Random
from tools.training.dice.examples import ASKEW, STORED_EDGES, STORED_PX, UNSCORED
from tools.training.dice.losses import Loss, heat_loss, recoloured
from tools.training.dice.mining import MASTERED, STEEPEST_LEAN
from tools.training.dice.networks import as_tensor
from vision.dice import faces
from vision.dice.crops import CROP_EDGES, CROP_PX, crop_blob
from vision.dice.faces import FaceSighting

CROPS_A_STEP = 64
DECOYS_A_STEP, DECOYS_AGAIN, DICE_AGAIN, REMEMBERED = 14, 5, 14, 4000
PIP_SPREAD_PX = 1.2
_AROUND = torch.cartesian_prod(torch.arange(-3, 4), torch.arange(-3, 4))


class Wanted(NamedTuple):
    sight: Tensor
    pips_px: Tensor
    lean: Tensor
    cocked: Tensor
    box: Tensor
    cube: Tensor
    normals: Tensor

    @property
    def shows_a_face(self) -> Tensor:
        return (self.sight >= FaceSighting.ONE) & (self.sight <= FaceSighting.SIX)


class FaceLoss(Loss):
    """Most decoys are easy, so fewer are drawn, and those that fooled the network come back."""

    def __init__(self, shards: list[Array], rng: Random) -> None:
        super().__init__(shards, rng)
        self._fooled_by: deque[Array] = deque(maxlen=REMEMBERED)

    def loss(self, network: nn.Module) -> Tensor:
        examples = self._examples()
        views = [_view(example, self._any_turn(example), self._rng) for example in examples]
        pixels, *rest = (np.stack(each) for each in zip(*views, strict=True))
        answers, pip_blocks, _, *levels = network(as_tensor(np.stack([*map(crop_blob, pixels)])))
        pip_map = functional.pixel_shuffle(pip_blocks, 2)[:, 0]
        wanted = Wanted(*map(torch.as_tensor, rest))
        return self._mark(examples, wanted, answers, pip_map) + self._mark_levels(
            examples, wanted, *levels
        )

    def _any_turn(self, example: Array) -> float:
        return self._rng.normal(0, 0.1)

    def _mark_levels(self, examples: list[Array], wanted: Wanted, *levels: Tensor) -> Tensor:
        return torch.zeros(())

    def _mark(
        self, examples: list[Array], wanted: Wanted, answers: Tensor, pip_map: Tensor
    ) -> Tensor:
        sight, pips_px, lean, cocked, box, cube, _ = wanted
        clear, a_die = wanted.shows_a_face.float(), (sight != FaceSighting.NOTHING).float()

        fooled = (answers[:, faces.SIGHTS].softmax(1)[:, FaceSighting.NOTHING] < 0.9) & (a_die == 0)
        self._fooled_by += compress(examples, fooled[:DECOYS_A_STEP].tolist())

        named = functional.cross_entropy(
            answers[:, faces.SIGHTS], sight.clamp(min=UNSCORED), ignore_index=UNSCORED
        )
        pips = heat_loss(pip_map, _pip_heat(pips_px), clear[:, None, None]) / CROPS_A_STEP / 30
        leaning = ((answers[:, faces.LEAN] - lean).abs().sum(1) * clear).mean()
        placed = (
            (answers[:, faces.BOX] - box).abs().sum(1) * (a_die + cube) * (sight != ASKEW)
        ).mean()
        tipped = functional.binary_cross_entropy_with_logits(
            answers[:, faces.COCKED], cocked, clear
        )
        cubes = functional.binary_cross_entropy_with_logits(answers[:, faces.CUBE], cube)
        return named + 4 * pips + 1.5 * leaning + 1.5 * placed + 0.5 * tipped + 0.5 * cubes

    def _examples(self) -> list[Array]:
        decoys: list[Array] = []
        dice: list[Array] = []
        if self._fooled_by:  # these take the places of some dice
            again = self._rng.integers(len(self._fooled_by), size=DECOYS_AGAIN)
            dice += [self._fooled_by[at] for at in again]
        while len(decoys) < DECOYS_A_STEP or len(dice) < CROPS_A_STEP - DECOYS_A_STEP:
            example = self._any_example()
            (decoys if example["sight"] == FaceSighting.NOTHING else dice).append(example)
        return decoys[:DECOYS_A_STEP] + dice[: CROPS_A_STEP - DECOYS_A_STEP]


class MinedFaceLoss(FaceLoss):
    """For a network that knows the easy dice: those that it missed come back too.

    One stray or missing pip refuses a throw, so the worst spot of each pip map is marked as well.
    """

    def __init__(self, shards: list[Array], rng: Random) -> None:
        super().__init__(shards, rng)
        self._missed: deque[Array] = deque(maxlen=REMEMBERED)

    def _examples(self) -> list[Array]:
        examples = super()._examples()
        if len(self._missed) > 10 * DICE_AGAIN:
            again = self._rng.integers(len(self._missed), size=DICE_AGAIN)
            examples[-DICE_AGAIN:] = [self._missed[at] for at in again]
        return examples

    def _mark(
        self, examples: list[Array], wanted: Wanted, answers: Tensor, pip_map: Tensor
    ) -> Tensor:
        stray, faintest = _worst_spots(pip_map, wanted.pips_px)
        chance = answers[:, faces.SIGHTS].softmax(1)[range(len(examples)), wanted.sight]
        fair = (
            wanted.shows_a_face & (wanted.cocked == 0) & (wanted.lean.norm(dim=1) < STEEPEST_LEAN)
        )
        missed = fair & ((chance < MASTERED) | (stray > -1.5) | (faintest < 0))
        # Only a first miss counts, or an unreadable die would come back for ever.
        self._missed += compress(examples, missed[:-DICE_AGAIN].tolist())
        spots = functional.softplus(stray + 1) + functional.softplus(-faintest)
        usual = super()._mark(examples, wanted, answers, pip_map)
        return usual + 0.4 * (spots * wanted.shows_a_face).mean()


def _worst_spots(pip_map: Tensor, pips_px: Tensor) -> tuple[Tensor, Tensor]:
    """For each map, its hottest logit away from every pip, and that of its coolest pip."""
    around = (pips_px.round()[:, :, None] + _AROUND).clamp(0, CROP_PX - 1)
    apart = (around - pips_px[:, :, None]).norm(dim=3)
    cells, logits = (
        (around[..., 1] * CROP_PX + around[..., 0]).long().flatten(1),
        pip_map.flatten(1),
    )
    taken = torch.zeros_like(logits).scatter_add_(1, cells, (apart < 3).flatten(1).float())
    near = apart < 1.5
    peaks = logits.gather(1, cells).view_as(near).masked_fill(~near, -20).amax(2)
    return (logits - 40 * taken).amax(1), peaks.masked_fill(~near.any(2), 20).amin(1)


def _pip_heat(pips_px: Tensor) -> Tensor:
    ramp = torch.arange(CROP_PX)
    across, down = (
        torch.exp(-((ramp - pips_px[..., axis, None]) ** 2).clamp(max=80) / (2 * PIP_SPREAD_PX**2))
        for axis in (0, 1)
    )
    return torch.einsum("npy,npx->nyx", down, across).clamp(max=1)


def _view(example: Array, turn: float, rng: Random) -> tuple[Array, ...]:
    """The stored crop as the finder might have cut it: a little off in place and size."""
    error = rng.choice([0.4, 1])
    shift, zoom = np.clip(rng.normal(0, 0.1, 2), -0.22, 0.22) * error, rng.normal(0, 0.13) * error
    axes = np.array([[math.cos(turn), -math.sin(turn)], [math.sin(turn), math.cos(turn)]])
    axes[:, 0] *= rng.choice([-1, 1])
    to_edges = axes * math.exp(zoom) * CROP_EDGES / CROP_PX  # from pixels about the crop's middle
    middle, stored_px = (CROP_PX - 1) / 2, STORED_PX / STORED_EDGES
    origin = (shift - to_edges @ (middle, middle)) * stored_px + (STORED_PX - 1) / 2
    pixels = cv2.warpAffine(
        example["pixels"],
        np.column_stack([to_edges * stored_px, origin]),
        (CROP_PX, CROP_PX),
        flags=cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_REPLICATE,
    )
    if rng.random() < 0.15:
        pixels = pixels[..., rng.permutation(3)].copy()
    pips_px = (example["pips"] - shift) @ np.linalg.inv(to_edges).T + middle
    box = np.array([*(-shift @ axes / math.exp(zoom)), -zoom], np.float32)
    lean = (example["lean"] @ axes).astype(np.float32)
    pips_px = pips_px.astype(np.float32)
    sight, cocked, cube = example["sight"], example["cocked"], example["cube"]
    normals = example["normals"].copy()
    normals[:, :2] = normals[:, :2] @ axes
    return recoloured(pixels, rng), sight, pips_px, lean, cocked, box, cube, normals
