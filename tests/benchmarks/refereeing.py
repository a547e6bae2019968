"""Rendered games, refereed live: `python -m tests.benchmarks.refereeing [BOARDS] [TURNS]`.

Every frame goes through the motion gate, ten a second, and the turns go into a sitting's rules.
A turn that the camera has not entered three throws later is entered by touch.
"""

import sys
import time
from collections import Counter
from statistics import median

import cv2

from controller.dice import ascending
from controller.games.backgammon import commands as c
from controller.games.backgammon.board import facing
from controller.games.backgammon.ids import position_id
from controller.runtime.referee import CALM_S
from hardware.board_camera.watcher import Readers, SceneWatcher
from simulators.board.games import SimulatedPlay, game
from simulators.board.lens import BoardLens
from simulators.board.players import HABIT_RATES, Players
from simulators.render.board import BoardLook
from tests.controller.backgammon.camera.scenes import LiveGame

FIRST_SEED = 3_300_000  # training's looks are below a million, and seeds up to here guided changes
BOARDS, TURNS = 50, 100
SIZE, FPS = (1920, 1080), 10
TAP = 0.008  # of the picture, by which a corner is missed
PATIENCE = 5  # turns


def tapped_corners(lens, rng):
    (width, height), corners = lens.stage.size, lens.stage.geometry.corners
    return [(x / width + rng.gauss(0, TAP), y / height + rng.gauss(0, TAP)) for x, y in corners]


class Match:
    """One board, its players, and a table that nobody touches until it is well behind."""

    def __init__(self, seed, readers, size=SIZE):
        self.players, self.lens = (
            Players(seed, HABIT_RATES),
            BoardLens(BoardLook.random(seed), size),
        )
        self.watcher = SceneWatcher(readers, tapped_corners(self.lens, self.players.rng))
        self.tally, self.delays_s = Counter(), []
        self.at_s = self.changed_s = 0.0

    def play(self, turns):
        while turns > 0:
            self.live, self.due, self.asked = LiveGame(), [], None
            for item in game(self.players):
                if not isinstance(item, SimulatedPlay):
                    self.show(item)
                elif (turns := turns - 1) < 0:
                    break
                else:
                    self.begin(item)
            self.tally["tapped"] += len(self.due)
        return self

    def begin(self, turn):
        self.due.append(turn)
        if len(self.due) > PATIENCE and not self.live.game.result:
            late = self.due.pop(0)
            position = position_id(facing(late.board, 1 - late.player))
            self.tally["tapped"] += 1
            if self.live.game.dice:
                self.live.does(c.ThrowAgain("By touch"))
            self.live.taps(c.SetPosition(position, "By touch", 1 - late.player))

    def show(self, tableau):
        live, frame, rested_s = self.live, self.lens.draw(tableau), self.at_s
        for _ in range(max(1, round(tableau.held_s * FPS))):
            self.at_s += 1 / FPS
            if scene := self.watcher.see(frame, self.at_s):
                self.changed_s = self.at_s if live.camera.see(scene, live.state) else self.changed_s
                dice = live.game and live.game.dice
                live.follow()
                if live.game and live.game.dice and live.game.dice != dice:
                    self.score_roll(tableau, self.at_s - rested_s)
                self.score_turns()
            view = live.camera.view(calm=self.at_s - self.changed_s >= CALM_S, in_view=True)
            kind = view.question.kind if view.question and not live.game.result else None
            if kind not in (None, self.asked):
                truly = kind == "illegal" and self.players.is_illegal
                self.tally["illegal plays called" if truly else f"questions of kind {kind}"] += 1
            self.asked = kind

    def score_roll(self, tableau, delay_s):
        right = ascending(self.live.game.dice) == ascending(self.players.roll)
        self.tally["rolls right" if right else "rolls shown wrongly"] += 1
        if right and tableau.dice:
            self.delays_s.append(delay_s)

    def score_turns(self):
        for made in self.live.turns:
            said = made.player, made.assumed or ascending(made.faces), made.board
            truths = [(it.player, made.assumed or ascending(it.dice), it.board) for it in self.due]
            self.tally["rolls marked as unseen"] += made.assumed
            if said in truths:
                self.tally["tapped"] += truths.index(said)
                del self.due[: truths.index(said) + 1]
            self.tally["untouched" if said in truths else "wrong"] += 1
        self.live.turns.clear()


def main(boards=BOARDS, turns=TURNS, first=FIRST_SEED):
    cv2.setNumThreads(1)
    readers, total, delays_s, start = Readers(), Counter(), [], time.process_time()
    for seed in range(first, first + boards):
        match = Match(seed, readers).play(turns)
        total += match.tally
        total["illegal plays made"] += match.players.slips["illegal-play"]
        delays_s += match.delays_s
        print(f"  board {seed}: {dict(+match.tally)}", flush=True)
    played = total["untouched"] + total["tapped"]
    print(f"{played} turns on {boards} boards: {total['wrong']} wrong")
    print(f"  {total['untouched']} with no tap ({total['untouched'] / played:.1%})")
    print(f"  {dict(total)}")
    slowest = sorted(delays_s)[int(0.99 * len(delays_s))]
    print(f"  a roll shows {median(delays_s):.1f} s after its dice rest; 99% by {slowest:.1f} s")
    print(f"  {(time.process_time() - start) / played:.2f} s of CPU a turn, drawing included")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
