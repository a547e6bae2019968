"""Films with stretches cut out or blocked: a turn is recorded rightly, or is a doubt."""

import random

import pytest
from msgspec.structs import replace

from controller.games.backgammon.board import START
from controller.games.backgammon.camera.recording import Recording, TurnLine
from simulators.board.games import SimulatedPlay, game
from simulators.board.players import HABIT_RATES, Players
from tests.controller.backgammon.camera.scenes import LiveGame, scenes_of, settle

RATES = HABIT_RATES | {"illegal-play": 0, "hidden-throw": 0.04}
AROUND = 60  # scenes, on each side of the cut


def cut_film(seed):
    """Its scenes, and each true turn as its player, its boards before and after, and its roll."""
    rng, items = random.Random(seed), list(game(Players(seed, RATES)))
    plays, scenes = [it for it in items if isinstance(it, SimulatedPlay)], list(scenes_of(items))
    start = rng.randrange(1, len(scenes) - 30)
    after = scenes[start + rng.randint(2, 25) :][:AROUND]
    after[0] = replace(after[0], blind_s=5.0 * (seed % 3 == 0))
    befores = [START, *(it.board for it in plays)]
    truth = {
        (it.player, before, it.board, roll)
        for before, it in zip(befores, plays, strict=False)
        for roll in (tuple(sorted(it.dice)), None)
    }
    return [*scenes[:start][-AROUND:], *after], truth


def faults(seed):
    scenes, truth = cut_film(seed)
    lines = list(Recording(("Ann", "Bob")).take(settle(scenes)))
    turns = [it for it in lines if isinstance(it, TurnLine)]
    assert turns
    found = [it for it in lines if getattr(it, "kind", None) == "illegal"]
    found += (
        it
        for it in turns
        if (it.player, it.before, it.after, it.dice and it.dice[::-1]) not in truth
    )
    live = LiveGame()
    for scene in scenes:
        live.see(scene)
        found += [live.question] if live.question and live.question.kind == "illegal" else []
    return found + [
        it
        for it in live.turns
        if (it.player, it.before, it.board, None if it.assumed else tuple(sorted(it.faces)))
        not in truth
    ]


@pytest.mark.parametrize("seed", [0, 118, 160, 263, 273, 298, 459, 460])
def test_a_cut_makes_no_wrong_turn_and_no_accusation(seed):
    assert faults(seed) == []
