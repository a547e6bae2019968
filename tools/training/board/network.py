"""The network: a small U of plain convolutions, which cv2.dnn runs quickly."""

from pathlib import Path

import torch
from torch import Tensor, nn

from vision.board.maps import TINTS, Plane
from vision.board.view import SIZE


def _layer(inputs: int, outputs: int, stride: int = 1, kernel: int = 3) -> nn.Module:
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, (kernel - 1) // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class CheckerNetwork(nn.Module):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(_layer(3, 16, 2, 4), _layer(16, 32, 2), _layer(32, 32))
        self.middle = _layer(32, 56, 2)
        self.middle_more = nn.Sequential(_layer(56, 56), _layer(56, 56))
        self.coarse = _layer(56, 64, 2)
        self.coarse_more = nn.Sequential(_layer(64, 64), _layer(64, 64), _layer(64, 64))
        self.from_coarse = _layer(64, 56, kernel=1)
        self.middle_up = _layer(56, 56)
        self.from_middle = nn.Sequential(_layer(56, 128, kernel=1), nn.PixelShuffle(2))
        self.fine_up = _layer(32, 32)
        self.head = nn.Conv2d(32, len(Plane) + TINTS, 1)
        self.head.bias.data[: len(Plane)] = -4

    def forward(self, pixels: Tensor) -> Tensor:
        fine = self.fine(pixels)
        middle = self.middle(fine)
        middle = middle + self.middle_more(middle)
        coarse = self.coarse(middle)
        coarse = self.from_coarse(coarse + self.coarse_more(coarse))
        middle = self.middle_up(middle + nn.functional.interpolate(coarse, scale_factor=2.0))
        return self.head(self.fine_up(fine + self.from_middle(middle)))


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
