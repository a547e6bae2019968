"""The network: a small U of plain convolutions, which cv2.dnn runs quickly."""

from pathlib import Path

import torch
from torch import Tensor, nn

from vision.board.maps import TINTS, Plane
from vision.board.view import CELL_PX, SIZE


def _layer(inputs: int, outputs: int, stride: int = 1, kernel: int = 3, gap: int = 1) -> nn.Module:
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, kernel // 2 * gap, gap, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class CheckerNetwork(nn.Module):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(_layer(3, 16, 2), _layer(16, 32, 2), _layer(32, 32))
        self.middle = _layer(32, 48, 2)
        self.middle_more = nn.Sequential(_layer(48, 48), _layer(48, 48))
        self.coarse = _layer(48, 64, 2)
        # These see a whole half of the board, and so can count its points.
        self.coarse_more = nn.Sequential(*(_layer(64, 64, gap=gap) for gap in (1, 2, 2)))
        self.from_coarse = _layer(64, 48, kernel=1)
        self.middle_up = _layer(48, 48)
        self.from_middle = nn.ConvTranspose2d(48, 32, 2, 2, bias=False)
        self.fine_up = _layer(32, 32, kernel=1)
        self.head = nn.Conv2d(32, len(Plane) + TINTS, 1)
        self.head.bias.data[: len(Plane)] = -4
        self.head.weight.data[len(Plane) :] *= 0.1
        # Tints start as the mean colour round each cell; the rest learns to take the light out.
        self.colour = nn.Conv2d(3, len(Plane) + TINTS, 3, padding=1, bias=False)
        self.colour.weight.data.zero_()
        for channel in range(3):
            self.colour.weight.data[len(Plane) + channel, channel] = 1 / 9

    def forward(self, pixels: Tensor) -> Tensor:
        fine = self.fine(pixels)
        middle = self.middle(fine)
        middle = middle + self.middle_more(middle)
        coarse = self.coarse(middle)
        coarse = self.from_coarse(coarse + self.coarse_more(coarse))
        middle = self.middle_up(middle + nn.functional.interpolate(coarse, scale_factor=2.0))
        maps = self.head(self.fine_up(fine + self.from_middle(middle)))
        return maps + self.colour(nn.functional.avg_pool2d(pixels, CELL_PX))


def export(network: nn.Module, path: Path) -> None:
    torch.onnx.export(
        network,
        (torch.zeros(1, 3, SIZE[1], SIZE[0]),),
        path,
        input_names=["pixels"],
        output_names=["maps"],
        opset_version=13,
        dynamo=False,
    )
