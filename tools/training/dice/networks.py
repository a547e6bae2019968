"""The networks. All are plain convolutions, which every version of cv2.dnn runs quickly."""

import torch
from torch import Tensor, nn

from vision.dice.faces import ANSWERS, FEATURES
from vision.dice.finder import MAPS
from vision.dice.level_maps import CELLS


def _layer(inputs: int, outputs: int, stride: int = 1, kernel: int = 3) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, kernel // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


def _twice_the_size(features: Tensor) -> Tensor:
    return nn.functional.interpolate(features, scale_factor=2.0)


class FinderNetwork(nn.Module):  # type: ignore[misc,unused-ignore]
    """A picture in; for each cell of 8 px, a 2x2 block of each of the finder's maps out."""

    def __init__(self) -> None:
        super().__init__()
        self.near = nn.Sequential(
            _layer(3, 16, 2), _layer(16, 24, 2), _layer(24, 48, 2), _layer(48, 48)
        )
        self.wide = nn.Sequential(
            _layer(48, 64, 2), _layer(64, 64), _layer(64, 64), _layer(64, 48, kernel=1)
        )
        maps = nn.Conv2d(48, 4 * MAPS, 1)
        nn.init.constant_(maps.bias[:8], -4)  # dice and hands are rare
        self.head = nn.Sequential(_layer(48, 48), maps)

    def forward(self, picture: Tensor) -> Tensor:
        near = self.near(picture)
        return self.head(near + _twice_the_size(self.wide(near)))


class FaceNetwork(nn.Module):  # type: ignore[misc,unused-ignore]
    """A crop in; out, its answers, a map of its pips in 2x2 blocks, and its features."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(_layer(3, 24, 2, kernel=5), _layer(24, 24))
        self.middle = nn.Sequential(_layer(24, 48, 2), _layer(48, 48))
        self.coarse = nn.Sequential(_layer(48, 80, 2), _layer(80, 80))
        self.coarse_back, self.middle_back = _layer(80, 48, kernel=1), _layer(48, 24)
        self.answers = nn.Sequential(
            _layer(80, 80, 2),
            nn.Flatten(),
            nn.Linear(720, FEATURES),
            nn.ReLU(),
            nn.Linear(FEATURES, ANSWERS),
        )
        pips = nn.Conv2d(16, 4, 1)
        nn.init.constant_(pips.bias, -4)
        self.pips = nn.Sequential(_layer(24, 16), pips)

    def forward(self, crops: Tensor) -> tuple[Tensor, ...]:
        fine = self.fine(crops)
        middle = self.middle(fine)
        return self._outputs(fine, middle, self.coarse(middle))

    def _outputs(self, fine: Tensor, middle: Tensor, coarse: Tensor) -> tuple[Tensor, ...]:
        context = self.middle_back(middle + _twice_the_size(self.coarse_back(coarse)))
        *hidden, last = self.answers
        features = coarse
        for layer in hidden:
            features = layer(features)
        return last(features), self.pips(fine + _twice_the_size(context)), features


class TableNetwork(FaceNetwork):
    """A face reader that also gives its map of levels."""

    def __init__(self) -> None:
        super().__init__()
        self.fine.requires_grad_(False)  # long since learnt, and the slowest layers to train
        levels = nn.Linear(160, CELLS**2)
        nn.init.constant_(levels.bias, -2)
        self.levels = nn.Sequential(
            _layer(80, 64, 2), nn.Flatten(), nn.Linear(576, 160), nn.ReLU(), levels
        )

    def _outputs(self, fine: Tensor, middle: Tensor, coarse: Tensor) -> tuple[Tensor, ...]:
        return *super()._outputs(fine, middle, coarse), self.levels(coarse)


class Rough(nn.Module):  # type: ignore[misc,unused-ignore]
    """Runs a network in bfloat16, and gives its answers in float32 for the loss."""

    def __init__(self, network: nn.Module) -> None:
        super().__init__()
        self.network = network

    def forward(self, pixels: Tensor) -> Tensor | tuple[Tensor, ...]:
        with torch.autocast("cpu", torch.bfloat16):
            answers = self.network(pixels)
        return (
            tuple(it.float() for it in answers) if isinstance(answers, tuple) else answers.float()
        )


def as_tensor(array: object) -> Tensor:
    tensor = torch.as_tensor(array)
    return tensor.contiguous(memory_format=torch.channels_last) if tensor.ndim == 4 else tensor
