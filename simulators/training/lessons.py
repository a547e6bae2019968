"""For each network, one step's batch of examples and the loss on it."""

import math
from collections import deque

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from simulators.render.paint import Array, Random
from simulators.training.examples import PICTURE_PX, STORED_EDGES, STORED_PX, UNSCORED
from simulators.training.networks import as_tensor
from vision import faces
from vision.crops import CROP_EDGES, CROP_PX, crops_blob, pictures_blob, shrink
from vision.faces import Sight
from vision.finder import CELL_PX, TYPICAL_DIE_PX

PATCH_PX = 128
PATCHES_A_STEP = 24
CROPS_A_STEP = 64
DECOYS_A_STEP, DECOYS_AGAIN, REMEMBERED_DECOYS = 14, 5, 4000
PIP_SPREAD_PX = 1.2
FOUND_FROM_PX, FOUND_TO_PX = 6.5, 52


class Lesson:
    def __init__(self, shards: list[Array], rng: Random) -> None:
        self._shards, self._rng = shards, rng

    def loss(self, network: nn.Module) -> Tensor:
        raise NotImplementedError

    def _any_example(self) -> Array:
        shard = self._shards[self._rng.integers(len(self._shards))]
        example: Array = shard[self._rng.integers(len(shard))]
        return example


class FinderLesson(Lesson):
    def loss(self, network: nn.Module) -> Tensor:
        patches = [_patch(self._any_example(), self._rng) for _ in range(PATCHES_A_STEP)]
        pixels, targets = (np.stack(each) for each in zip(*patches, strict=True))
        maps = functional.pixel_shuffle(network(as_tensor(pictures_blob(pixels))), 2)
        centre, scored, hand, near, *box = torch.as_tensor(targets).unbind(1)
        found = _heat_loss(maps[:, 0], centre, scored) / centre.sum().clamp(min=1)
        hands = functional.binary_cross_entropy_with_logits(maps[:, 1], hand)
        misplaced = (maps[:, 2:] - torch.stack(box, 1)).abs().sum(1)
        return 5 * found + 6 * hands + 1.5 * (misplaced * near).sum() / near.sum().clamp(min=1)


class FaceLesson(Lesson):
    """Most decoys are easy, so fewer are drawn, and those that fooled the network come back."""

    def __init__(self, shards: list[Array], rng: Random) -> None:
        super().__init__(shards, rng)
        self._fooled_by: deque[Array] = deque(maxlen=REMEMBERED_DECOYS)

    def loss(self, network: nn.Module) -> Tensor:
        examples = self._examples()
        views = [_view(example, self._rng) for example in examples]
        pixels, *rest = (np.stack(each) for each in zip(*views, strict=True))
        sight, pips_px, lean, cocked, box = (torch.as_tensor(each) for each in rest)
        answers, pip_blocks = network(as_tensor(crops_blob(pixels)))
        clear = ((sight >= Sight.ONE) & (sight <= Sight.SIX)).float()
        a_die = (sight != Sight.NOTHING).float()

        fooled = (answers[:, faces.SIGHTS].softmax(1)[:, Sight.NOTHING] < 0.9) & (a_die == 0)
        self._fooled_by += (examples[at] for at in range(DECOYS_A_STEP) if fooled[at])

        named = functional.cross_entropy(answers[:, faces.SIGHTS], sight, ignore_index=UNSCORED)
        pip_map = functional.pixel_shuffle(pip_blocks, 2)[:, 0]
        pips = _heat_loss(pip_map, _pip_heat(pips_px), clear[:, None, None]) / CROPS_A_STEP / 30
        leaning = ((answers[:, faces.LEAN] - lean).abs().sum(1) * clear).mean()
        placed = ((answers[:, faces.BOX] - box).abs().sum(1) * a_die).mean()
        tipped = functional.binary_cross_entropy_with_logits(
            answers[:, faces.COCKED], cocked, clear
        )
        return named + 4 * pips + 1.5 * leaning + 1.5 * placed + 0.5 * tipped

    def _examples(self) -> list[Array]:
        decoys: list[Array] = []
        dice: list[Array] = []
        if self._fooled_by:  # these take the places of some dice
            again = self._rng.integers(len(self._fooled_by), size=DECOYS_AGAIN)
            dice += [self._fooled_by[at] for at in again]
        while len(decoys) < DECOYS_A_STEP or len(dice) < CROPS_A_STEP - DECOYS_A_STEP:
            example = self._any_example()
            (decoys if example["sight"] == Sight.NOTHING else dice).append(example)
        return decoys[:DECOYS_A_STEP] + dice[: CROPS_A_STEP - DECOYS_A_STEP]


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
