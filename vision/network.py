"""Runs a trained network through cv2.dnn."""

from pathlib import Path

import cv2
import numpy as np

from vision.reading import Frame

WEIGHTS = Path(__file__).with_name("weights")

_NEIGHBOURS = np.ones((3, 3), np.uint8)


def load(name: str, folder: Path = WEIGHTS) -> cv2.dnn.Net:
    return cv2.dnn.readNetFromONNX(str(folder / f"{name}.onnx"))


def unblocked(blocks: Frame) -> Frame:
    """Maps that a network gave at half size, as four planes each, at their full size."""
    count, planes, rows, columns = blocks.shape
    split = blocks.reshape(count, planes // 4, 2, 2, rows, columns)
    return split.transpose(0, 1, 4, 2, 5, 3).reshape(count, planes // 4, 2 * rows, 2 * columns)


def sigmoid(logits: Frame) -> Frame:
    chances: Frame = 0.5 + 0.5 * np.tanh(logits / 2)
    return chances


def peaks(heat: Frame, least: float) -> list[tuple[int, int]]:
    """The row and column of each local maximum that is at least this hot, the hottest first."""
    found = np.flatnonzero(heat >= np.maximum(cv2.dilate(heat, _NEIGHBOURS), least))
    cells = (divmod(index, heat.shape[1]) for index in found.tolist())
    return sorted(cells, key=lambda cell: -heat[cell])
