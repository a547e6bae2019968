"""How far the network's maps are from the right ones."""

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

from tools.training.board.examples import Example
from vision.board.maps import SAME_COLOUR, Plane

_WEIGHTS = torch.tensor([3, 2, 4, 1, 1, 0.5, 0.3])[:, None, None]


def losses(output: Tensor, examples: list[Example]) -> Tensor:
    """One for each plane, then one for the tints."""
    wanted = torch.from_numpy(np.stack([each.maps for each in examples]))
    logits = output[:, : len(Plane)].contiguous()
    # Less the entropy of the wanted maps, so that a perfect answer costs nothing.
    least = torch.special.entr(wanted) + torch.special.entr(1 - wanted)
    errors = (cross_entropy(logits, wanted, reduction="none") - least) * _WEIGHTS
    in_sight = (wanted[:, Plane.HIDDEN, None] < 0.7).float().repeat(1, len(Plane), 1, 1)
    in_sight[:, Plane.TOP_BASE : Plane.BOTTOM_BASE + 1] = in_sight[:, Plane.HIDDEN] = 1
    by_plane = (errors * in_sight).mean((0, 2, 3)) * 10
    return torch.cat([by_plane, _tint_loss(output[:, len(Plane) :], examples)[None] * 0.5])


def _tint_loss(tints: Tensor, examples: list[Example]) -> Tensor:
    """For each pair of checkers on one board, whether they are of one colour."""
    rows = [np.insert(each.checkers, 0, n, axis=1) for n, each in enumerate(examples)]
    board, x, y, colour = torch.from_numpy(np.concatenate(rows)).T
    first, second = torch.nonzero(torch.triu(board[:, None] == board, 1)).T
    seen = tints[board, :, y, x]
    odds = SAME_COLOUR - (seen[first] - seen[second]).square().sum(1)
    # A few pairs that nobody could tell apart must not swamp the rest.
    odds = torch.where(odds < -6, -6 - torch.log1p((-6 - odds).clamp(min=0)), odds)
    return cross_entropy(odds, (colour[first] == colour[second]).float())
