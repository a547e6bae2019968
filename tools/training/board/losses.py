"""How far the network's maps are from the right ones."""

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

from tools.training.board.examples import Example
from vision.board.maps import Plane

_WEIGHTS = torch.tensor([3, 2, 4, 2, 2, 0.4, 0.3, 0.12])[:, None, None]


def losses(output: Tensor, examples: list[Example], tint_weight: float) -> Tensor:
    """One for each plane, then two for the tints."""
    wanted = torch.from_numpy(np.stack([each.maps for each in examples]))
    logits = output[:, : len(Plane)].contiguous()
    # Less the entropy of the wanted maps, so that a perfect answer costs nothing.
    least = torch.special.entr(wanted) + torch.special.entr(1 - wanted)
    errors = (cross_entropy(logits, wanted, reduction="none") - least) * _WEIGHTS
    in_sight = (wanted[:, Plane.HIDDEN, None] < 0.7).float().repeat(1, len(Plane), 1, 1)
    in_sight[:, Plane.TOP_BASE : Plane.BOTTOM_BASE + 1] = in_sight[:, Plane.HIDDEN :] = 1
    by_plane = (errors * in_sight).mean((0, 2, 3)) * 10
    scatter, confusion = _tint_losses(output[:, len(Plane) :], examples)
    return torch.cat([by_plane, torch.stack([scatter * 0.4, confusion * 0.6]) * tint_weight])


def _tint_losses(tints: Tensor, examples: list[Example]) -> tuple[Tensor, Tensor]:
    """How widely each colour's tints scatter, and how far any stray toward the other colour."""
    rows = [np.insert(each.checkers, 0, n, axis=1) for n, each in enumerate(examples)]
    board, x, y, colour = torch.from_numpy(np.concatenate(rows)).T
    seen = tints[board, :, y, x]
    members = torch.nn.functional.one_hot(board * 2 + colour, len(examples) * 2).float()
    sizes = members.sum(0)
    centres = members.T @ seen / sizes.clamp(min=1)[:, None]
    own, other = board * 2 + colour, board * 2 + 1 - colour
    scatter = (seen - centres[own]).square().sum(1)
    apart = (centres[own] - centres[other]).square().sum(1) + 1e-3
    # The logarithm keeps boards that nobody could read from swamping the rest.
    costs = torch.log1p(8 * (scatter + 0.01) / apart) + 0.05 * scatter
    leaning = ((seen - centres[other]).square().sum(1) - scatter) / apart / 2
    straying = torch.log1p(torch.nn.functional.softplus((0.25 - leaning) * 15))
    both = sizes[other] > 0
    return (costs * both).mean(), (straying * both).mean()
