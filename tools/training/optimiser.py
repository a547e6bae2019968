"""Muon for the inner convolutions and AdamW for the rest.

Muon takes about half the steps that AdamW does alone. PyTorch's own takes only matrices.
"""

import math
from typing import Any

import torch
from torch import Tensor, nn

_MOMENTUM = 0.95
_DECAY = 0.05


class Optimiser:
    def __init__(self, network: nn.Module) -> None:
        def inner(weight: Tensor) -> bool:
            return bool(weight.ndim == 4 and min(weight.shape[:2]) >= 16)

        self._inner = [each for each in network.parameters() if inner(each)]
        self._velocities = [torch.zeros_like(each) for each in self._inner]
        rest = [each for each in network.parameters() if not inner(each)]
        self._adam = torch.optim.AdamW(rest, weight_decay=0.01, fused=True)

    def step(self, rate: float) -> None:
        self._adam.param_groups[0]["lr"] = rate
        self._adam.step()
        for weight, velocity in zip(self._inner, self._velocities, strict=True):
            velocity.mul_(_MOMENTUM).add_(weight.grad)
            update = _orthogonal((weight.grad + _MOMENTUM * velocity).flatten(1))
            size = 0.2 * math.sqrt(max(update.shape))  # about that of AdamW's steps
            weight.data.mul_(1 - rate * _DECAY).sub_(update.reshape(weight.shape) * (rate * size))

    def state_dict(self) -> tuple[Any, list[Tensor]]:
        return self._adam.state_dict(), self._velocities

    def load_state_dict(self, state: tuple[Any, list[Tensor]]) -> None:
        self._adam.load_state_dict(state[0])
        self._velocities = state[1]


def blend_into(averaged: nn.Module, network: nn.Module, share: float) -> None:
    """Moves a running average of a network's weights this share of the way to them."""
    for old, new in zip(averaged.state_dict().values(), network.state_dict().values(), strict=True):
        if old.is_floating_point():
            old.lerp_(new, share)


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
