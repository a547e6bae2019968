"""Casino Backgammon written a second time, from the rules alone. It imports none of the product."""

from fractions import Fraction

JUMP_PAYS = {1: Fraction(3, 5), 2: 2, 3: 4, 4: 10, 5: 40}
OUT_PAYS = {1: 1, 2: 1, 3: Fraction(5, 2), 4: 5, 5: 9}


def deal(point, three_rolls, stake, side_bet):
    """How many of the rolls are thrown, and each bet's net with the roll that settles it."""
    (a, b), second, third = three_rolls
    jumped = a > point and b > point
    settled = {"jump": (1, stake * JUMP_PAYS[point] if jumped else -stake)}

    to_go = _move([point + 7 - a, point + 7 - b], second)
    thrown = 2
    if max(to_go) <= 0:
        settled["out"] = (2, stake * OUT_PAYS[point])
    if (a == b or second[0] == second[1]) and (side_bet or max(to_go) > 0):
        thrown = 3
        to_go = _move(to_go, third)
    if "out" not in settled:
        settled["out"] = (thrown, stake * OUT_PAYS[point] if max(to_go) <= 0 else -stake)

    if side_bet:
        pairs = [x for x, y in three_rolls[:thrown] if x == y]
        alike = pairs.count(pairs[0]) if pairs else 0
        pays = {(0, 0): -1, (1, 1): 1, (2, 1): 3, (2, 2): 8, (3, 3): 300}.get(
            (len(pairs), alike), 20
        )
        settled["doubles"] = (thrown, side_bet * pays)
    return thrown, settled


def _move(to_go, roll):
    return [max(to_go) - max(roll), min(to_go) - min(roll)]
