"""Two players' hands: each deed is a run of tableaux, with the slips that real players make."""

import math
import random
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from controller.dice import Roll, is_double
from controller.games.backgammon.board import BAR, OFF, START, Board, Step, facing, moved
from controller.games.backgammon.camera.seating import SEATINGS
from controller.games.backgammon.plays import legal_plays
from simulators.board.tableau import CENTRED, Tableau
from simulators.render.board import Cube, Die, Reach

SLIPS = {
    "change-of-mind": "The next player tries a play, thinks, and makes another.",
    "illegal-play": "The next play is a pip out. It is put right after a while, if not let stand.",
    "die-on-checker": "A die lands on a checker, and both are thrown again.",
    "nudge": "Some checkers are jostled, but stay on their points.",
    "knock": "The board is knocked aside.",
    "light": "The light changes.",
    "lingering-hand": "A hand rests over the dice while a play is being tried.",
    "quick-throw": "The next dice land before the last ones are lifted.",
}
# How often each comes in a turn, unasked.
USUAL_RATES = dict(zip(SLIPS, (0.15, 0.02, 0.02, 0.1, 0.01, 0.04, 0.08, 0.1), strict=True))
HABITS = {
    "tumble": "The next dice are seen to tumble.",
    "put-down": "The next player lays his dice on the board, and takes them up again to throw.",
    "wrong-half": "The next dice land where the opponent throws.",
    "hidden-throw": "The next dice stay under a hand, so the roll is in doubt.",
    "slide": "The next dice are pushed aside before the play.",
    "hover": "The waiting player's hand rests over his own rail.",
    "untapped-double": "The next player who may doubles, and is taken. Nobody taps it.",
}
HABIT_RATES = USUAL_RATES | dict(zip(HABITS, (1, 0.1, 0.05, 0.01, 0.1, 0.1, 0), strict=True))
TUMBLE = (0.05, 0.025)  # how far the dice have yet to go, in each frame
REGRET_S = 8.0
MAX_KNOCK = 0.02


