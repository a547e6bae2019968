"""What the doubling cube's place means: it goes to the side of the player who takes it."""

import math

from controller.games.backgammon.camera.seating import BoardOrientation

MOVED = 0.15  # of the field
OWNED = 0.17  # how far from the middle, toward a player, a cube is his
EDGE = 0.03  # a cube further into the field than this, and off the bar, is on offer
BAR_REACH = 0.06
CENTRE = (0.5, 0.5)

FieldPlace = tuple[float, float]


def has_moved(place: FieldPlace, earlier: FieldPlace) -> bool:
    return math.dist(place, earlier) >= MOVED


def is_on_offer(place: FieldPlace) -> bool:
    x, y = place
    return EDGE < x < 1 - EDGE and abs(x - 0.5) > BAR_REACH and abs(y - 0.5) < 1.5 * OWNED


def is_centred(place: FieldPlace) -> bool:
    return abs(place[1] - 0.5) <= OWNED and not is_on_offer(place)


def holder(place: FieldPlace, seating: BoardOrientation) -> int | None:
    """The player on whose side it stands."""
    if is_centred(place) or is_on_offer(place):
        return None
    return seating.bottom if place[1] > 0.5 else 1 - seating.bottom
