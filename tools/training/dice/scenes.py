"""Seeded throws on any table, with the truth about each die."""

import math
from dataclasses import dataclass, replace

import cv2
import numpy as np

from simulators.render import Hand, Look, Pose, Stage, flat
from simulators.render.faces import face_axes, pip_places
from simulators.render.paint import Array, Random, bearing, spread, unit
from simulators.render.pose import CORNERS, NORMALS
from simulators.render.stage import HAND
from tools.training.dice.hard_cases import harder
from vision.dice.crops import Place
from vision.dice.faces import FaceSighting

SCENE_PX = 256
SHARP_EDGES, BLURRED_EDGES = 0.1, 0.25  # travel while the shutter is open
OUT_OF_FOCUS_EDGES = 0.11

# Every place where a pip could be. If one is hidden, the face cannot be known.
_PIP_ROOM = np.array([(x, y) for x in (-0.29, 0, 0.29) for y in (-0.29, 0, 0.29)])


@dataclass(frozen=True)
class Truth:
    place: Place
    sight: FaceSighting | None  # None where either answer would be fair
    pips_px: Array
    lean: tuple[float, float]
    cocked: bool
    share_seen: float
    cube: bool  # a doubling cube
    normals: Array  # of three faces that meet, as seen: rightward, downward and toward the lens


@dataclass(frozen=True)
class LabelledTray:
    picture: Array
    hand: Array
    dice: list[Truth]
    clutter_px: list[Array]
    decoys_px: list[Array]
    die_px: float


def scene(seed: int, *, hard: bool = False) -> LabelledTray:
    rng = np.random.default_rng([seed, 2])
    look = Look.random(seed, harsh=rng.random() < 0.85)
    if rng.random() < 0.02:
        look = replace(look, film=replace(look.film, defocus=rng.uniform(OUT_OF_FOCUS_EDGES, 0.25)))
    if hard:
        look = harder(look, rng)
    return thrown(look, rng, seed, cocked_share=0.13 if hard else 0.08)


def thrown(
    look: Look, rng: Random, seed: int, cocked_share: float, table: Array | None = None
) -> LabelledTray:
    stage = Stage(look, (SCENE_PX, SCENE_PX), table)
    poses = throw(stage, rng, cocked_share)
    before = [_a_moment_before(pose, rng) if rng.random() < 0.06 else pose for pose in poses]
    hand = _hand(stage, rng) if rng.random() < 0.1 else None
    return drawn(stage, poses, hand, before, seed)


def drawn(
    stage: Stage, poses: list[Pose], hand: Hand | None, before: list[Pose], seed: int
) -> LabelledTray:
    picture, shows = stage.draw_mapped(poses, hand, before, seed)
    dice = [_truth(stage, shows, *each) for each in enumerate(zip(before, poses, strict=True))]
    return LabelledTray(
        picture, shows == HAND, dice, stage.clutter_px, stage.decoys_px, stage.die_px
    )


def overlaps(first: Pose, second: Pose) -> bool:
    """Whether two dice that lie flat would need the same piece of felt."""
    axes = [row[:2] for pose in (first, second) for row in pose.rotation.T if abs(row[2]) < 0.5]
    gap = (first.centre - second.centre)[:2]
    return all(abs(gap @ axis) < sum(abs(axis @ each) for each in axes) / 2 - 1e-3 for axis in axes)


