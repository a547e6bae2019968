"""For each network, one step's batch of examples and the loss on it."""

import math

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from simulators.render.paint import Array, Random
from simulators.training.examples import PICTURE_PX, STORED_EDGES, STORED_PX, UNSCORED
from simulators.training.networks import as_tensor
from vision import faces
from vision.crops import CROP_EDGES, CROP_PX, crops_blob, pictures_blob
from vision.faces import Sight
from vision.finder import CELL_PX, TYPICAL_DIE_PX

PATCH_PX = 128
PATCHES_A_STEP = 24
CROPS_A_STEP = 64
PIP_SPREAD_PX = 1.2


def finder_loss(network: nn.Module, shards: list[Array], rng: Random) -> Tensor:
    patches = [_patch(_pick(shards, rng), rng) for _ in range(PATCHES_A_STEP)]
    pixels, targets = (np.stack(each) for each in zip(*patches, strict=True))
    maps = functional.pixel_shuffle(network(as_tensor(pictures_blob(pixels))), 2)
    centre, scored, hand, near, *box = torch.as_tensor(targets).unbind(1)
    found = _heat_loss(maps[:, 0], centre, scored) / centre.sum().clamp(min=1)
    hands = functional.binary_cross_entropy_with_logits(maps[:, 1], hand)
    misplaced = (maps[:, 2:] - torch.stack(box, 1)).abs().sum(1)
    return 3 * found + 4 * hands + 2 * (misplaced * near).sum() / near.sum().clamp(min=1)


def face_loss(network: nn.Module, shards: list[Array], rng: Random) -> Tensor:
    views = [_view(_pick(shards, rng), rng) for _ in range(CROPS_A_STEP)]
    pixels, *rest = (np.stack(each) for each in zip(*views, strict=True))
    sight, pips_px, lean, cocked, box = (torch.as_tensor(each) for each in rest)
    answers, pip_blocks = network(as_tensor(crops_blob(pixels)))
    clear = ((sight >= Sight.ONE) & (sight <= Sight.SIX)).float()
    a_die = (sight != Sight.NOTHING).float()

    named = functional.cross_entropy(answers[:, faces.SIGHTS], sight, ignore_index=UNSCORED)
    pip_map = functional.pixel_shuffle(pip_blocks, 2)[:, 0]
    pips = _heat_loss(pip_map, _pip_heat(pips_px), clear[:, None, None]) / CROPS_A_STEP / 30
    leaning = ((answers[:, faces.LEAN] - lean).abs().sum(1) * clear).mean()
    placed = ((answers[:, faces.BOX] - box).abs().sum(1) * a_die).mean()
    tipped = functional.binary_cross_entropy_with_logits(answers[:, faces.COCKED], cocked, clear)
    return named + 4 * pips + 1.5 * leaning + 1.5 * placed + 0.5 * tipped


def _pick(shards: list[Array], rng: Random) -> Array:
    shard = shards[rng.integers(len(shards))]
    example: Array = shard[rng.integers(len(shard))]
    return example


def _heat_loss(logits: Tensor, wanted: Tensor, scored: Tensor) -> Tensor:
    """Cross-entropy that attends to the cells which are wrong, since nearly all are empty."""
    miss = (logits.sigmoid() - wanted).abs()
    entropy = functional.binary_cross_entropy_with_logits(logits, wanted, reduction="none")
    return (entropy * miss * scored).sum()


def _pip_heat(pips_px: Tensor) -> Tensor:
    ramp = torch.arange(CROP_PX)
    across, down = (
        torch.exp(-((ramp - pips_px[..., axis, None]) ** 2) / (2 * PIP_SPREAD_PX**2))
        for axis in (0, 1)
    )
    return torch.einsum("npy,npx->nyx", down, across).clamp(max=1)


def _recoloured(pixels: Array, rng: Random) -> Array:
    """Another exposure and white balance, so that a rendered scene is never met twice alike."""
    gain = np.exp(rng.normal(0, 0.2) + rng.normal(0, 0.06, 3))
    mix = np.eye(3) + (np.full((3, 3), 1 / 3) - np.eye(3)) * rng.uniform(-0.3, 0.4)
    return cv2.transform(pixels, mix * gain[:, None])


def _patch(example: Array, rng: Random) -> tuple[Array, Array]:
    side_px = int(rng.integers(PATCH_PX, PICTURE_PX + 16))
    left, top = rng.integers(side_px - PATCH_PX + 1, size=2)
    window = np.s_[top : top + PATCH_PX, left : left + PATCH_PX]
    pixels = cv2.resize(example["pixels"], (side_px, side_px))[window]
    cells = PATCH_PX // CELL_PX
    hand = cv2.resize(cv2.resize(example["hand"], (side_px, side_px))[window], (cells, cells))

    targets = np.zeros((7, cells, cells), np.float32)
    centre, scored, _, near, across, down, log_size = targets
    scored[:], targets[2] = 1, hand / 255
    ramp = (np.arange(cells, dtype=np.float32) + 0.5) * CELL_PX
    for x, y, size, plain in example["dice"][example["dice"][:, 2] > 0]:
        x, y, size = x * side_px - left, y * side_px - top, size * side_px
        dx, dy = np.meshgrid((x - ramp) / size, (y - ramp) / size)
        apart = dx * dx + dy * dy
        if not plain or min(x, y) < 0 or max(x, y) > PATCH_PX:
            scored[apart < 0.5] = 0
            continue
        heat = np.exp(-(apart - apart.min()) / (2 * max(0.17, 2.2 / size) ** 2))
        mine = (heat > centre) & (heat > 0.3)
        np.maximum(centre, heat, out=centre)
        near[mine], across[mine], down[mine] = heat[mine] / heat.sum(), dx[mine], dy[mine]
        log_size[mine] = math.log(size / TYPICAL_DIE_PX)
    if rng.random() < 0.5:
        pixels, targets = pixels[:, ::-1].copy(), targets[:, :, ::-1].copy()
        targets[4] *= -1
    return _recoloured(pixels, rng), targets


def _view(example: Array, rng: Random) -> tuple[Array, ...]:
    """The stored crop as the finder might have cut it: a little off in place and size."""
    error = rng.choice([0.4, 1])
    shift, zoom = np.clip(rng.normal(0, 0.1, 2), -0.22, 0.22) * error, rng.normal(0, 0.13) * error
    turn = rng.normal(0, 0.1)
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
    return _recoloured(pixels, rng), example["sight"], pips_px, lean, example["cocked"], box