class Players:
    """`now` is the latest tableau. With `cut`, no hands and no half-made plays are shown."""

    def __init__(
        self, seed: int | None, rates: Mapping[str, float] = USUAL_RATES, *, cut: bool = False
    ) -> None:
        self.rng = random.Random(seed)
        self.now = Tableau(seating=self.rng.choice(SEATINGS))
        self.seated = False  # until they first lay the board out
        self.slips: Counter[str] = Counter()  # how many of each they have made
        self.roll: Roll = (0, 0)  # the last that was really thrown
        self.is_illegal = False  # an illegal play stands on the board
        self.rates, self._cut = rates, cut
        self._struck: set[str] = set()

    def strike(self, slip: str) -> None:
        """They make this slip at the next chance."""
        self._struck.add(slip)

    def lay_out(self, board: Board = START, cube: Cube = CENTRED) -> Iterator[Tableau]:
        self.seated = True
        yield self._show(board=board, dice=(), cube=cube, held_s=1.5)

    def throw(self, player: int | None, faces: Roll) -> Iterator[Tableau]:
        """With no player, each throws one die into the half on his right."""
        owners = (0, 1) if player is None else (player, player)
        if (
            player is not None
            and self._slip("die-on-checker")
            and (spot := self._on_a_checker(player))
        ):
            spoilt = self._land(owners, (self.rng.randint(1, 6), self.rng.randint(1, 6)))
            on_top = replace(spoilt[0], x=spot[0], y=spot[1], lift=1)
            yield self._show(dice=(on_top, spoilt[1]), held_s=2)
        if player is not None and self.has_habit("put-down"):
            yield from self._put_down(player)
        astray = player is not None and self.has_habit("wrong-half")
        dice = self._land((1 - owners[0], 1 - owners[1]) if astray else owners, faces)
        self.roll, dice = (
            faces,
            tuple(replace(it, owner=own) for it, own in zip(dice, owners, strict=True)),
        )
        for left in TUMBLE if self.has_habit("tumble") else ():
            flying = (
                replace(it, face=self.rng.randint(1, 6), y=it.y + left, turn=it.turn + 20 * left)
                for it in dice
            )
            yield self._show(dice=tuple(flying), held_s=0.1)
        if player is not None and self.has_habit("hidden-throw"):
            yield self._show(
                dice=(), hands=(self._reach(player, dice[0].x, dice[0].y),), held_s=0.5
            )
            return
        yield self._show(dice=dice, held_s=1.2)
        if player is not None and self.has_habit("hover"):
            yield self._show(hands=(self._hand_at(1 - player, 1),), held_s=1.5)
        if player is not None and self.has_habit("slide"):
            x, y = self.now.room(int(dice[0].x > 0.5), self.rng, dice)
            yield self._show(hands=(self._reach(player, x, y),), held_s=0.3)
            yield self._show(dice=(replace(dice[0], x=x, y=y), dice[1]))
        yield from self._mishaps()

    def has_habit(self, name: str) -> bool:
        """As a slip, but one that they never have takes nothing from their random numbers."""
        return (name in self._struck or bool(self.rates.get(name))) and self._slip(name)

    def play(self, player: int, roll: Roll, steps: Sequence[Step]) -> Iterator[Tableau]:
        """Move the checkers, and lift the dice."""
        before = self.now.board
        plays = legal_plays(facing(before, player), roll)
        others = [it for it in plays.values() if it != tuple(steps)]
        if others and self._slip("change-of-mind"):
            yield from self._move(player, self.rng.choice(others))
            if self._slip("lingering-hand") and self.now.dice:
                die = self.now.dice[0]
                yield self._show(hands=(self._reach(player, die.x, die.y),), held_s=1.5)
            yield self._show(held_s=1.5)
            yield self._show(board=before)
        yield from self._move(player, steps)
        if not self._slip("quick-throw"):
            yield from self.lift()

    def misplay(self, player: int, roll: Roll, steps: Sequence[Step]) -> Iterator[Tableau]:
        """If they are to slip: an illegal play, left on the board with the dice lifted."""
        position = facing(self.now.board, player)
        if not steps or steps[-1].end == OFF or (is_double(roll) and len(steps) < 2):
            return
        start, end, _ = steps[-1]
        for wrong in end - 1, end + 1:
            if OFF < wrong < start and not moved(position, *steps[:-1])[1][BAR - wrong]:
                astray = (*steps[:-1], Step(start, wrong))
                illegal = moved(position, *astray) not in legal_plays(position, roll)
                if illegal and self._slip("illegal-play"):
                    yield from self._move(player, astray)
                    self.is_illegal = True
                    yield self._show(dice=(), held_s=REGRET_S)
                    return

    def put_right(self, board: Board) -> Iterator[Tableau]:
        self.is_illegal = False
        yield self._show(board=board)

    def wait(self) -> Iterator[Tableau]:
        yield self._show(held_s=0.2)

    def lift(self) -> Iterator[Tableau]:
        yield self._show(dice=())

    def offer_cube(self, player: int, value: int) -> Iterator[Tableau]:
        x, y = self.now.room(self.now.seating.right_hand(player), self.rng, ())
        yield self._show(dice=(), cube=Cube(value, x, min(0.7, max(0.3, y))), held_s=2)

    def take_cube(self, owner: int, value: int) -> Iterator[Tableau]:
        yield self._show(cube=self.cube_of(owner, value))

    def cube_of(self, owner: int | None, value: int) -> Cube:
        if owner is None:
            return replace(CENTRED, value=value if value > 1 else CENTRED.value)
        return Cube(min(value, 64), CENTRED.x, 0.88 if owner == self.now.seating.bottom else 0.12)

    def _put_down(self, player: int) -> Iterator[Tableau]:
        dice = self._land((player, player), (self.rng.randint(1, 6), self.rng.randint(1, 6)))
        hand = (self._reach(player, dice[0].x, dice[0].y),)
        yield self._show(dice=(), hands=hand, held_s=0.3)
        yield self._show(dice=dice, held_s=1.5)
        yield self._show(hands=hand, held_s=0.3)
        yield self._show(dice=(), held_s=0.5)

    def _move(self, player: int, steps: Sequence[Step]) -> Iterator[Tableau]:
        for count, step in enumerate(steps, start=1):
            board = facing(moved(facing(self.now.board, player), step), player)
            self.now = replace(self.now, board=board)
            if not self._cut:
                yield self._show(hands=(self._hand_at(player, step.end),), held_s=0.3)
            if count == len(steps) or (not self._cut and self.rng.random() < 0.5):
                yield self._show(dice=self._pushed_aside(), held_s=0.9)

    def _mishaps(self) -> Iterator[Tableau]:
        rng = self.rng
        if self._slip("nudge"):
            jostled = {rng.randrange(24): rng.randrange(1, 1000) for _ in range(4)}
            yield self._show(nudges=self.now.nudges | jostled)
        if self._slip("knock"):
            yield self._show(knock=tuple(rng.uniform(-MAX_KNOCK, MAX_KNOCK) for _ in range(3)))
        if self._slip("light"):
            yield self._show(gain=rng.uniform(0.6, 1.15))

    def _land(self, owners: tuple[int, int], faces: Roll) -> tuple[Die, ...]:
        dice: tuple[Die, ...] = ()
        for owner, face in zip(owners, faces, strict=True):
            x, y = self.now.room(self.now.seating.right_hand(owner), self.rng, dice)
            dice += (Die(face, x, y, self.rng.uniform(0, math.pi), owner),)
        return dice

    def _pushed_aside(self) -> tuple[Die, ...]:
        """A die that is in a checker's way is slid along, with the same face up."""
        dice = list(self.now.dice)
        for at, die in enumerate(dice):
            if not self.now.has_room(die.x, die.y):
                x, y = self.now.room(int(die.x > 0.5), self.rng, tuple(dice))
                dice[at] = replace(die, x=x, y=y)
        return tuple(dice)

    def _on_a_checker(self, player: int) -> tuple[float, float] | None:
        """The first checker of a point beside the wall, whose place hardly depends on the board."""
        half, counts = self.now.seating.right_hand(player), self.now.layout.points
        for place, y in (11 * half, 0.045), (12 + 11 * half, 0.955):
            if counts[place]:
                return 0.962 if half else 0.038, y
        return None

    def _hand_at(self, player: int, point: int) -> Reach:
        point = min(24, max(1, point))
        row, column = divmod(self.now.seating.place(BAR - point if player else point), 12)
        return self._reach(player, (column + 0.5) / 12, 0.25 + row / 2)

    def _reach(self, player: int, x: float, y: float) -> Reach:
        from_below = player == self.now.seating.bottom
        turn = (-1 if from_below else 1) * math.pi / 2 + self.rng.uniform(-0.4, 0.4)
        return Reach(x, y + (0.05 if from_below else -0.05), turn, seed=player)

    def _slip(self, name: str) -> bool:
        slips = name in self._struck or self.rng.random() < self.rates.get(name, 0)
        self._struck.discard(name)
        self.slips[name] += slips
        return slips

    def _show(self, **changes: Any) -> Tableau:
        self.now = replace(self.now, **{"hands": (), "held_s": 1.0, **changes})
        return self.now
