"""A loss draws one step's batch of examples, and gives a network's loss on it."""

import cv2
import numpy as np
from torch import Tensor, nn
from torch.nn import functional

from simulators.render.paint import Array, Random


class Loss:
    def __init__(self, shards: list[Array], rng: Random) -> None:
        self._shards, self._rng = shards, rng

    def loss(self, network: nn.Module) -> Tensor:
        raise NotImplementedError

    def _any_example(self) -> Array:
        shard = self._shards[self._rng.integers(len(self._shards))]
        example: Array = shard[self._rng.integers(len(shard))]
        return example


def heat_loss(logits: Tensor, wanted: Tensor, scored: Tensor) -> Tensor:
    """Cross-entropy that attends to the cells which are wrong, since nearly all are empty."""
    miss = (logits.sigmoid() - wanted).abs()
    entropy = functional.binary_cross_entropy_with_logits(logits, wanted, reduction="none")
    return (entropy * miss * scored).sum()


def recoloured(pixels: Array, rng: Random) -> Array:
    """Another exposure and white balance, so that a rendered scene is never met twice alike."""
    gain = np.exp(rng.normal(0, 0.2) + rng.normal(0, 0.06, 3))
    mix = np.eye(3) + (np.full((3, 3), 1 / 3) - np.eye(3)) * rng.uniform(-0.3, 0.4)
    return cv2.transform(pixels, mix * gain[:, None])
