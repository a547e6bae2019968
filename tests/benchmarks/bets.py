"""The bet reader on rendered rounds of seven seats: what it reads, and the CPU that it takes.

python -m tests.benchmarks.bets [--tables 50] [--rounds 40] [--first 1000]
"""

import argparse
import time
from collections import Counter
from dataclasses import replace
from statistics import median

import cv2
import numpy as np

from simulators.render.chips.felt import CHIPS, ChipStack, FeltStage, ReachingHand
from simulators.render.paint import spread
from tests.vision.felts import taught
from vision.chips.layout import Spot
from vision.chips.setting_up import SetUpError

LATE_EVERY = 10  # rounds


def any_stack(rng, chips):
    order = rng.permutation(chips).tolist() if rng.random() < 0.3 else sorted(chips, reverse=True)
    return ChipStack(tuple(order), int(rng.integers(2**31)), spread(rng, 0.004, 0.02))


def any_chips(rng):
    """Up to 20, and 4 at the median, of one to three values."""
    values = rng.choice([*CHIPS], rng.integers(1, 4), replace=False)
    return rng.choice(values, int(spread(rng, 1, 21))).tolist()


def any_bets(rng):
    """Every seat bets Jump and Out, and half of them the side bet."""
    stacks = {}
    for seat in range(1, 8):
        chips = any_chips(rng)
        stacks |= {Spot(seat, wager): any_stack(rng, chips) for wager in ("jump", "out")}
        if rng.random() < 0.5:
            stacks[Spot(seat, "doubles")] = any_stack(rng, any_chips(rng))
    return stacks


def judge(tally, name, readings, stacks):
    for spot, reading in readings.items():
        chips = stacks[spot].chips if spot in stacks else ()
        tally[name, "spots"] += 1
        if reading.doubt:
            tally[name, reading.doubt.name] += 1
        elif reading.chips == chips:
            tally[name, "read"] += 1
        else:
            tally[name, "WRONG"] += 1
            print(f"WRONG at {spot}, {name}: read {reading.chips} for {chips}")


def timed(times, name, work, *arguments):
    start = time.process_time()
    result = work(*arguments)
    times.setdefault(name, []).append(time.process_time() - start)
    return result


def play(stage, reader, rng, number, tally, times):
    stacks = any_bets(rng)
    frame = stage.frame(stacks)
    bets = timed(times, "all spots", reader.read, frame, True)
    judge(tally, "bets", bets, stacks)
    tally["rounds", "all"] += 1
    for seat in range(1, 8):
        jump, out = (bets[Spot(seat, wager)].cents for wager in ("jump", "out"))
        wrong = jump == out and jump not in (None, sum(stacks[Spot(seat, "out")].chips))
        tally["rounds", "seats with Jump and Out alike but WRONG"] += wrong
    tally["rounds", "with no key"] += not any(each.doubt for each in bets.values())
    reader.confirm({spot: sum(stack.chips) for spot, stack in stacks.items()})
    if number % LATE_EVERY != 1:
        return
    jpeg = cv2.imencode(".jpg", frame, [cv2.IMWRITE_JPEG_QUALITY, 85])[1]
    timed(times, "decoding", cv2.imdecode, jpeg, cv2.IMREAD_COLOR)
    timed(times, "nothing moved", reader.read, stage.frame(stacks))

    # A hand comes, adds or takes a chip, and goes.
    spot = [*stacks][rng.integers(len(stacks))]
    hand = ReachingHand(spot, rng.uniform(0.5, 1), rng.random() < 0.3, number)
    judge(tally, "under a hand", reader.read(stage.frame(stacks, [hand])), stacks)
    chips = stacks[spot].chips
    chips = chips[:-1] if len(chips) == 20 or rng.random() < 0.5 else (*chips, chips[-1])
    stacks[spot] = replace(stacks[spot], chips=chips)
    after = reader.read(stage.frame(stacks))
    judge(tally, "after a late chip", after, stacks)
    outcome = "unsure" if after[spot].doubt else "read" if after[spot].chips == chips else "MISSED"
    tally["late chips", outcome] += 1


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=50)
    parser.add_argument("--rounds", type=int, default=40, help="at each table")
    parser.add_argument("--first", type=int, default=1000, help="the first table's seed")
    parser.add_argument("--touch", action="store_true", help="felts without marks")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    tally, times, shares = Counter(), {}, []
    for seed in range(options.first, options.first + options.tables):
        stage, rng = FeltStage(seed, marked=not options.touch), np.random.default_rng(seed)
        try:
            reader = taught(stage, options.touch)
        except SetUpError as error:
            print(f"Table {seed} was not set up: {error}")
            tally["tables", "not set up"] += 1
            continue
        tally["tables", "set up"] += 1
        before = tally["bets", "read"]
        for number in range(options.rounds):
            play(stage, reader, rng, number, tally, times)
        shares.append((tally["bets", "read"] - before) / options.rounds / len(stage.places))
    for name in dict.fromkeys(name for name, _ in tally):
        print(
            f"{name}: {', '.join(f'{n} {what}' for (of, what), n in tally.items() if of == name)}"
        )
    print(f"spots read at the worst, median and best table: {np.percentile(shares, [0, 50, 100])}")
    for name, spent in times.items():
        ratio = median(spent) / median(times["decoding"])
        print(f"{name}: {median(spent) * 1000:.1f} ms, {ratio:.2f} of decoding")


if __name__ == "__main__":
    main()
