"""Renders scenes into shards of examples on disk: whole pictures, and crops of single dice."""

import math
from collections.abc import Callable, Iterable
from pathlib import Path

import cv2
import numpy as np

from simulators.render.paint import Array, Random, spread, unit
from tools.training.dice.scenes import SCENE_PX, LabelledTray, Truth
from vision.dice.crops import Place, crop
from vision.dice.faces import FaceSighting
from vision.dice.finder import Finder

SEEDS_A_SHARD = 500
MAX_DICE = 12
PICTURE_PX = 160
HAND_PX = 40

# Crops are stored with a margin, and cut afresh a little differently each time they are used.
STORED_PX, STORED_EDGES = 72, 3.0
UNSCORED = -1
ASKEW = -2  # a tilted die, cut about an edge or another face. Only how it lies is scored

PICTURE = np.dtype(
    [
        ("pixels", np.uint8, (PICTURE_PX, PICTURE_PX, 3)),
        ("hand", np.uint8, (HAND_PX, HAND_PX)),
        ("dice", np.float32, (MAX_DICE, 4)),  # x, y, size, and whether it must be found
    ]
)
CROP = np.dtype(
    [
        ("pixels", np.uint8, (STORED_PX, STORED_PX, 3)),
        ("sight", np.int64),
        ("pips", np.float32, (6, 2)),  # in edges from the centre
        ("lean", np.float32, (2,)),
        ("cocked", np.float32),
        ("cube", np.float32),
        ("normals", np.float32, (3, 3)),  # as a Truth's; all 0 where there is no die to see
    ]
)


def render_shard(
    folder: Path,
    shard: int,
    scenes: Callable[[int], Iterable[LabelledTray]],
    finder: Finder | None,
    *,
    askew: bool = False,
) -> None:
    """Scenes are seeded 0, 1, 2 and so on; the benchmark's seeds lie far above any of them.

    With a trained finder, the decoys are that finder's own mistakes.
    """
    if (folder / f"crops-{shard:04}.npy").exists():
        return
    cv2.setNumThreads(1)
    pictures, crops = [], []
    for seed in range(shard * SEEDS_A_SHARD, (shard + 1) * SEEDS_A_SHARD):
        rng = np.random.default_rng([seed, 3])
        for drawn in scenes(seed):
            pictures.append(_picture(drawn))
            # A scene holds more dice the smaller they are, which would leave few sharp crops.
            kept = (die for die in drawn.dice if rng.random() < die.place.size / 26)
            crops += [_die(drawn, die) for die in kept if _is_plain_to_see(die)]
            if askew:
                crops += [_askew(drawn, die, rng) for die in drawn.dice if _is_tilted(die)]
            decoys = _mistakes(drawn, finder, rng) if finder else _decoys(drawn, rng)
            crops += [_no_die(drawn, place) for place in [*decoys, *_dotted(drawn, rng)]]
    np.save(folder / f"pictures-{shard:04}.npy", np.array(pictures, PICTURE))
    np.save(folder / f"crops-{shard:04}.npy", np.array(crops, CROP))


def load_shards(folder: Path, kind: str, shards: Iterable[int]) -> list[Array]:
    return [
        np.load(folder / f"{kind}-{shard:04}.npy", mmap_mode="r").view(np.ndarray)
        for shard in shards
    ]


def _is_plain_to_see(die: Truth) -> bool:
    return die.share_seen > 0.3 and min(die.place[:2]) >= 0 and max(die.place[:2]) < SCENE_PX


def _picture(drawn: LabelledTray) -> tuple[Array, Array, Array]:
    dice = np.zeros((MAX_DICE, 4), np.float32)
    for row, die in zip(dice, drawn.dice, strict=False):
        row[:] = *(np.add(die.place, (0.5, 0.5, 0)) / SCENE_PX), _is_plain_to_see(die)
    pixels = cv2.resize(drawn.picture, (PICTURE_PX,) * 2, interpolation=cv2.INTER_AREA)
    hand = cv2.resize(drawn.hand * np.uint8(255), (HAND_PX,) * 2, interpolation=cv2.INTER_AREA)
    return pixels, hand, dice


def _die(drawn: LabelledTray, die: Truth) -> tuple[object, ...]:
    pips = np.full((6, 2), 9.0)  # far outside any crop
    pips[: len(die.pips_px)] = (die.pips_px - die.place[:2]) / die.place.size
    pixels = crop(drawn.picture, die.place, STORED_EDGES, STORED_PX)
    sight = UNSCORED if die.sight is None else die.sight
    return pixels, sight, pips, die.lean, die.cocked, die.cube, die.normals


