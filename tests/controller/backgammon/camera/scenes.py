"""Scenes made straight from tableaux, as a reader with chosen faults would give them."""

import math
import random
from itertools import chain
from typing import NamedTuple

from msgspec import structs

from controller.devices.scenes import BoardScene, SeenDie
from controller.games.backgammon import commands as c
from controller.games.backgammon import events as e
from controller.games.backgammon import turns
from controller.games.backgammon.board import START, facing
from controller.games.backgammon.camera.film import FilmFollower
from controller.games.backgammon.camera.sitting import follow_sitting
from controller.games.backgammon.decide import decide
from controller.games.backgammon.game import BACKGAMMON
from controller.games.backgammon.ids import position_id
from controller.games.backgammon.state import Backgammon
from controller.games.backgammon.terms import HouseRules
from controller.throw import KeyRoll
from simulators.board.tableau import Tableau

SURE = -14.0


def scene_of(tableau, at_s=0.0, *, hidden=(), misread=None, bar=None, unread=0, blind=False):
    """`misread` maps places to counts; `unread` dice have no face, and a `blind` scene no dice."""
    layout = tableau.layout
    counts = dict(enumerate(layout.points)) | (misread or {})
    covered = {*hidden, *(place for hand in tableau.hands for place in under(hand))}
    dice = [
        SeenDie(
            die.x,
            die.y,
            None if at < unread else die.face,
            leaning(die.face),
            on_checker=die.lift > 0,
        )
        for at, die in enumerate(() if blind else tableau.dice)
        if not any(math.dist((die.x, die.y), (hand.x, hand.y)) < 0.2 for hand in tableau.hands)
    ]
    return BoardScene(
        at_s=at_s,
        points=[row(15 + (0 if at in covered else counts[at]), 31) for at in range(24)],
        bar=[row(count, 16) for count in bar or layout.bar],
        hidden=[float(place in covered) for place in range(25)],
        dice=tuple(dice),
        dice_hidden=len(dice) < len(tableau.dice) and not blind,
        cube=tableau.cube and (tableau.cube.x, tableau.cube.y),
        cube_searched=True,
        cube_found=tableau.cube and (tableau.cube.x, tableau.cube.y),
    )


def row(index, length):
    return [0.0 if each == index else SURE for each in range(length)]


def leaning(face):
    return tuple(0.6 if each == face else 0.08 for each in range(1, 7))


def under(hand):
    column = int(hand.x * 12)
    return [12 * (hand.turn < 0) + each for each in range(column - 1, column + 2) if 0 <= each < 12]


class Flaws:
    """A reader that now and then is sure of a wrong count, loses a face, or misses the dice."""

    def __init__(self, seed, rate):
        self.rng, self.rate = random.Random(seed), rate
        self.dice, self.dice_flaws = (), {}

    def __call__(self, tableau, at_s):
        rng, points = self.rng, tableau.layout.points
        if tableau.dice != self.dice:
            self.dice = tableau.dice
            self.dice_flaws = {
                "unread": rng.random() < self.rate,
                "blind": rng.random() < self.rate,
            }
        place = rng.choice([at for at, count in enumerate(points) if count])
        wrong = {place: points[place] - (1 if points[place] > 0 else -1)}
        misread = (
            wrong
            if rng.random() < self.rate and max(tableau.board)[0] == 0 == min(tableau.board)[0]
            else None
        )
        hidden = rng.sample(range(24), 2) if rng.random() < self.rate else ()
        return scene_of(tableau, at_s, hidden=hidden, misread=misread, **self.dice_flaws)


class Blinkered:
    """A reader that never sees a lone checker on some points, and never trusts some others."""

    def __init__(self, missed, doubted):
        self.missed, self.doubted = missed, doubted

    @classmethod
    def random(cls, seed):
        places = random.Random(seed).sample(range(24), 5)
        return cls(places[:3], places[3:])

    def __call__(self, tableau, at_s=0.0):
        points = tableau.layout.points
        scene = scene_of(
            tableau, at_s, misread={at: 0 for at in self.missed if abs(points[at]) == 1}
        )
        looks = zip(points, scene.hidden[:-1], strict=True)
        stamps = [
            hash((at, str(look), tableau.nudges.get(at), tableau.knock))
            for at, look in enumerate(looks)
        ]
        rows = [
            [max(chance, -2.0) for chance in row] if at in self.doubted else row
            for at, row in enumerate(scene.points)
        ]
        return structs.replace(scene, points=rows, stamps=tuple(stamps))


def scenes_of(items):
    """What comes to rest, with the dice marked that came from under a hand."""
    before = Tableau()
    for at_s, it in enumerate(items):
        if isinstance(it, Tableau) and it.held_s > 0.1:
            scene = scene_of(it, at_s)
            placed = [(die.x, die.y) for die in it.dice if before.hands and die not in before.dice]
            dice = [structs.replace(die, from_hand=(die.x, die.y) in placed) for die in scene.dice]
            yield structs.replace(scene, dice=tuple(dice))
        before = it if isinstance(it, Tableau) else before


class LiveGame:
    """A sitting's rules with the camera entering its turns, and no table round them."""

    def __init__(self, board=START, turn=None):
        self.state, self.camera, self.entered, self.turns = Backgammon(), follow_sitting(), [], []
        self.does(c.OpenSitting(10_00))
        if turn is not None:
            self.does(c.SetPosition(position_id(facing(board, turn)), "To try it", turn))

    @property
    def game(self):
        return self.state.sitting.game

    @property
    def standing(self):
        return self.camera.look_at(self.state).standing

    @property
    def question(self):
        return self.camera.view(calm=True, in_view=True).question

    def does(self, command):
        sitting, assumed = self.state.sitting, bool(getattr(command, "assumed", None))
        if isinstance(command, KeyRoll):
            events = turns.roll(sitting, command.faces)
        else:
            events = decide(sitting, command, HouseRules())
        for event in events:
            self.state = BACKGAMMON.evolve(self.state, event)
            if isinstance(event, e.Played):
                last = self.state.sitting.last_roll
                boards = last.before.board, self.game.board
                self.turns.append(Made(event.player, last.faces, event.steps, *boards, assumed))

    def taps(self, command):
        self.does(command)
        self.follow()

    def see(self, scene):
        self.camera.see(scene, self.state)
        self.follow()

    def follow(self):
        while orders := self.camera.next_orders(self.state):
            self._obey(orders)

    def answers(self, choice):
        self._obey(self.camera.answer(choice % len(self.question.choices), self.state))
        self.follow()

    def _obey(self, orders):
        for command, _ in orders.commands:
            self.does(command)
            self.entered.append(command)
        orders.then(self.state)


class Made(NamedTuple):
    player: int
    faces: tuple
    steps: tuple
    before: tuple
    board: tuple
    assumed: bool


def settle(scenes):
    follower = FilmFollower()
    return [*chain.from_iterable(map(follower.see, scenes)), *follower.finish()]
