"""Scenes made straight from tableaux, as a reader with chosen faults would give them."""

import math
import random

from msgspec import structs

from controller.devices.scenes import BoardScene, SeenDie
from controller.games.backgammon.board import facing, moved
from controller.games.backgammon.camera.calls import Restart, Standing, Thrown, Turn
from controller.games.backgammon.camera.follower import Follower

SURE = -14.0


def scene_of(tableau, at_s=0.0, *, hidden=(), misread=None, bar=None, unread=0, blind=False):
    """`misread` maps places to counts; `unread` dice have no face, and a `blind` scene no dice."""
    layout = tableau.layout
    counts = dict(enumerate(layout.points)) | (misread or {})
    covered = {*hidden, *(place for hand in tableau.hands for place in under(hand))}
    dice = [
        SeenDie(die.x, die.y, None if at < unread else die.face, leaning(die.face), die.lift > 0)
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


class LiveGame:
    """The least that a game must do for a follower, with a list of what it was told."""

    def __init__(self, standing):
        self.standing, self.follower, self.calls = standing, Follower(), []

    @property
    def turns(self):
        return [call for call in self.calls if isinstance(call, Turn)]

    def see(self, scene, **more):
        self.follower.see(scene, **more)
        self.follow()

    def follow(self):
        while call := self.follower.call(self.standing):
            self.enter(call)

    def enter(self, call):
        board, turn, _ = self.standing
        match call:
            case Thrown((first, second)) if turn is None:
                if first != second:
                    self.standing = Standing(board, int(second > first), call.faces)
            case Thrown(faces):
                self.standing = Standing(board, turn, faces)
            case Turn(player, _, steps):
                assert facing(moved(facing(board, player), *steps), player) == call.board
                self.standing = (
                    None if call.board[player][0] == 15 else Standing(call.board, 1 - player)
                )
            case Restart(board, turn):
                self.standing = Standing(board, turn)
        self.calls.append(call)
        self.follower.entered(call, self.standing)
