"""The two networks, and their losses. Both are plain convolutions, which cv2.dnn runs quickly."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from vision.chips.planes import DENSITY_SCALE, ROW_PLANES, STRIP_COLUMNS, CellPlane, RowPlane

_Pair = int | tuple[int, int]


def _layer(
    inputs: int, outputs: int, kernel: _Pair = 3, stride: _Pair = 1, padding: _Pair = 1
) -> nn.Module:
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, padding, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


def _along(planes: int) -> nn.Module:
    return _layer(planes, planes, (3, 1), padding=(1, 0))


class StripNetwork(nn.Module):  # type: ignore[misc]
    """A strip in; out, for each pair of its rows, the planes of both.

    Each level is folded to one column, and the columns are then joined from coarse to fine.
    """

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(_layer(3, 32, 4, 2), _layer(32, 32, (3, 4), (1, 2)))
        self.fine_more = nn.Sequential(_layer(32, 32), _layer(32, 32))
        self.middle = _layer(32, 64, 4, 2)
        self.middle_more = _layer(64, 64)
        self.coarse = _layer(64, 64, 4, 2)
        self.fold_fine = _layer(32, 96, (1, STRIP_COLUMNS // 4), padding=0)
        self.fold_middle = _layer(64, 96, (1, STRIP_COLUMNS // 8), padding=0)
        self.fold_coarse = _layer(64, 96, (3, STRIP_COLUMNS // 16), padding=(1, 0))
        self.along_coarse = nn.Sequential(_layer(96, 96, (5, 1), padding=(2, 0)), _along(96))
        self.along_middle = nn.Sequential(_along(96), _along(96))
        self.spread = nn.ConvTranspose2d(96, 96, (2, 1), (2, 1), bias=False)
        self.along_fine = nn.Sequential(_along(96), _along(96))
        self.along_last = _along(96)
        self.head = nn.Conv2d(96, ROW_PLANES * 2, 1)
        self.head.weight.data *= 0.2

    def forward(self, pixels: Tensor) -> Tensor:
        fine = self.fine(pixels)
        fine = fine + self.fine_more(fine)
        middle = self.middle(fine)
        middle = middle + self.middle_more(middle)
        column = self.fold_coarse(self.coarse(middle))
        column = column + self.along_coarse(column)
        column = self.fold_middle(middle) + functional.interpolate(column, scale_factor=(2.0, 1.0))
        column = self.fold_fine(fine) + self.spread(column + self.along_middle(column))
        column = column + self.along_fine(column)
        return self.head(column + self.along_last(column))


class StackFinder(nn.Module):  # type: ignore[misc]
    """A small photograph in; the planes of its cells out."""

    def __init__(self) -> None:
        super().__init__()
        self.near = nn.Sequential(_layer(3, 16, 4, 2), _layer(16, 32, 4, 2), _layer(32, 48, 4, 2))
        self.wide = nn.Sequential(_layer(48, 64, 4, 2), _layer(64, 64), _layer(64, 48))
        self.head = nn.Sequential(_layer(48, 48), _layer(48, 48), nn.Conv2d(48, len(CellPlane), 1))

    def forward(self, pixels: Tensor) -> Tensor:
        near = self.near(pixels)
        return self.head(near + functional.interpolate(self.wide(near), scale_factor=2.0))


def strip_losses(output: Tensor, answers: Tensor) -> Tensor:
    said = output.reshape(len(output), ROW_PLANES, 2, -1).transpose(2, 3).flatten(2)
    blocked = answers[:, RowPlane.BLOCKED, 0]
    clear = 1 - blocked[:, None]
    edge = answers[:, RowPlane.EDGE] * clear
    # A short stack has few rows, but matters as much as a tall one.
    weight = clear / (edge.sum(1, keepdim=True) + 8).sqrt() / 6 / len(output)
    middles = edge * (1 + answers[:, RowPlane.COS]) * weight
    wrong = said[:, : RowPlane.NAME] - answers[:, : RowPlane.NAME]
    off = functional.smooth_l1_loss(wrong, torch.zeros_like(wrong), reduction="none", beta=0.02)
    logistic = functional.binary_cross_entropy_with_logits
    names = functional.cross_entropy(
        said[:, RowPlane.NAME :], answers[:, -1].long(), reduction="none"
    )
    near = functional.max_pool1d(edge[:, None], 17, 1, 8)[:, 0] > 0.5
    miscount = (wrong[:, RowPlane.DENSITY] * near).sum(1) / DENSITY_SCALE
    colours, spread = off[:, RowPlane.BODY : RowPlane.SPREAD], said[:, RowPlane.SPREAD] - 3
    out_by = colours.detach().mean(1) + 0.01
    return torch.stack(
        [
            2 * (logistic(said[:, RowPlane.EDGE], edge, reduction="none") * weight).sum(),
            2 * (wrong[:, RowPlane.COS : RowPlane.SIN + 1].square().sum(1) * weight).sum(),
            (wrong[:, RowPlane.DENSITY].square() * weight).sum() + 0.15 * miscount.abs().mean(),
            2 * (off[:, RowPlane.ASIDE : RowPlane.BLOCKED].sum(1) * edge * weight).sum(),
            logistic(said[:, RowPlane.BLOCKED].amax(1), blocked),
            ((2 * colours[:, :3] + colours[:, 3:] / 2).sum(1) * middles).sum(),
            0.1 * ((out_by / spread.exp() + spread + 4) * middles).sum(),
            0.5 * (names * middles).sum(),
        ]
    )


def finder_losses(said: Tensor, answers: Tensor) -> Tensor:
    inside = answers[:, CellPlane.STACK]
    weight = inside / inside.sum((1, 2), keepdim=True).clamp(1) / len(said)
    off = functional.smooth_l1_loss(said, answers, reduction="none", beta=0.05)
    found = functional.binary_cross_entropy_with_logits(said[:, CellPlane.STACK], inside)
    return torch.cat(
        [4 * found[None], (off[:, CellPlane.FOOT_X :] * weight[:, None]).sum((0, 2, 3))]
    )
