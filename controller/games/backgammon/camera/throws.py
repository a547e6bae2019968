"""Tells throws from dice that merely lie on the board, by comparing each scene with the last."""

import math
from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import product

from controller.devices.scenes import BoardScene, SeenDie
from controller.dice import FACES, Roll, ascending
from controller.games.backgammon.board import CHECKERS
from controller.games.backgammon.camera.evidence import Evidence, Memory
from controller.games.backgammon.camera.seating import Seating

SAME_PLACE = 0.02  # of the field, which is about half a die
SAME_FACE = 0.15  # the least chance of it, where a face was not read
HIDDEN = 0.3
MAX_LOOKS = 12  # kept of one throw: the first, a win, and the latest
REMEMBERED_DICE = 4

Pair = tuple[SeenDie, SeenDie]


@dataclass(eq=False)
class Look:
    scene: BoardScene
    _evidence: tuple[Seating, Memory, Evidence] | None = None

    @property
    def clear(self) -> bool:
        """No hand is over the board. One point may be out of sight, as under a cube."""
        return not self.scene.dice_hidden and sum(it > HIDDEN for it in self.scene.hidden) <= 1

    @property
    def one_colour_left(self) -> bool:
        counts = (row.index(max(row)) - CHECKERS for row in self.scene.points)
        return self.clear and len({count > 0 for count in counts if count}) == 1

    def evidence(self, seating: Seating, memory: Memory) -> Evidence:
        if self._evidence is None or self._evidence[:2] != (seating, memory):
            self._evidence = seating, memory, Evidence(self.scene, seating, memory)
        return self._evidence[2]


@dataclass(eq=False)
class Throw:
    """Two dice, and the scenes from when they came until the next two did."""

    dice: tuple[SeenDie, ...]  # none, if the throw was not seen
    looks: list[Look]
    lifted: list[Look] = field(default_factory=list)  # those since the play was made final
    doubtful: bool = False  # they may only have been moved, so the checkers must bear them out
    beside: "Throw | None" = None  # a pair that came into view with them, in the other half
    pressed: bool = False  # only the clock made the play final

    @property
    def first(self) -> Look:
        return (self.looks or self.lifted)[0]

    @property
    def last(self) -> Look:
        return (self.lifted or self.looks)[-1]

    @property
    def cocked(self) -> bool:
        return any(die.cocked for die in self.dice)

    @property
    def half(self) -> int | None:
        """0 for the left of the picture and 1 for the right; None for a die in each."""
        halves = {_half(die) for die in self.dice}
        return halves.pop() if len(halves) == 1 else None

    @property
    def faces(self) -> Roll | None:
        """From left to right, if both were read."""
        faces = [die.face for die in sorted(self.dice, key=lambda die: die.x) if die.face]
        return (faces[0], faces[1]) if len(faces) == 2 else None

    @property
    def rolls(self) -> dict[Roll, float]:
        """Every roll that it could be, ascending, with its chance."""
        first, second = map(_chances, self.dice or [SeenDie(0, 0, None)] * 2)
        rolls: dict[Roll, float] = {}
        for one, other in product(first, second):
            roll = ascending((one, other))
            rolls[roll] = rolls.get(roll, 0.0) + first[one] * second[other]
        return rolls

    def lies_beside(self, later: "Throw") -> bool:
        """Whether these dice still lay there when two others came."""
        others = [die for die in later.first.scene.dice if not _find(die, later.dice)]
        return bool(self.dice) and all(_find(die, others) for die in self.dice)

    def add(self, look: Look, *, final: bool = False) -> None:
        looks = self.lifted if self.lifted or final else self.looks
        looks.append(look)
        if len(looks) > MAX_LOOKS:
            del looks[2 if looks[1].one_colour_left else 1]

    def reopen(self) -> None:
        """The clock was pressed back, so he may try other plays again."""
        self.looks, self.lifted, self.pressed = [*self.looks[:1], *self.lifted[-1:]], [], False

    def absorb(self, later: "Throw") -> None:
        """The later throw was none, so its scenes belong to this one."""
        for look in later.looks:
            self.add(look)
        for look in later.lifted:
            self.add(look, final=True)


