"""How often the watch on the dice alarms on fair sets, and how soon on loaded ones.

Many sets are rolled side by side with numpy, and looked at after every roll. The evidence is
worked out a second way, roll by roll, and every alarm is confirmed by the table's own `FaceTally`.
"""

from math import log

import numpy as np

from controller.floor.fairness import ALARM_ODDS, PRIOR_THROWS, FaceTally

FAIR = np.full(6, 1 / 6)


def favouring(face, share):
    return np.where(np.arange(1, 7) == face, share, (1 - share) / 5)


def independent(first, second):
    return np.outer(first, second)


def doubling(share):
    """Each die is fair by itself, but the two match this often."""
    return np.where(np.eye(6, dtype=bool), share / 6, (1 - share) / 30)


def rolls_to_alarm(chances, sets, life, seed=1):
    """For each set, the roll on which it alarmed, or infinity. `chances` is 6 by 6."""
    random, each = np.random.default_rng(seed), np.arange(sets)
    faces, doubles = np.zeros((sets, 6), dtype=np.int32), np.zeros(sets, dtype=np.int32)
    on_faces, on_doubles, alarmed = np.zeros(sets), np.zeros(sets), np.full(sets, np.inf)
    for rolled in range(life):
        first, second = np.divmod(random.choice(36, sets, p=chances.ravel()), 6)
        for seen, die in enumerate((first, second), start=2 * rolled):
            on_faces += _bet(faces[each, die], seen, 1 / 6)
            faces[each, die] += 1
        double = first == second
        alike = np.where(double, doubles, rolled - doubles)
        on_doubles += _bet(alike, rolled, np.where(double, 1 / 6, 5 / 6))
        doubles += double
        over = np.logaddexp(on_faces, on_doubles) >= log(2 * ALARM_ODDS)
        for index in np.flatnonzero(over & np.isinf(alarmed)):
            assert FaceTally(tuple(faces[index].tolist()), int(doubles[index])).suspect
            alarmed[index] = rolled + 1
        if np.isfinite(alarmed).all():
            break
    return alarmed


def _bet(alike, seen, fair):
    """How much likelier this outcome was to one who learns from the past than to fair dice."""
    return np.log((PRIOR_THROWS * fair + alike) / (PRIOR_THROWS + seen) / fair)


LOADED = {
    "both dice show a six 1/4 of the time": independent(favouring(6, 1 / 4), favouring(6, 1 / 4)),
    "one shows a six, the other a one, 1/4": independent(favouring(6, 1 / 4), favouring(1, 1 / 4)),
    "one die shows a six 1/4 of the time": independent(favouring(6, 1 / 4), FAIR),
    "both dice show a six 1/5 of the time": independent(favouring(6, 1 / 5), favouring(6, 1 / 5)),
    "fair faces, but doubles 1/4 of the time": doubling(1 / 4),
    "fair faces, but doubles 1/3 of the time": doubling(1 / 3),
}


def main(fair_sets=20_000, life=5_000, loaded_sets=1_000):
    false = np.isfinite(rolls_to_alarm(independent(FAIR, FAIR), fair_sets, life)).sum()
    print(f"{fair_sets:,} fair sets of {life:,} rolls: {false} alarmed", end=" ")
    print(f"({1000 * false / fair_sets:.2f} in 1,000; the target is at most 1)")
    for name, chances in LOADED.items():
        rolls = rolls_to_alarm(chances, loaded_sets, life)
        median, most = np.quantile(rolls, [0.5, 0.95], method="higher")
        print(f"{name:42} median {median:6,.0f} rolls, 95% by {most:6,.0f}")


if __name__ == "__main__":
    main()
