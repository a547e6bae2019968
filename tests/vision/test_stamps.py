"""A point that nobody has touched is known again."""

import numpy as np

from simulators.board.tableau import Tableau
from tests.jumpbar import flat_board
from vision.board.geometry import POINTS, Geometry, as_corners
from vision.board.stamps import Stamps
from vision.board.stillness import TopDownImage


def test_the_same_pixels_keep_their_stamp_until_what_was_read_there_is_ruled_out():
    geometry = Geometry(as_corners(flat_board.CORNERS))
    image = TopDownImage(flat_board.draw(Tableau()), geometry)
    stamps = Stamps(geometry, image)
    faint, fainter, gone = (
        stamps.of(image, np.tile(none_or_one, (POINTS, 1)), [])[0]
        for none_or_one in ((-1.0, -0.5), (-0.5, -1.0), (0.0, -8.8))
    )
    assert faint == fainter != gone