class DiceTracker:
    """Knows which of the dice on the board belong to the latest throw, and which are idle."""

    def __init__(self) -> None:
        self.thrown: list[SeenDie] = []  # those of the latest throw that still lie as they fell
        self._idle: list[SeenDie] = []
        self._single: list[SeenDie] = []  # came alone, as an opening die does
        self._gone: deque[SeenDie] = deque(maxlen=REMEMBERED_DICE)
        self._last_half = 0

    def attend_to(self, throw: Throw) -> None:
        """It is the latest throw, and any dice that came with it or since were only put down."""
        known = [*self.thrown, *self._idle]
        self.thrown = [die for die in known if _find(die, throw.dice)]
        self._idle = [die for die in known if die not in self.thrown]
        self._last_half = _half(throw.dice[0])

    def see(self, look: Look) -> Throw | None:
        """The throw that this scene is the first to show, if any."""
        new, missing = list(look.scene.dice), list[SeenDie]()
        was_thrown = len(self.thrown)
        for known in self.thrown, self._idle, self._single:
            missing += _follow(known, new, keep_missing=not look.clear and not new)
        stayed = self.thrown if (was_thrown, len(self.thrown)) == (2, 1) else []
        stayed = stayed or self._fell_as_it_lay(new, missing)
        throws = [
            Throw(pair, [look], doubtful=pair[0] in stayed or self._only_moved(pair, missing))
            for pair in self._pairs(new, stayed)
        ]
        self._gone.extend(missing)
        if not throws:
            self._single += new
            return None
        throw, *others = throws
        throw.beside = others[0] if others else None
        self._idle, self._single = [*self._idle, *self._single, *new], []
        self.attend_to(throw)
        return throw

    def _pairs(self, new: list[SeenDie], stayed: list[SeenDie]) -> list[Pair]:
        """The likeliest throw first."""
        if len(new) == 1 and (other := self._single[-1:] or stayed):
            return [(other[0], new[0])]
        halves = 1 - self._last_half, self._last_half
        groups = [new] if len(new) == 2 else [_in_half(half, new) for half in halves]
        # A third that seems cocked is more likely the corner of something that they lie beside.
        groups = [[it for it in dice if not it.cocked] if dice[2:] else dice for dice in groups]
        return [(dice[0], dice[1]) for dice in groups if len(dice) == 2]

    def _fell_as_it_lay(self, new: list[SeenDie], missing: list[SeenDie]) -> list[SeenDie]:
        """One of an idle pair shows another face, so its fellow may have been thrown too."""
        if len(new) != 1:
            return []
        gone, idle = (_in_half(_half(new[0]), dice) for dice in (missing, self._idle))
        return idle if len(gone) == len(idle) == 1 and not _alike(gone[0], new[0]) else []

    def _only_moved(self, pair: Pair, missing: Sequence[SeenDie]) -> bool:
        """The same faces have just left this half, or once lay in these very places."""
        near = [die for die in missing if _half(die) in map(_half, pair)]
        slid = any(
            one is not other and _alike(one, pair[0]) and _alike(other, pair[1])
            for one, other in product(near, repeat=2)
        )
        return slid or all(_find(die, self._gone) for die in pair)


def _follow(known: list[SeenDie], seen: list[SeenDie], *, keep_missing: bool) -> list[SeenDie]:
    """Take the known dice out of `seen`, keep each one's best reading, and give the missing."""
    staying, missing = list[SeenDie](), list[SeenDie]()
    for die in known:
        if again := _find(die, seen):
            seen.remove(again)
            staying.append(again if again.face else die)
        else:
            (staying if keep_missing else missing).append(die)
    known[:] = staying
    return missing


def _find(die: SeenDie, dice: Iterable[SeenDie]) -> SeenDie | None:
    near = (it for it in dice if math.dist((it.x, it.y), (die.x, die.y)) < SAME_PLACE)
    return next((it for it in near if _alike(die, it)), None)


def _alike(one: SeenDie, other: SeenDie) -> bool:
    first, second = _chances(one), _chances(other)
    return sum(first[face] * second.get(face, 0.0) for face in first) >= SAME_FACE


def _chances(die: SeenDie) -> dict[int, float]:
    return {die.face: 1.0} if die.face else dict(zip(FACES, die.chances, strict=True))


def _half(die: SeenDie) -> int:
    return int(die.x > 0.5)


def _in_half(half: int, dice: Iterable[SeenDie]) -> list[SeenDie]:
    return [die for die in dice if _half(die) == half]
