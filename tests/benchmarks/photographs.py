"""The reader on labelled photographs: untaught, and on fixed rigs taught a third of theirs.

python -m tests.benchmarks.photographs LABELS.csv... [--rigs SOURCE,...] [--list]

Each CSV has the columns file, source, dice, faces and view.
"""

import argparse
import csv
from collections import Counter, defaultdict
from pathlib import Path
from typing import NamedTuple

import cv2

from tests.benchmarks.reading import learn
from vision.dice.reader import DiceReader
from vision.dice.tray import TrayReader

APART = ("casino", "byler_lowres")  # sources that are reported alone
THIRDS = "first", "second", "last", "every third"


class Photograph(NamedTuple):
    path: Path
    source: str
    view: str
    dice: int
    faces: tuple[int, ...] | None  # None where it must be refused

    @property
    def group(self):
        if self.faces is None:
            return "unreadable"
        return self.source if self.source in APART else self.view

    def frame(self):
        return cv2.imread(str(self.path))

    def outcome(self, reading):
        if reading.refusal:
            return "refused"
        return "read" if tuple(sorted(reading.faces)) == self.faces else "WRONG"


def load(labels):
    with labels.open(newline="") as file:
        return [
            Photograph(
                labels.parent / row["file"],
                row["source"],
                row["view"],
                int(row["dice"]),
                None if row["faces"] in ("", "?") else tuple(map(int, row["faces"].split())),
            )
            for row in csv.DictReader(file)
        ]


def split(photographs, third):
    """Those to teach with, and the rest."""
    size = len(photographs) // 3
    start = THIRDS.index(third) * size
    taught = photographs[::3] if third == "every third" else photographs[start : start + size]
    return taught, [it for it in photographs if it not in taught]


def outcomes(reader, photographs, *, listed=False):
    found = {}
    for it in photographs:
        reading = reader.read(it.frame(), it.dice)
        found[it] = it.outcome(reading)
        if found[it] == "WRONG" or (listed and reading.refusal and it.faces):
            print(f"  {it.path.parent.name}/{it.path.name} {it.faces}:", reading.refusal or "WRONG")
    return found


def as_two_dice(reader, photographs):
    """Those that plainly hold some other number of dice, read as a throw of two."""
    others = [it._replace(dice=2, faces=None) for it in photographs if it.faces and it.dice != 2]
    return Counter(outcomes(reader, others).values())


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("labels", type=Path, nargs="+")
    parser.add_argument("--rigs", default="casino,skovy,kingjacker", help="each one fixed camera")
    parser.add_argument("--list", action="store_true", help="name each refusal")
    options = parser.parse_args(arguments)
    cv2.setNumThreads(1)
    plain, rigged, untaught = DiceReader(), TrayReader(), {}
    for labels in options.labels:
        found, groups = outcomes(plain, load(labels), listed=options.list), defaultdict(Counter)
        for it, outcome in found.items():
            groups[it.group][outcome] += 1
        for group, tally in groups.items():
            print(f"{labels.parent.name}, {group}: {tally.total()}", dict(tally))
        print(f"{labels.parent.name}, as two dice:", dict(as_two_dice(plain, found)))
        untaught |= found
    for source in filter(None, options.rigs.split(",")):
        for third in THIRDS:
            taught, rest = split([it for it in untaught if it.source == source], third)
            rigged.rig = learn(plain, ((it.frame(), it.faces) for it in taught if it.faces))
            after = Counter(outcomes(rigged, rest, listed=options.list).values())
            before = Counter(untaught[it] for it in rest)
            print(f"{source}, {third}: untaught {dict(before)}, taught {dict(after)}")


if __name__ == "__main__":
    main()
