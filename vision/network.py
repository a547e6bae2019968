"""Runs a trained network through cv2.dnn."""

from pathlib import Path

import cv2
import numpy as np

from vision.reading import Frame

WEIGHTS = Path(__file__).with_name("weights")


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
    rows, columns = np.nonzero((heat >= least) & (heat >= cv2.dilate(heat, np.ones((3, 3)))))
    return sorted(zip(rows.tolist(), columns.tolist(), strict=True), key=lambda cell: -heat[cell])
