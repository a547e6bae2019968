"""What keeps a game from paying half: asking after an untapped double, and again at the end."""

from typing import NamedTuple

from msgspec.structs import replace

from controller.devices.scenes import BoardScene
from controller.games.backgammon import commands as c
from controller.games.backgammon.board import START
from controller.games.backgammon.camera import cube
from controller.games.backgammon.camera.history import CubeMove, NewGame
from controller.games.backgammon.camera.search import HistorySearch
from controller.games.backgammon.camera.seating import BoardOrientation
from controller.games.backgammon.ids import xgid
from controller.games.backgammon.notation import write_steps
from controller.games.backgammon.state import Cube, Result, Sitting, SittingGame
from controller.games.following import ChoiceView, QuestionView
from controller.messages import Message


class UnrecordedDouble(NamedTuple):
    """The cube has crossed the board, and the game does not know."""

    sitting: Sitting
    game: SittingGame
    taker: int
    holder: int  # of the cube now, since it may have crossed again
    in_time: bool  # the roll waits, so it can still be entered as a double and a take

    def view(self) -> QuestionView:
        words = f"The cube has gone to {c.COLOURS[self.taker]}, but no double was tapped."
        taken = ChoiceView("Doubled and taken", f"The cube goes to {2 * self.game.cube.value}")
        keys = [ChoiceView("Nobody doubled", "Play goes on"), taken]
        options, value = self.sitting.terms.options, 4 * self.game.cube.value
        if options.beavers and not options.match_length and value <= options.cube_cap:
            keys.append(ChoiceView("Beavered", f"The cube goes to {value}"))
        return _question(self.game, words, keys)

    def commands(self, choice: int) -> list[Message]:
        if choice == 0:
            return []
        if self.in_time:
            beaver = [c.Beaver(self.taker), c.Take(1 - self.taker)]
            return [c.Double(1 - self.taker), *([c.Take(self.taker)] if choice == 1 else beaver)]
        game = replace(self.game, cube=Cube(2**choice * self.game.cube.value, self.holder))
        position = xgid(replace(self.sitting, game=game)) or ""
        return [c.SetPosition(position, "A double was not tapped")]


class DoubleWatch:
    """Keeps each untapped double until somebody answers for it, however far play goes on."""

    def __init__(self, search: HistorySearch) -> None:
        self.takers: list[int] = []  # of those that play has gone past
        self._search = search
        self._holder = 0  # to whom the cube last went

    def pass_by(self, move: CubeMove, sitting: Sitting | None) -> None:
        if move.taker is not None:
            self._holder = move.taker
            self.takers += [move.taker] if is_untapped(move, sitting) else []

    def in_question(self, sitting: Sitting | None, *, giving_way: bool) -> UnrecordedDouble | None:
        """One that play has gone past gives way to any other question."""
        if not (sitting and sitting.game):
            return None
        if self.takers[:1] == [sitting.game.cube.owner]:  # it has been tapped since
            del self.takers[0]
        if self.takers:
            past = UnrecordedDouble(sitting, sitting.game, self.takers[0], self._holder, False)
            return None if giving_way else past
        match self._search.best.events:
            case [CubeMove(taker=int(taker)) as move, *_] if is_untapped(move, sitting):
                return UnrecordedDouble(sitting, sitting.game, taker, taker, True)
        return None

    def answered(self) -> None:
        if self.takers:
            del self.takers[0]
        else:
            self._search.settle(self._search.best.events[0])

    def is_unsure(self, sitting: Sitting | None) -> bool:
        """Whether no picture could now clear the cube, as when the next game is laid out."""
        return bool(self.takers) or any(
            isinstance(it, NewGame) or (isinstance(it, CubeMove) and is_untapped(it, sitting))
            for it in self._search.best.events
        )


def is_untapped(move: CubeMove, sitting: Sitting | None) -> bool:
    return bool(sitting and sitting.game and move.taker not in (None, sitting.game.cube.owner))


class CubeCheck:
    """Before a result is paid, a fresh picture must show the cube where the books have it."""

    def __init__(self, sitting: Sitting | None, *, doubted: bool) -> None:
        """With no sitting, only the photograph is wanted. `doubted` asks whatever it shows."""
        self.photograph: bytes | None = None
        self.photograph_number = 0
        self._sitting, self._game = sitting, sitting and sitting.game
        self._holder: int | None = None  # on whose side it was last seen
        self._cap = sitting.terms.options.cube_cap if sitting else 0
        self._doubted, self._unsearched = doubted, 1

    @property
    def is_open(self) -> bool:
        return self._game is not None

    @property
    def has_looked(self) -> bool:
        return self.photograph_number > 0

    @property
    def look_wanted(self) -> int:
        """A new number after each scene in which the cube was not searched for; else 0."""
        return self._unsearched if self.is_open or not self.has_looked else 0

    def see(self, scene: BoardScene, number: int, seating: BoardOrientation | None) -> None:
        self._unsearched = 0 if scene.cube_searched else number + 2
        if not scene.cube_searched:
            return
        first = not self.has_looked
        if first:  # the players may soon clear the board
            self.photograph, self.photograph_number = scene.jpeg, number + 1
        if self._game and (place := scene.cube_found):
            owner = self._game.cube.owner
            holder = self._holder = cube.holder(place, seating) if seating else None
            agrees = cube.is_centred(place) if owner is None else holder == owner
            # Once it has been seen elsewhere, putting it back for the next game shows nothing.
            self._doubted |= not agrees or (owner is None and not first)
            self._game = self._game if self._doubted else None

    def view(self) -> QuestionView | None:
        if not (self._game and self._game.result):
            return None
        booked = self._game.result.cube
        keys = [
            ChoiceView(
                f"Cube at {it}", "As it was tapped" if it == booked else "Changes the result"
            )
            for it in self._values(self._game.result)
        ]
        words = f"It is not seen where the books have it, at {booked}. What does it show?"
        return _question(self._game, words, keys)

    def commands(self, choice: int) -> list[Message]:
        game = self._game
        if not (game and game.result and choice):
            return []
        result, reason = game.result, "The cube was not as it was tapped"
        value, sitting = self._values(result)[choice], self._sitting
        borne_off = result.ending == "bear_off" and value > result.cube
        if borne_off and sitting and (last := sitting.last_roll) and sitting.last_play:
            # The last play is made again, since a ruling would strike the moves from the export.
            owner = result.winner if self._holder is None else self._holder
            before = replace(last.before, cube=Cube(value, owner), dice=last.faces)
            position = c.SetPosition(xgid(replace(sitting, game=before)) or "", reason)
            return [c.TakeBack(reason), position, c.Play(write_steps(sitting.last_play.steps))]
        return [c.CorrectResult(game.number, result.winner, result.level, value, reason)]

    def close(self) -> None:
        self._game = None

    def _values(self, result: Result) -> list[int]:
        values = result.cube, 2 * result.cube, 4 * result.cube, result.cube // 2 or 8
        return [it for it in values if it <= self._cap]


def _question(game: SittingGame, words: str, choices: list[ChoiceView]) -> QuestionView:
    return QuestionView(
        kind="cube",
        words=words,
        points=(),
        board=game.board or START,
        player=game.turn or 0,
        choices=tuple(choices),
    )
