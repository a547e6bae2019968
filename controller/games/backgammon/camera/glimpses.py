"""What a scene adds to the ones before it, whatever the game: which dice came, and which went."""

import math
from collections import deque
from collections.abc import Iterable, Sequence
from itertools import combinations, permutations, product
from typing import NamedTuple

from controller.devices.scenes import BoardScene, SeenDie
from controller.dice import FACES
from controller.games.backgammon.board import CHECKERS, Board
from controller.games.backgammon.camera.cube import FieldPlace, is_on_offer
from controller.games.backgammon.camera.evidence import Evidence, Memory
from controller.games.backgammon.camera.seating import BoardOrientation

SAME_PLACE = 0.02  # of the field, which is about half a die
SAME_FACE = 0.15  # the least chance of it, where a face was not read
ANY_FACE = 0.1  # likewise, of a die that looks cocked: it may be half hidden
HIDDEN = 0.3
MOSTLY_HIDDEN = 12  # points
BLIND_S = 1.5  # time enough for a turn to pass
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

    @property
    def counts(self) -> bool:
        return self.seen.face is not None and not self.is_spoilt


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
        """A die that was misread under a passing hand is known again by its place and face."""
        pairs = product(dice, self.dice)
        return any(one.origin is it.origin or _is_same(one.seen, it.seen) for one, it in pairs)


class GlimpseMaker:
    """Give it every scene, in order."""

    def __init__(self, first_index: int = 0) -> None:
        self._index, self._blind_s = first_index, 0.0
        self._last: Glimpse | None = None
        self._gone: deque[TrackedDie] = deque(maxlen=REMEMBERED_DICE)

    def see(self, scene: BoardScene) -> Glimpse:
        glimpse, last = Glimpse(scene, self._index), self._last
        covered = last and last.hidden >= MOSTLY_HIDDEN
        self._blind_s = self._blind_s + scene.at_s - last.scene.at_s if last and covered else 0.0
        glimpse.after_blind = (
            last is None
            or scene.blind_s + self._blind_s >= BLIND_S
            or (last.after_blind and not last.clear)
        )
        self._track(glimpse, last.dice if last else ())
        if last and glimpse.dice != last.dice and _both_have_moved(last.scene, scene):
            glimpse.after_blind = True  # the film was cut
        # Part of an arm can pass for a cube on a rail, but no hand is there as dice are thrown.
        plain = scene.cube and (not glimpse.hidden or glimpse.new or is_on_offer(scene.cube))
        glimpse.cube = scene.cube if plain or last is None else last.cube
        self._index, self._last = self._index + 1, glimpse
        return glimpse

    def _track(self, glimpse: Glimpse, known: Sequence[TrackedDie]) -> None:
        fresh = list(glimpse.scene.dice[:MAX_DICE])
        if sum(die.alone for die in known) > 1:  # they came one by one, and are now a pair
            for die in known:
                die.alone = False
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


def _both_have_moved(earlier: BoardScene, now: BoardScene) -> bool:
    """Whether checkers of each colour have come or gone, other than by being hit."""
    seen = (at for at in range(len(now.points)) if max(earlier.hidden[at], now.hidden[at]) < HIDDEN)
    counts = [[_count(it.points[at]) for it in (earlier, now)] for at in seen]
    by_colour = ([(max(0, sign * a), max(0, sign * b)) for a, b in counts] for sign in (1, -1))
    return all(any(a != b and (a, b) != (1, 0) for a, b in each) for each in by_colour)


def _count(chances: Sequence[float]) -> int:
    return chances.index(max(chances)) - CHECKERS


def face_chances(die: SeenDie) -> dict[int, float]:
    if die.face:
        return {die.face: 1.0}
    least = ANY_FACE * die.cocked
    return {face: max(least, chance) for face, chance in zip(FACES, die.chances, strict=True)}


def _is_same(one: SeenDie, other: SeenDie) -> bool:
    return _are_together(one, other) and _are_alike(one, other)


def _are_together(one: SeenDie, other: SeenDie) -> bool:
    return math.dist((one.x, one.y), (other.x, other.y)) < SAME_PLACE


def _are_alike(one: SeenDie, other: SeenDie) -> bool:
    first, second = face_chances(one), face_chances(other)
    return sum(first[face] * second.get(face, 0.0) for face in first) >= SAME_FACE