def throw(stage: Stage, rng: Random, cocked_share: float) -> list[Pose]:
    room = min(int(stage.look.view.across**2 / 7) + 1, 9)
    huddle = rng.choice([0, 0.3, 0.8])
    poses: list[Pose] = []
    for _ in range(0 if rng.random() < 0.03 else int(rng.integers(room // 2 + 1, room + 1))):
        if poses and rng.random() < huddle:
            pose = _beside(poses[rng.integers(len(poses))], rng)
        else:
            x_px, y_px = rng.uniform(0.03, 0.97, 2) * SCENE_PX
            x, y = stage.lens.under(x_px, y_px, height=1)
            pose = flat(_any_face(rng), x, y, _any_turn(rng))
        if not any(overlaps(pose, other) for other in poses):
            poses.append(pose)
    if poses and rng.random() < 0.05:
        x, y = poses[0].centre[:2] + rng.uniform(-0.4, 0.4, 2)
        poses.append(replace(flat(_any_face(rng), x, y, _any_turn(rng)), height=1.5))
    return [_tipped(pose, rng) if rng.random() < cocked_share else pose for pose in poses]


def _any_face(rng: Random) -> int:
    return int(rng.integers(1, 7))


def _any_turn(rng: Random) -> float:
    """People often set dice down square to the camera."""
    return rng.uniform(0, math.tau) if rng.random() < 0.85 else rng.integers(4).item() * math.pi / 2


def _beside(other: Pose, rng: Random) -> Pose:
    if rng.random() < 0.4:  # face to face
        side = next(row for row in rng.permutation(other.rotation.T) if abs(row[2]) < 0.5)
        shift = side[:2] * rng.choice([-1.01, 1.01]) + side[1::-1] * (1, -1) * rng.normal(0, 0.2)
        turn = math.atan2(side[1], side[0]) + rng.integers(4).item() * math.pi / 2
        return flat(_any_face(rng), other.x + shift[0], other.y + shift[1], turn)
    x, y, _ = other.centre + bearing(math.pi / 2, rng.uniform(0, math.tau)) * rng.uniform(1.15, 1.7)
    return flat(_any_face(rng), x, y, _any_turn(rng))


def _tipped(pose: Pose, rng: Random) -> Pose:
    axis = bearing(math.pi / 2, rng.uniform(0, math.tau))
    return pose.turned(axis, math.radians(rng.uniform(18, 52))).grounded()


def _a_moment_before(pose: Pose, rng: Random) -> Pose:
    x, y, _ = pose.centre + bearing(math.pi / 2, rng.uniform(0, math.tau)) * spread(rng, 0.05, 1.2)
    return replace(pose, x=x, y=y).turned(rng.normal(0, 1, 3), spread(rng, 0.02, 0.7))


def _hand(stage: Stage, rng: Random) -> Hand:
    heading = rng.uniform(0, math.tau)
    out = stage.look.view.across * rng.uniform(0.1, 0.6) + rng.uniform(0, 4)
    turn, seed = heading + math.pi + rng.normal(0, 0.4), int(rng.integers(2**31))
    return Hand(out * math.cos(heading), out * math.sin(heading), turn, seed)


def _truth(stage: Stage, shows: Array, index: int, move: tuple[Pose, Pose]) -> Truth:
    pose = move[0].toward(move[1], 0.5) if move[0] is not move[1] else move[1]
    right, down, back = _axes_of_view(stage, pose)
    cocked = bool(move[1].normal(move[1].face)[2] < 0.99)
    face = pose.face
    if cocked:
        # Alone, a cocked die looks like a flat one seen aslant, so it takes that one's label.
        likely_up = unit(back - down * math.tan(math.radians(15)))
        face = max(NORMALS, key=lambda each: float(pose.normal(each) @ likely_up))
    normal = pose.normal(face)
    middle, axes = pose.centre + normal / 2, face_axes(face) @ pose.rotation.T
    room = np.rint(stage.lens.project(middle + _PIP_ROOM @ axes)).astype(int)
    in_frame = room[((room >= 0) & (room < SCENE_PX)).all(1)]
    hidden = len(room) - int((shows[in_frame[:, 1], in_frame[:, 0]] == index).sum())

    outline = stage.lens.project(CORNERS @ pose.rotation.T + pose.centre).astype(np.float32)
    share_seen = float((shows == index).sum() / cv2.contourArea(cv2.convexHull(outline)))
    first, last = (CORNERS @ each.rotation.T + each.centre for each in move)
    travel = float(np.linalg.norm((last - first)[:, :2], axis=1).mean())
    sight: FaceSighting | None = FaceSighting(face)
    if travel > BLURRED_EDGES or stage.look.film.defocus >= OUT_OF_FOCUS_EDGES:
        sight = FaceSighting.BLURRED
    elif hidden:
        sight = FaceSighting.COVERED
    elif travel > SHARP_EDGES:
        sight = None

    sideways = np.array([normal @ right, normal @ down])
    lean = sideways / max(np.linalg.norm(sideways), 1e-6) * math.acos(min(float(normal @ back), 1))
    x, y = stage.lens.project(middle)
    pips_px = stage.lens.project(middle + pip_places(stage.style(index), face) @ axes)
    place = Place(float(x), float(y), stage.lens.scale_px(middle))
    cube = not stage.style(index).has_pips
    sight = FaceSighting.NOTHING if cube else sight
    normals = pose.rotation.T @ np.column_stack([right, down, back])
    return Truth(place, sight, pips_px, (lean[0], lean[1]), cocked, share_seen, cube, normals)


def _axes_of_view(stage: Stage, pose: Pose) -> tuple[Array, Array, Array]:
    """The picture's right and down at this die, and the way back to the lens."""
    back = unit(stage.lens.position - pose.centre)
    across = stage.lens.to_rays[:, 0]
    right = unit(across - back * (across @ back))
    return right, np.cross(back, right), back
