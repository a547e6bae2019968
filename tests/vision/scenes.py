"""Rendered frames of a tray, and a reader that is told what each one shows."""

from functools import cache

import cv2
import numpy as np

from simulators.render import CASINO, Hand, Stage
from simulators.tumble import poses
from simulators.world import Toss
from vision.reading import Cause, DiceReading, ReadDie

SIZE = (640, 480)


@cache
def stage():
    return Stage(CASINO, SIZE)


class Scene:
    """A frame with its true reading. Flying dice are read too, so only the watcher can refuse."""

    def __init__(self, frame, reading):
        self.frame, self.reading = frame, reading

    def lit(self, gain):
        return Scene(cv2.convertScaleAbs(self.frame, alpha=gain), self.reading)

    def shaded_left_of(self, x):
        frame = self.frame.copy()
        frame[:, : int(x)] //= 2
        return Scene(frame, self.reading)

    def shifted(self, across):
        dice = tuple(
            ReadDie(die.face, die.x + across, die.y, die.size) for die in self.reading.dice
        )
        return Scene(np.roll(self.frame, across, axis=1), DiceReading(dice))

    def refused(self, cause):
        return Scene(self.frame, DiceReading.refused(cause, "Refused."))

    def misread(self, face):
        first, *others = self.reading.dice
        return Scene(
            self.frame, DiceReading((ReadDie(face, first.x, first.y, first.size), *others))
        )


def showing(dice, hand=None):
    frame = stage().draw(dice, hand=hand)
    if hand:
        return Scene(frame, DiceReading.refused(Cause.HAND, "A hand."))
    tops = [
        (pose.face, *stage().lens.project(pose.centre + np.array([0, 0, 0.5]))) for pose in dice
    ]
    return Scene(frame, DiceReading(tuple(ReadDie(*top, stage().die_px) for top in tops)))


def dice_of(faces, number=1, progress=1):
    return poses(Toss(number, faces, seed=number), progress, stage().reach)


@cache
def rest(faces, number=1):
    return showing(dice_of(faces, number))


@cache
def flight(faces, number=1, frames=12):
    return [showing(dice_of(faces, number, step / frames)) for step in range(frames)]


@cache
def under_a_hand(faces, number=1, away=0):
    dice = dice_of(faces, number)
    return showing(dice, Hand(dice[0].x + 1, dice[0].y + away, turn=-1.2))


def wave(faces, number=1):
    return [under_a_hand(faces, number, away) for away in (8, 4, 0, 0, 0, 0, 0, 0, 0, 4, 8)]


def write_video(path, frames, fps=30):
    height, width = frames[0].shape[:2]
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), fps, (width, height))
    for frame in frames:
        writer.write(frame)
    writer.release()
    return path
