"""Two dice, as both games see them."""

from controller.refusal import Refused

FACES = range(1, 7)

# In the order they were seen: left to right in the picture, or as the shaker reported them.
Roll = tuple[int, int]


def check_roll(roll: Roll) -> None:
    for face in roll:
        if face not in FACES:
            raise Refused(f"A die shows 1 to 6, not {face}.")


def is_double(roll: Roll) -> bool:
    return roll[0] == roll[1]


def ascending(roll: Roll) -> Roll:
    return min(roll), max(roll)
