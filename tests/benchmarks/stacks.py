"""`chips read` on rendered photographs, which mix colours as hardly any real ones do.

python -m tests.benchmarks.stacks [--stacks 1000]
"""

import argparse
from collections import Counter
from itertools import count, islice

import cv2

from tools.training.chips.scenes import SCENES_A_SET, designs_of, scene
from vision.chips.counting import ChipDoubt
from vision.chips.photographs import StackReader
from vision.chips.planes import COLOURS, MOST_CHIPS

FIRST_SEED = 10**9  # training counts its seeds up from 0


def photographs(first=FIRST_SEED):
    """As hard as those of training: each picture, its chips, and the colours of their set."""
    for seed in count(first):
        made = scene(seed, whole=False)
        if 0 < len(made.names) <= MOST_CHIPS and not made.blocked:
            colours = [design.name for design in designs_of(seed // SCENES_A_SET)]
            yield made.picture, [COLOURS[name] for name in made.names], colours


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--stacks", type=int, default=1000)
    cv2.setNumThreads(1)
    reader, tally = StackReader(), Counter()
    for picture, chips, colours in islice(photographs(), parser.parse_args().stacks):
        read = reader.read(picture, colours)
        outcome = "refused" if isinstance(read, ChipDoubt) else "read" if read == chips else "WRONG"
        tally["mixed" if len(set(chips)) > 1 else "one colour", outcome] += 1
    for (kind, outcome), stacks in sorted(tally.items()):
        print(f"{kind}: {stacks} {outcome}")


if __name__ == "__main__":
    main()
