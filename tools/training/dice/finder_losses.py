"""Teaches the finder where top faces and hands are, on patches of whole pictures."""

import math

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from simulators.render.paint import Array, Random
from tools.training.dice.examples import PICTURE_PX
from tools.training.dice.losses import Loss, heat_loss, recoloured
from tools.training.dice.networks import as_tensor
from vision.dice.crops import pictures_blob, shrink
from vision.dice.finder import CELL_PX, TYPICAL_DIE_PX

PATCH_PX = 128
PATCHES_A_STEP = 24
FOUND_FROM_PX, FOUND_TO_PX = 6.5, 52


class FinderLoss(Loss):
    def loss(self, network: nn.Module) -> Tensor:
        patches = [_patch(self._any_example(), self._rng) for _ in range(PATCHES_A_STEP)]
        pixels, targets = (np.stack(each) for each in zip(*patches, strict=True))
        maps = functional.pixel_shuffle(network(as_tensor(pictures_blob(pixels))), 2)
        centre, scored, hand, near, *box = torch.as_tensor(targets).unbind(1)
        found = heat_loss(maps[:, 0], centre, scored) / centre.sum().clamp(min=1)
        hands = functional.binary_cross_entropy_with_logits(maps[:, 1], hand)
        misplaced = (maps[:, 2:] - torch.stack(box, 1)).abs().sum(1)
        return 5 * found + 6 * hands + 1.5 * (misplaced * near).sum() / near.sum().clamp(min=1)


def _any_side_px(rng: Random) -> int:
    """Mostly a scale at which the dice are to be found; sometimes far too large, or too small."""
    kind = rng.random()
    if kind < 0.12:
        return int(rng.integers(220, 480))
    return int(rng.integers(44, 100) if kind < 0.18 else rng.integers(PATCH_PX, PICTURE_PX + 16))


def _cut(picture: Array, side_px: int, left: int, top: int) -> Array:
    patch = shrink(picture, side_px / len(picture))[top : top + PATCH_PX, left : left + PATCH_PX]
    short = PATCH_PX - len(patch)
    return cv2.copyMakeBorder(patch, 0, short, 0, short, cv2.BORDER_REPLICATE)


def _patch(example: Array, rng: Random) -> tuple[Array, Array]:
    side_px = _any_side_px(rng)
    left, top = rng.integers(max(side_px - PATCH_PX, 0) + 1, size=2)
    pixels, hand = (_cut(example[name], side_px, left, top) for name in ("pixels", "hand"))
    cells = PATCH_PX // CELL_PX
    hand = cv2.resize(hand, (cells, cells))

    targets = np.zeros((7, cells, cells), np.float32)
    centre, scored, _, near, across, down, log_size = targets
    scored[:], targets[2] = 1, hand / 255
    ramp = (np.arange(cells, dtype=np.float32) + 0.5) * CELL_PX
    for x, y, size, plain in example["dice"][example["dice"][:, 2] > 0]:
        x, y, size = x * side_px - left, y * side_px - top, size * side_px
        dx, dy = np.meshgrid((x - ramp) / size, (y - ramp) / size)
        apart = dx * dx + dy * dy
        if size > 1.5 * FOUND_TO_PX or size < FOUND_FROM_PX / 1.5:
            continue  # a die for another search: neither it nor its pips are dice at this scale
        if not (
            plain and FOUND_FROM_PX < size < FOUND_TO_PX and 0 < min(x, y) < max(x, y) < PATCH_PX
        ):
            scored[apart < max(0.3, (CELL_PX / size) ** 2)] = 0
            continue
        heat = np.exp(-(apart - apart.min()) / (2 * max(0.17, 2.2 / size) ** 2))
        mine = (heat > centre) & (heat > 0.3)
        np.maximum(centre, heat, out=centre)
        near[mine], across[mine], down[mine] = heat[mine] / heat.sum(), dx[mine], dy[mine]
        log_size[mine] = math.log(size / TYPICAL_DIE_PX)
    if rng.random() < 0.5:
        pixels, targets = pixels[:, ::-1].copy(), targets[:, :, ::-1].copy()
        targets[4] *= -1
    return recoloured(pixels, rng), targets
