"""How fast legal backgammon plays are generated, against a search that tries every order."""

import json
import sys
import time
from itertools import permutations
from pathlib import Path

from controller.games.backgammon.board import facing, moved
from controller.games.backgammon.events import Rolled
from controller.games.backgammon.evolve import evolve
from controller.games.backgammon.ids import parse_position_id
from controller.games.backgammon.plays import dice_to_play, legal_plays, legal_steps
from tests.controller.backgammon.dealer import Dealer, play_games

PASSES = 5


def cases_in(path):
    lines = map(json.loads, path.read_text().splitlines())
    return [(parse_position_id(line["position"]), tuple(line["dice"])) for line in lines]


def cases_from_seeded_games():
    sitting, cases = None, []
    for event in play_games(Dealer(), games=60, seed=1).events:
        sitting = evolve(sitting, event)
        if isinstance(event, Rolled):
            cases.append((facing(sitting.game.board, event.player), event.faces))
    return cases


def every_order(position, roll):
    """The plain recursion, before any rule of which dice must be played."""

    def ends(position, dice):
        steps = legal_steps(*position, dice[0]) if dice else []
        return {end for step in steps for end in ends(moved(position, step), dice[1:])} or {
            position
        }

    return {end for dice in set(permutations(dice_to_play(roll))) for end in ends(position, dice)}


def mean_us(generate, cases):
    """Processor time of the best pass, so that other work on the machine counts for little."""

    def one_pass():
        started = time.process_time()
        for case in cases:
            generate(*case)
        return time.process_time() - started

    return min(one_pass() for _ in range(PASSES)) / len(cases) * 1e6


def main():
    """Takes a file in the input format of `jumpbar plays`; without one, seeded games serve."""
    cases = cases_in(Path(sys.argv[1])) if sys.argv[1:] else cases_from_seeded_games()
    ours, plain = mean_us(legal_plays, cases), mean_us(every_order, cases)
    print(f"{len(cases):,} cases: {ours:.0f} µs a case, {plain / ours:.1f} times as fast as")
    print(f"trying every order of the steps ({plain:.0f} µs). Best of {PASSES} passes.")


if __name__ == "__main__":
    main()
