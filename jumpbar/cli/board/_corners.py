"""The --corners option, which `board read` and `board transcribe` share."""

import re

import click
import cv2
import numpy as np

from vision.board.geometry import Corners, as_corners, is_field
from vision.reading import Frame

_OVERHANG = 0.25  # of the picture, by which a corner may lie outside it
_LEAST_AREA = 0.005


def _parse(_context: click.Context, _option: click.Parameter, text: str | None) -> Corners | None:
    if text is None:
        return None
    try:
        corners = as_corners([float(part) for part in re.split(r"[,\s]+", text.strip())])
    except ValueError:
        raise click.BadParameter("give eight numbers, as X,Y,X,Y,X,Y,X,Y.") from None
    if not all(-_OVERHANG <= share <= 1 + _OVERHANG for corner in corners for share in corner):
        raise click.BadParameter("give fractions of the picture's width and height, from 0 to 1.")
    if not is_field(corners):
        raise click.BadParameter(
            "give them in order: top left, top right, bottom right, bottom left."
        )
    if cv2.contourArea(np.array(corners, np.float32)) < _LEAST_AREA:
        raise click.BadParameter("they are too close together to hold a board.")
    return corners


option = click.option(
    "--corners",
    metavar="X,Y,X,Y,X,Y,X,Y",
    callback=_parse,
    help="The playing field's inner corners, roughly, as fractions of the picture: top left, "
    "top right, bottom right, bottom left. Without them, the board is searched for.",
)


def in_pixels(corners: Corners | None, frame: Frame) -> Corners | None:
    return corners and as_corners(np.array(corners) * frame.shape[1::-1])
