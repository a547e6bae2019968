"""Rendered boards, drawn straight into the network's view, with the truth about each."""

import math
from dataclasses import dataclass, replace

import cv2
import numpy as np

from simulators.render.board import BoardLook, BoardStage, Cube, Cup, Die, Reach
from simulators.render.board.camera import Camera, box
from simulators.render.board.checkers import CIRCLE
from simulators.render.board.stacks import OFF, Checker, arrange, borne_off
from simulators.render.paint import Array, Random, sometimes, spread
from tools.training.board.decoys import decoy
from tools.training.board.looks import Sort, random_look
from vision.board.geometry import POINTS, ROW, mapped
from vision.board.reading import BAR, Layout
from vision.board.view import CELL_PX, FIELD, SIZE, zoom

FINE = 1.5  # scenes are drawn this much larger than the view
FLAT, PILED, ON_BAR = range(3)
_NOWHERE = 1000
_CELLS = SIZE[0] // CELL_PX, SIZE[1] // CELL_PX


@dataclass(frozen=True)
class LabelledBoard:
    view: Array
    checkers: Array  # a row each: x and y in cells, FLAT, PILED or ON_BAR, and colour
    bases: Array  # of the 24 points, in cells
    discs: Array  # for each cell, how much of it is a checker in play, out of 255
    hidden: Array  # and how much of it cannot be seen


def random_layout(rng: Random) -> Layout:
    """Fuller than any real position, since an empty point teaches little."""
    taken = rng.random(POINTS) < rng.choice([0.15, 0.45, 0.6, 0.75], p=[0.12, 0.33, 0.4, 0.15])
    odds = np.array([30, 25, 14, 10, 11, 5, 2.5, 1.2, 0.6, 0.4, 0.3])
    counts = rng.choice(len(odds), POINTS, p=odds / odds.sum()) + 1
    lighter, darker = rng.choice(4, 2, p=[0.55, 0.3, 0.1, 0.05]).tolist()
    return Layout(tuple((counts * taken * rng.choice([-1, 1], POINTS)).tolist()), (lighter, darker))


def _framing(rng: Random) -> Array:
    """Where the field's corners fall: as tapped with some care, or as a search first meets them."""
    if rng.random() < 0.82:
        return np.asarray(FIELD + rng.normal(0, spread(rng, 1, 6), (4, 2)))
    turn, middle = rng.normal(0, 0.13), FIELD.mean(0)
    rotation = np.array([[math.cos(turn), math.sin(turn)], [-math.sin(turn), math.cos(turn)]])
    quad = (FIELD - middle) * rng.uniform(0.62, 1.15) * (1, rng.uniform(0.7, 1.1))
    quad[:2, 0] *= rng.uniform(0.75, 1.05)
    return np.asarray(quad @ rotation + middle + rng.normal(0, 14, 2) + rng.normal(0, 4, (4, 2)))


def _misframing(rng: Random) -> tuple[Array, bool]:
    """As a search meets a board in the wrong place, and whether its bases can then be marked.

    Without these, the network finds twelve points in half a board, or in a board on its side.
    """
    middle, kind = FIELD.mean(0), rng.random()
    quad = FIELD - middle
    if kind < 0.55:
        quad = quad * (rng.uniform(1.2, 2.3), rng.uniform(0.8, 1.4))
    elif kind < 0.8:
        quad = quad[:, ::-1] * (1, -1) * rng.uniform(0.7, 1.3, 2)
    else:
        quad = quad * rng.uniform(0.25, 0.45)
    shift = rng.normal(0, (45, 15))
    return quad + middle + shift + rng.normal(0, 3, (4, 2)), kind < 0.55


def _things(
    rng: Random, look: BoardLook, checkers: list[Checker]
) -> list[Die | Cube | Cup | Reach]:
    shape = look.shape
    taken = np.array([(each.x, each.y) for each in checkers] + [(-9, -9)])

    def clear(x: float, y: float, room: float) -> bool:
        return bool(np.hypot(*(taken - shape.size * (x, y)).T).min() > room)

    things: list[Die | Cube | Cup | Reach] = []
    parked = rng.choice([0.1, 0.8], p=[0.7, 0.3])  # the share of the dice that are on the bar
    for _ in range(rng.choice([0, 3, 6])):
        x, y = rng.uniform(0.02, 0.98, 2)
        if rng.random() < parked:
            x, y = rng.normal(0.5, (0.008, 0.14))
        free = clear(x, y, (shape.diameter + shape.die) / 2)
        if free or rng.random() < 0.1:
            face, owner = rng.integers((1, 0), (7, 2)).tolist()
            things.append(Die(face, x, y, rng.uniform(0, 7), owner, lift=1 - free))
    for _ in range(rng.choice([0, 1, 3], p=[0.25, 0.6, 0.15])):
        x, y = rng.choice([0.5, 0.5, 0.5, -0.06, 1.06, rng.random()]), rng.uniform(0.05, 0.95)
        if clear(x, y, 0.95):
            things.append(Cube(2 ** int(rng.integers(1, 7)), x, y, rng.normal(0, 0.4)))
    for seed in range(rng.choice([0, 3], p=[0.85, 0.15])):
        x, y = rng.uniform(-0.1, 1.1), rng.uniform(0.15, 0.85)
        if clear(x, y, 1.4):
            things.append(Cup(x, y, seed))
    if rng.random() < 0.14:
        x, y = rng.uniform(-0.1, 1.1, 2)
        turn = math.copysign(math.pi / 2, 0.5 - y) + rng.normal(0, 0.7)
        things.append(Reach(x, y, turn, int(rng.integers(2**31))))
    return things


