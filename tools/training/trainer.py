"""Steps a network by Muon for the inner convolutions and AdamW for the rest, with checkpoints.

Muon takes about half the steps that AdamW does alone. PyTorch's own takes only matrices.
"""

import copy
import math
import time
from collections.abc import Callable
from pathlib import Path

import cv2
import torch
from torch import Tensor, nn

STEPS_A_CHECKPOINT = 250
_MOMENTUM = 0.95
_DECAY = 0.05


class Trainer:
    """Carries on from `checkpoint`. `export` is given a running average, which is steadier."""

    def __init__(
        self,
        build: Callable[[], nn.Module],
        checkpoint: Path,
        export: Callable[[nn.Module], None],
        averaging: float,
    ) -> None:
        cv2.setNumThreads(1)  # one thread gives the same sums on every run
        torch.set_num_threads(1)
        torch.manual_seed(0)
        self.network, self.done = build().to(memory_format=torch.channels_last), 0
        self._checkpoint, self._export, self._averaging = checkpoint, export, averaging
        self._averaged = copy.deepcopy(self.network).eval()
        weights = [*self.network.parameters()]
        self._inner = [each for each in weights if _is_inner(each)]
        self._velocities = [torch.zeros_like(each) for each in self._inner]
        rest = [each for each in weights if not _is_inner(each)]
        self._adam = torch.optim.AdamW(rest, weight_decay=0.01, fused=True)
        self._parts = self.network, self._averaged, self._adam
        self._recent: list[Tensor] = []
        checkpoint.parent.mkdir(parents=True, exist_ok=True)
        if checkpoint.exists():
            self.done, self._velocities, *states = torch.load(checkpoint)
            for part, state in zip(self._parts, states, strict=True):
                part.load_state_dict(state)

    def output(self, pixels: Tensor) -> Tensor:
        with torch.autocast("cpu", torch.bfloat16):
            return self.network(pixels.contiguous(memory_format=torch.channels_last)).float()

    def step(self, losses: Tensor, rate: float) -> None:
        self.network.zero_grad()
        losses.sum().backward()
        nn.utils.clip_grad_norm_(self.network.parameters(), 2)
        self._descend(rate)
        if self.done % 5 == 0:
            states = (each.state_dict().values() for each in (self._averaged, self.network))
            for old, new in zip(*states, strict=True):
                if old.is_floating_point():
                    old.lerp_(new, self._averaging)
        self.done += 1
        self._recent.append(losses.detach())
        if self.done % STEPS_A_CHECKPOINT == 0:
            saved = self.done, self._velocities, *(part.state_dict() for part in self._parts)
            torch.save(saved, self._checkpoint)
            self._export(self._averaged)
            means, self._recent = torch.stack(self._recent).mean(0).numpy().round(3), []
            print(f"step {self.done} {time.process_time():.0f} s {means}", flush=True)

    def _descend(self, rate: float) -> None:
        self._adam.param_groups[0]["lr"] = rate
        self._adam.step()
        for weight, velocity in zip(self._inner, self._velocities, strict=True):
            velocity.mul_(_MOMENTUM).add_(weight.grad)
            update = _orthogonal((weight.grad + _MOMENTUM * velocity).flatten(1))
            size = 0.2 * math.sqrt(max(update.shape))  # about that of AdamW's steps
            weight.data.mul_(1 - rate * _DECAY).sub_(update.reshape(weight.shape) * (rate * size))


def _is_inner(weight: Tensor) -> bool:
    return bool(weight.ndim == 4 and min(weight.shape[:2]) >= 16)


def _orthogonal(matrix: Tensor) -> Tensor:
    """Roughly the nearest matrix whose singular values are all 1, by Newton-Schulz steps."""
    matrix = matrix / (matrix.norm() + 1e-7)
    # The steps are taken on the small square of the matrix, and applied to the whole of it once.
    square = matrix @ matrix.T
    whitening = identity = torch.eye(len(square))
    for _ in range(5):
        step = torch.addmm(square, square, square, beta=-4.775, alpha=2.0315) + 3.4445 * identity
        square, whitening = step @ square @ step, step @ whitening
    return whitening @ matrix