def _is_tilted(die: Truth) -> bool:
    shows_a_face = die.sight is not None and FaceSighting.ONE <= die.sight <= FaceSighting.SIX
    return shows_a_face and die.cocked and math.hypot(*die.lean) > math.radians(25)


def _askew(drawn: LabelledTray, die: Truth, rng: Random) -> tuple[object, ...]:
    """The finder may point anywhere from a tilted die's top face to the next one."""
    x, y, size = die.place
    across, down = -unit(np.array(die.lean)) * size * rng.uniform(0.15, 0.7)
    place = Place(x + across, y + down, size * spread(rng, 0.9, 1.15))
    pixels = crop(drawn.picture, place, STORED_EDGES, STORED_PX)
    return pixels, ASKEW, np.full((6, 2), 9.0), (0, 0), True, False, die.normals


def _no_die(drawn: LabelledTray, place: Place) -> tuple[object, ...]:
    pixels = crop(drawn.picture, place, STORED_EDGES, STORED_PX)
    return (
        pixels,
        FaceSighting.NOTHING,
        np.full((6, 2), 9.0),
        (0, 0),
        False,
        False,
        np.zeros((3, 3)),
    )


def _decoys(drawn: LabelledTray, rng: Random) -> list[Place]:
    """What the finder might take for a die. Of many spots, the busiest make the hardest."""
    spots = [*drawn.clutter_px, *rng.uniform(0, SCENE_PX, (6, 2))]
    places = [Place(x, y, drawn.die_px * spread(rng, 0.35, 1.8)) for x, y in spots]
    places = [place for place in places if _is_no_die(place, drawn)]
    places.sort(
        key=lambda place: -crop(drawn.picture, place, 1, 8).std((0, 1)).sum() * rng.random()
    )
    near_dice = _near_a_die(drawn, rng) if drawn.dice else []
    return [*places[:3], *(place for place in near_dice if _is_no_die(place, drawn))]


def _dotted(drawn: LabelledTray, rng: Random) -> list[Place]:
    places = (Place(x, y, drawn.die_px * spread(rng, 0.7, 1.3)) for x, y in drawn.decoys_px)
    return [place for place in places if _is_no_die(place, drawn)]


def _mistakes(drawn: LabelledTray, finder: Finder, rng: Random) -> list[Place]:
    # Magnified, a picture's grain and clutter offer more to mistake.
    scale = rng.choice([0.3, 0.7, 1, 1.5]).item()
    places = (place for place, _ in finder.find(drawn.picture, scale).candidates)
    return [place for place in places if not any(_near(place, die) for die in drawn.dice)][:4]


def _near(place: Place, die: Truth) -> bool:
    """Closer than a flat die's side face. Any face of a cocked one might be taken for its top."""
    reach = (1 if die.cocked or die.sight is FaceSighting.BLURRED else 0.5) * die.place.size
    return math.dist(place[:2], die.place[:2]) < reach and 0.45 < place.size / die.place.size < 2.2


def _near_a_die(drawn: LabelledTray, rng: Random) -> list[Place]:
    """A die's side, one of its pips, or the huddle around it."""
    die = drawn.dice[rng.integers(len(drawn.dice))]
    x, y, size = die.place
    away = math.atan2(-die.lean[1], -die.lean[0]) + rng.normal(0, 0.8)
    pip_x, pip_y = die.pips_px[rng.integers(len(die.pips_px))]
    beside = Place(x + size * 0.8 * math.cos(away), y + size * 0.8 * math.sin(away), size)
    within = Place(pip_x, pip_y, size * rng.uniform(0.15, 0.4))
    middle_x, middle_y = np.mean([each.place[:2] for each in drawn.dice[:5]], axis=0)
    around = Place(middle_x, middle_y, size * rng.uniform(2.5, 7))
    return [(beside, within, around)[rng.integers(3)]]


def _is_no_die(place: Place, drawn: LabelledTray) -> bool:
    return place.size > 7 and not any(_alike(place, die.place) for die in drawn.dice)


def _alike(first: Place, second: Place) -> bool:
    near = math.dist(first[:2], second[:2]) < 0.7 * second.size
    return near and 0.45 < first.size / second.size < 2.2
