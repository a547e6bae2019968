"""What a scene adds to the ones before it, whatever the game: which dice came, and which went."""

import math
from collections import deque
from collections.abc import Iterable, Sequence
from itertools import combinations, permutations
from typing import NamedTuple

from controller.devices.scenes import BoardScene, SeenDie
from controller.dice import FACES
from controller.games.backgammon.board import Board
from controller.games.backgammon.camera.cube import FieldPlace
from controller.games.backgammon.camera.evidence import Evidence, Memory
from controller.games.backgammon.camera.seating import BoardOrientation

SAME_PLACE = 0.02  # of the field, which is about half a die
SAME_FACE = 0.15  # the least chance of it, where a face was not read
HIDDEN = 0.3
MOSTLY_HIDDEN = 12  # points
BLIND_S = 1.0  # time enough for a turn to pass
REMEMBERED_DICE = 4
MAX_DICE = 6


class TrackedDie:
    """A die for as long as it lies in one place. One that is pushed aside keeps its `origin`."""

    def __init__(self, seen: SeenDie, *, alone: bool) -> None:
        self.seen = seen  # the best reading so far
        self.alone = alone  # no other came with it, as with an opening die
        self.origin = self

    @property
    def half(self) -> int:
        """0 for the left of the picture."""
        return int(self.seen.x > 0.5)

    @property
    def was_moved(self) -> bool:
        return self.origin is not self

    @property
    def is_spoilt(self) -> bool:
        return self.seen.cocked or self.seen.on_checker


Pair = tuple[TrackedDie, TrackedDie]  # from left to right


class SceneTime(NamedTuple):
    scene: int  # its number
    at_s: float


class Glimpse:
    """One scene in its place among the others."""

    def __init__(self, scene: BoardScene, index: int) -> None:
        self.scene, self.when = scene, SceneTime(index, scene.at_s)
        self.hidden = sum(it > HIDDEN for it in scene.hidden)
        # No hand is over the board. One point may be out of sight, as under a cube.
        self.clear = not scene.dice_hidden and self.hidden <= 1
        self.after_blind = False  # turns may have passed unseen just before it
        self.dice: Sequence[TrackedDie] = ()  # with any that may still lie under a hand
        self.new: Sequence[TrackedDie] = ()
        self.pairs: Sequence[Pair] = ()  # that could be a throw made since the last scene
        self.cube: FieldPlace | None = None  # where it was last seen
        self.pressed: tuple[Board, int | None] | None = None  # the turn that a clock has ended
        self._evidence: dict[BoardOrientation, tuple[Memory | None, Evidence]] = {}

    def evidence(self, seating: BoardOrientation, memory: Memory | None = None) -> Evidence:
        known = self._evidence.get(seating)
        if known is None or known[0] is not memory:
            known = self._evidence[seating] = memory, Evidence(self.scene, seating, memory)
        return known[1]

    def still_has(self, dice: Iterable[TrackedDie]) -> bool:
        origins = {die.origin for die in self.dice}
        return any(die.origin in origins for die in dice)


class GlimpseMaker:
    """Give it every scene, in order."""

    def __init__(self, first_index: int = 0) -> None:
        self._index = first_index
        self._last: Glimpse | None = None
        self._gone: deque[TrackedDie] = deque(maxlen=REMEMBERED_DICE)

    def see(self, scene: BoardScene) -> Glimpse:
        glimpse, last = Glimpse(scene, self._index), self._last
        glimpse.after_blind = (
            last is None
            or scene.blind_s >= BLIND_S
            or last.hidden >= MOSTLY_HIDDEN
            or (last.after_blind and not last.clear)
        )
        glimpse.cube = scene.cube or (last.cube if last else None)
        self._track(glimpse, last.dice if last else ())
        self._index, self._last = self._index + 1, glimpse
        return glimpse

    def _track(self, glimpse: Glimpse, known: Sequence[TrackedDie]) -> None:
        fresh = list(glimpse.scene.dice[:MAX_DICE])
        kept, missing = list[TrackedDie](), list[TrackedDie]()
        for die in known:
            again = next((it for it in fresh if _is_same(die.seen, it)), None)
            (kept if again else missing).append(die)
            if again:
                fresh.remove(again)
                die.seen = again if again.face and not die.seen.face else die.seen
        if not (fresh or glimpse.clear):
            kept, missing = kept + missing, []
        new = [TrackedDie(it, alone=len(fresh) == 1) for it in fresh]
        for die, earlier in zip(new, self._earlier_selves(new, missing), strict=False):
            die.origin = earlier.origin
        self._gone.extend(missing)
        glimpse.dice, glimpse.new = sorted([*kept, *new], key=lambda it: it.seen.x), new
        glimpse.pairs = [it for it in combinations(glimpse.dice, 2) if it[0] in new or it[1] in new]

    def _earlier_selves(
        self, new: list[TrackedDie], missing: list[TrackedDie]
    ) -> Sequence[TrackedDie]:
        """The same faces have just left this half, or once lay in these very places."""

        def could_be(die: TrackedDie, earlier: TrackedDie) -> bool:
            slid = earlier in missing and any(it.half == die.half for it in missing)
            if slid:
                return _are_alike(earlier.seen, die.seen)
            replaced = any(_are_together(it.seen, die.seen) for it in missing)
            return _is_same(earlier.seen, die.seen) and not replaced

        ways = permutations([*missing, *self._gone], len(new)) if len(new) <= 2 else ()
        return next((way for way in ways if all(map(could_be, new, way))), ())


def face_chances(die: SeenDie) -> dict[int, float]:
    return {die.face: 1.0} if die.face else dict(zip(FACES, die.chances, strict=True))


def _is_same(one: SeenDie, other: SeenDie) -> bool:
    return _are_together(one, other) and _are_alike(one, other)


def _are_together(one: SeenDie, other: SeenDie) -> bool:
    return math.dist((one.x, one.y), (other.x, other.y)) < SAME_PLACE


def _are_alike(one: SeenDie, other: SeenDie) -> bool:
    first, second = face_chances(one), face_chances(other)
    return sum(first[face] * second.get(face, 0.0) for face in first) >= SAME_FACE
