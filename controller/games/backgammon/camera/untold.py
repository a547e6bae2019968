"""A double that nobody tapped: the cube has crossed the board, and the game does not know."""

from typing import NamedTuple

from msgspec.structs import replace

from controller.games.backgammon import commands as c
from controller.games.backgammon.board import START
from controller.games.backgammon.ids import xgid
from controller.games.backgammon.state import Cube, Game, Sitting
from controller.games.following import ChoiceView, Entry, QuestionView

_NOBODY = ChoiceView("Nobody doubled", "Play goes on")


class UntoldDouble(NamedTuple):
    """It stays a question until somebody answers, since the game would otherwise pay half."""

    sitting: Sitting
    game: Game
    taker: int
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
        return Cube(2 * self.game.cube.value, self.taker)
