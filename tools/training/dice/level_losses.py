"""Teaches on which tables a die would lie flat, whichever of its faces is taken for its top."""

import math
from itertools import compress

import torch
from torch import Tensor
from torch.nn import functional

from simulators.render.paint import Array
from tools.training.dice.examples import ASKEW
from tools.training.dice.face_losses import DICE_AGAIN, MinedFaceLoss, Wanted
from vision.dice.faces import FaceSighting
from vision.dice.level_maps import CELLS, STEP

FLAT_WITHIN, SOFTNESS = math.radians(17), math.radians(2.5)
SURELY_FLAT, SURELY_COCKED = math.radians(8), math.radians(27)
OVERHEAD = math.radians(35)  # a camera may see a die lean so far in any direction


def _ups() -> tuple[Tensor, Tensor]:
    """For each cell of the map, the table's upward direction as seen, and how far that leans."""
    ramp = (torch.arange(CELLS) - CELLS // 2) * STEP
    leans = torch.cartesian_prod(ramp, ramp).flip(1)
    amounts = leans.norm(dim=1, keepdim=True)
    return torch.hstack([leans * torch.sinc(amounts / math.pi), amounts.cos()]), amounts[:, 0]


_UPS, _LEANS = _ups()


class LevelLoss(MinedFaceLoss):
    """One cocked die that passes can pay wrong, so the worst cell of each map is marked as well."""

    def _any_turn(self, example: Array) -> float:
        turn = super()._any_turn(example)
        if example["sight"] > FaceSighting.NOTHING and math.hypot(*example["lean"]) < OVERHEAD:
            turn += int(self._rng.integers(4)) * math.pi / 2
        return turn

    def _mark_levels(self, examples: list[Array], wanted: Wanted, *levels: Tensor) -> Tensor:
        (logits,), scored = levels, wanted.shows_a_face | (wanted.sight == ASKEW)
        tilts = (wanted.normals @ _UPS.T).abs().amax(1).clamp(max=1).acos()
        flat = torch.sigmoid((FLAT_WITHIN - tilts) / SOFTNESS)
        cells = functional.binary_cross_entropy_with_logits(logits, flat, reduction="none")
        usual = _LEANS < OVERHEAD
        passed = logits.masked_fill(~(usual & (tilts > SURELY_COCKED)), -20).amax(1)
        failed = logits.masked_fill(~(usual & (tilts < SURELY_FLAT)), 20).amin(1)
        missed = scored & ((passed > -1) | (failed < 0))
        self._missed += compress(examples, missed[:-DICE_AGAIN].tolist())
        worst = functional.softplus(passed) + functional.softplus(-failed)
        return ((4 * cells.mean(1) + 0.5 * worst) * scored).mean()
