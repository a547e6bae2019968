"""Films of a board in flat colours. Nothing like it is in the reader's training."""

import random
from dataclasses import replace

import cv2
import numpy as np

from simulators.board.tableau import Tableau

PIPS = {1: [4], 2: [0, 8], 3: [0, 4, 8], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8]}
# The field, both points, both checkers, the dice and their pips.
COLOURS = [
    "286e3c e6dcc8 962828 f5f5f0 1e1e1e fafafa 000000",
    "dcc396 784628 be8c5a faf0e1 8c1e1e c81e1e ffffff",
    "2d2d32 2878be c8c8c8 fad278 142882 ebebeb 141414",
]
POINT, BAR, DEPTH, LEFT, TOP = 54, 50, 600, 291, 60
WIDTH, SIZE = 12 * POINT + BAR, (1280, 720)
CORNERS = [(LEFT + x * WIDTH, TOP + y * DEPTH) for x, y in ((0, 0), (1, 0), (1, 1), (0, 1))]


def draw(tableau, colours=COLOURS[0]):
    field, *points, light, dark, die_colour, pip_colour = (
        tuple(bytes.fromhex(each)[::-1]) for each in colours.split()
    )
    picture = np.full((*SIZE[::-1], 3), (95, 100, 105), np.uint8)
    cv2.rectangle(picture, at(-0.1, -0.05), at(1.1, 1.05), (35, 60, 95), -1)
    for start in 0, 0.5 + BAR / WIDTH / 2:
        cv2.rectangle(picture, at(start, 0), at(start + 6 * POINT / WIDTH, 1), field, -1)
    for place, count in enumerate(tableau.layout.points):
        row, column = divmod(place, 12)
        x, y = LEFT + column * POINT + POINT // 2 + BAR * (column > 5), TOP + row * DEPTH
        inward = -1 if row else 1
        corners = np.array([(x - POINT // 2, y), (x + POINT // 2, y), (x, y + inward * 250)])
        cv2.fillConvexPoly(picture, corners, points[(column + row) % 2], cv2.LINE_AA)
        pitch = min(50, 230 // max(1, abs(count) - 1))
        for index in range(abs(count)):
            checker(picture, (x, y + inward * (26 + index * pitch)), light if count > 0 else dark)
    for colour, count, way in zip((light, dark), tableau.layout.bar, (1, -1), strict=True):
        for index in range(count):
            checker(picture, at(0.5, 0.5 + way * (0.1 + index / 12)), colour)
    for die in tableau.dice:
        along = np.array([np.cos(die.turn), np.sin(die.turn)])
        axes, middle = np.array([along, along[::-1] * (-1, 1)]), np.array(at(die.x, die.y))
        square = middle + np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) @ axes * 14
        cv2.fillConvexPoly(picture, (square * 16).astype(int), die_colour, cv2.LINE_AA, 4)
        for pip in PIPS[die.face]:
            spot = (middle + (np.array(divmod(pip, 3)) - 1) @ axes * 7.5) * 16
            cv2.circle(picture, spot.astype(int).tolist(), 44, pip_colour, -1, cv2.LINE_AA, 4)
    if cube := tableau.cube:
        (x, y), text = at(cube.x, cube.y), str(cube.value)
        cv2.rectangle(picture, (x - 20, y - 20), (x + 20, y + 20), (235, 240, 240), -1)
        cv2.putText(picture, text, (x - 8 * len(text), y + 8), 0, 0.8, (20,) * 3, 2, cv2.LINE_AA)
    for hand in tableau.hands:
        palm, elbow = at(hand.x, hand.y), at(hand.x + 0.1, 1.3 if hand.turn < 0 else -0.3)
        cv2.line(picture, palm, elbow, (130, 165, 215), 80, cv2.LINE_AA)
        cv2.circle(picture, palm, 58, (130, 165, 215), -1, cv2.LINE_AA)
    return picture


def at(x, y):
    return round(LEFT + x * WIDTH), round(TOP + y * DEPTH)


def checker(picture, middle, colour):
    cv2.circle(picture, middle, 24, colour, -1, cv2.LINE_AA)
    for radius in 24, 15:
        cv2.circle(picture, middle, radius, (110, 110, 110), 1, cv2.LINE_AA)


def in_motion(tableaux, fps):
    """A tableau for each frame: dice tumble in, and hands sweep across."""
    rng, before = random.Random(0), Tableau()
    for shown in tableaux:
        thrown = {die.turn for die in shown.dice} - {die.turn for die in before.dice}
        for left in range(fps // 3 if thrown else 0, 0, -1):
            dice = [
                replace(it, face=rng.randint(1, 6), y=it.y + left / fps / 2, turn=rng.random())
                for it in shown.dice
            ]
            yield replace(shown, dice=tuple(dice))
        for left in range(max(1, round(shown.held_s * fps)), 0, -1):
            hands = tuple(replace(it, x=it.x + left / fps / 2) for it in shown.hands)
            yield replace(shown, hands=hands)
        before = shown


def film(tableaux, path, colours=COLOURS[0], fps=10, view=lambda picture: picture):
    video = last = picture = None
    for tableau in in_motion(tableaux, fps):
        if tableau != last:
            last, picture = tableau, view(draw(tableau, colours))
        coding = cv2.VideoWriter.fourcc(*"mp4v")
        video = video or cv2.VideoWriter(str(path), coding, fps, picture.shape[1::-1])
        video.write(picture)
    video.release()
