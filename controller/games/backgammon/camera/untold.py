"""A double that nobody tapped: the cube has crossed the board, and the game does not know."""

import math
from collections import deque
from typing import NamedTuple

from msgspec.structs import replace

from controller.games.backgammon import commands as c
from controller.games.backgammon.board import START
from controller.games.backgammon.camera.cube import CubeWatch, Glimpse
from controller.games.backgammon.camera.follower import THROWS_TO_ANSWER, Follower
from controller.games.backgammon.ids import xgid
from controller.games.backgammon.state import Cube, Game, Sitting
from controller.games.following import ChoiceView, Entry, QuestionView

MAX_GLIMPSES = 64

_NOBODY = ChoiceView("Nobody doubled", "Play goes on")


class UntoldDouble(NamedTuple):
    """It stays a question until somebody answers, since the game would otherwise pay half."""

    sitting: Sitting
    game: Game
    taker: int
    redoubled: bool  # a later double was tapped, so the cube's owner is right already
    holds_play: bool  # it can still be tapped in the usual way, so the roll waits

    def question(self) -> QuestionView:
        words, choices = f"The cube has gone to {c.COLOURS[self.taker]}", [_NOBODY]
        if self.holds_play:
            words += ". Tap the double, and its answer."
        else:
            words += ", but no double was tapped."
            choices.append(ChoiceView("Doubled and taken", f"The cube goes to {self._cube.value}"))
        return QuestionView(
            kind="cube",
            words=words,
            points=(),
            board=self.game.board or START,
            player=self.game.turn or 0,
            choices=tuple(choices),
        )

    def answer(self, choice: int, jpeg: bytes | None) -> Entry:
        if self.question().choices[choice] == _NOBODY:
            return Entry((), None)
        position = xgid(replace(self.sitting, game=replace(self.game, cube=self._cube))) or ""
        return Entry(((c.SetPosition(position, "A double was not tapped"), jpeg),), None)

    @property
    def _cube(self) -> Cube:
        cube = self.game.cube
        return Cube(2 * cube.value, cube.owner if self.redoubled else self.taker)


class DoubleWatch:
    """Follows the cube through the game that is being entered, which may lag the players."""

    def __init__(self, follower: Follower) -> None:
        self.overdue = False  # play has gone on past an untold double
        self._follower = follower
        self._glimpses: deque[Glimpse] = deque(maxlen=MAX_GLIMPSES)
        self._cube: CubeWatch | None = None

    def see(self, glimpse: Glimpse) -> None:
        if not self._glimpses or glimpse.place not in (None, self._glimpses[-1].place):
            self._glimpses.append(glimpse)
        if self._cube:
            self._cube.see(glimpse)
        else:
            self.begin()

    def begin(self) -> None:
        """From the oldest throw that waits, or else from now."""
        seating, (thrown_s, _) = self._follower.seating, self._follower.turn_span_s
        if seating is None:
            return
        self._cube, self.overdue = CubeWatch(seating), False
        first = sum(it.at_s <= thrown_s for it in self._glimpses) - 1
        for glimpse in list(self._glimpses)[max(first, 0) :]:
            self._cube.see(glimpse)

    def untold(self, sitting: Sitting | None) -> UntoldDouble | None:
        cube, game, span_s = self._cube, sitting and sitting.game, self._follower.turn_span_s
        if not (cube and sitting and game) or game.turn is None:
            return None
        while (taker := cube.next_taker(game.turn, *span_s)) is not None:
            if taker != game.cube.owner:
                break
            self.settle()
        # Until he throws, a cube on his own side may be one that he is about to offer.
        if taker is None or (taker == game.turn and span_s[0] == math.inf and not self.overdue):
            return None
        ignored = self._follower.waiting > THROWS_TO_ANSWER
        self.overdue |= ignored or taker == game.turn or game.dice is not None
        redoubled = cube.goes_to(game.cube.owner)
        return UntoldDouble(sitting, game, taker, redoubled, holds_play=not self.overdue)

    def settle(self) -> None:
        if self._cube:
            self._cube.forget_move()
        self.overdue = False