def _cropped(scene: LabelledBoard, rng: Random) -> LabelledBoard:
    """As a photograph that ends partway through the checkers of an outer point."""
    view, cut = scene.view.copy(), rng.uniform(-0.2, 0.3)
    ends = scene.bases[[0, ROW]] * (1 - cut) + scene.bases[[1, ROW + 1]] * cut
    (top, _), (foot, _) = mapped(zoom(CELL_PX), 2 * scene.bases[[0, ROW]] - ends)
    outline = np.array([(-1, 0), (top, 0), (foot, SIZE[1]), (-1, SIZE[1])], np.int32)
    return replace(scene, view=cv2.fillConvexPoly(view, outline, (0, 0, 0)))


def scenes(seed: int, count: int, sort: Sort) -> list[LabelledBoard]:
    """So many positions on one board."""
    rng = np.random.default_rng([seed, 7])
    if sort == "boardless":
        nothing, bases = np.zeros(_CELLS[::-1], np.uint8), np.full((POINTS, 2), _NOWHERE)
        return [LabelledBoard(decoy(rng), np.empty((0, 4), np.float32), bases, nothing, nothing)]
    look = random_look(seed, rng, sort)
    shape = look.shape
    size = round(SIZE[0] * FINE), round(SIZE[1] * FINE)
    camera = Camera.mounted(look.mount, shape, size)
    corners = camera.project(box((0, 0, shape.width, shape.depth), 0))
    framing, marked = _misframing(rng) if sort == "misframed" else (_framing(rng), True)
    framed = mapped(zoom(FINE), framing)
    straight = cv2.getPerspectiveTransform(corners.astype(np.float32), framed.astype(np.float32))
    stage = BoardStage(look, size, camera.warped(straight))
    made = [_scene(stage, rng) for _ in range(count)]
    if sort == "alike" and rng.random() < 0.15:
        made = [_cropped(each, rng) for each in made]
    return made if marked else [replace(each, bases=each.bases + _NOWHERE) for each in made]


def _scene(stage: BoardStage, rng: Random) -> LabelledBoard:
    shape = stage.look.shape
    layout = random_layout(rng)
    if shape.bar < 0.4:
        layout = replace(layout, bar=(int(rng.random() < 0.2), 0))
    checkers = arrange(stage.look, layout, dict.fromkeys(range(BAR + 1), int(rng.integers(2**31))))
    checkers = [each for each in checkers if each.point != OFF]
    for colour in range(2):
        checkers += borne_off(stage.look, colour, int(sometimes(rng, 0.25, 1, 11)), rng)
    picture, hidden = stage.scene(checkers, _things(rng, stage.look, checkers))
    discs, rows = np.zeros_like(hidden), []
    to_cells = zoom(1 / (FINE * CELL_PX))
    for each in (each for each in checkers if each.point != OFF):
        top = np.array([each.x, each.y, each.z + shape.thickness])
        outline = np.rint(stage.camera.project(CIRCLE * shape.diameter / 2 + top)).astype(np.int32)
        # What lies under a third layer cannot be counted.
        for mask in (discs, hidden) if each.layer > 1 else (discs,):
            cv2.fillConvexPoly(mask, outline, 255)
        kind = PILED if each.layer else ON_BAR if each.point == BAR else FLAT
        rows.append((*mapped(to_cells, stage.camera.project(top)), kind, each.colour))
    bases = mapped(to_cells, stage.geometry.to_pixels(stage.geometry.bases))
    discs, hidden = (
        cv2.resize(mask, _CELLS, interpolation=cv2.INTER_AREA) for mask in (discs, hidden)
    )
    view = cv2.resize(picture, SIZE, interpolation=cv2.INTER_AREA)
    return LabelledBoard(view, np.array(rows, np.float32).reshape(-1, 4), bases, discs, hidden)
