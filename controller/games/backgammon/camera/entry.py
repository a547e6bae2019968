"""Enters at a live table what the search has settled, as ordinary commands, or asks.

The game stays the authority: whatever a person makes of it is told to the search.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from controller.devices.scenes import BoardScene
from controller.dice import Roll, ascending
from controller.games.backgammon import commands as c
from controller.games.backgammon.board import all_off, facing
from controller.games.backgammon.camera.cube_questions import (
    CubeCheck,
    DoubleWatch,
    UnrecordedDouble,
    is_untapped,
)
from controller.games.backgammon.camera.glimpses import GlimpseMaker, SceneTime
from controller.games.backgammon.camera.history import (
    BoardThrow,
    CubeMove,
    FollowedTurn,
    Gap,
    Happening,
    NewGame,
    SkippedThrow,
    TiedOpening,
)
from controller.games.backgammon.camera.questions import PLAINLY, PlayQuestion, question_for
from controller.games.backgammon.camera.search import HistorySearch, Standing
from controller.games.backgammon.camera.turns import name_roll
from controller.games.backgammon.clock import MatchClock
from controller.games.backgammon.cube import CLOSED_OUT
from controller.games.backgammon.ids import position_id
from controller.games.backgammon.notation import write_steps
from controller.games.backgammon.state import Sitting
from controller.games.following import CameraOrders, Pictured, QuestionView, RefereeView
from controller.messages import Message
from controller.refusal import Refused
from controller.throw import KeyRoll

S = TypeVar("S")

ROLL_MARGIN = 3.0  # less than a play's, since a roll can be corrected
LIKELY_ROLL = 0.2  # a die that was not read must at least have looked like this
THROWS_TO_ANSWER = 3  # when play has gone this far past a question, nobody is going to answer it

_REASONS = {
    "unclear": "The play could not be seen for certain",
    "pile": "Too many checkers were borne off a pile",
    "missed": "Turns passed that were not seen",
    "joined": "The game had begun before the camera saw it",
    "said": "The players let it stand",
}


class Showing(NamedTuple):
    """What a game that keeps its position shows the camera."""

    standing: Standing | None  # None while a result waits to be paid
    paused: bool = False  # an offer waits for its answer
    pressed: bool = False  # the clock has been passed to the player who is not on turn
    with_cube: Sitting | None = None  # if the game has just one, and it may be turned
    clock: MatchClock | None = None
    keeps_moves: bool = True  # if not, the camera can only record
    decided: bool = False  # a game's result is on show
    first_game: bool = False  # so the players may have begun it before the table did


class CameraEntry(Generic[S]):
    """`look_at` gives None while there is nothing to follow."""

    def __init__(
        self, look_at: Callable[[S], Showing | None], books: Callable[[S], str] = lambda _: ""
    ) -> None:
        self.look_at, self._books, self.silent = look_at, books, False
        self._maker, self._search = GlimpseMaker(), HistorySearch()
        self._seen = Showing(None)  # as the search knows it
        self._since = 0  # the scene of the latest thing that the camera entered
        self._unpressed: Standing | None = None  # the latest turn in which the mover's time ran
        self._doubles = DoubleWatch(self._search)
        self._question: PlayQuestion | None = None
        self._check: CubeCheck | None = None
        self._jpeg: bytes | None = None  # of the latest scene
        self._outline: object = None  # of that scene, to tell whether the next is any different
        self._asking: str | None = None  # the kind of question on show

    def wants_scenes(self, play: S) -> bool:
        seen = self.look_at(play)
        return seen is not None and (seen.keeps_moves or self.silent)

    def fresh_look_wanted(self, play: S) -> int:
        self._keep_up(play)
        return self._check.look_wanted if self._check else -self._is_pressed()

    def see(self, scene: BoardScene, play: S) -> bool:
        standing, glimpse = self._keep_up(play).standing, self._maker.see(scene)
        glimpse.pressed = standing[:2] if standing and self._is_pressed() else None
        if self._check:
            self._check.see(scene, glimpse.when.scene, self._search.best.seating)
        self._search.see(glimpse)
        while not self._seen.keeps_moves and (event := self._search.overdue()):
            self._search.settle(event)
        read = self._search.best_habits.evidence(glimpse).as_read(), glimpse.hidden
        before, self._outline, self._jpeg = self._outline, (glimpse.dice, read), scene.jpeg
        return before != self._outline

    def books(self, play: S) -> str:
        return self._books(play)

    def next_orders(self, play: S) -> CameraOrders | None:
        seen, self._question = self._keep_up(play), None
        if seen.standing is None or seen.paused:
            return None
        while event := self._next_event(seen.standing):
            if commands := self._commands(event):
                return CameraOrders(commands, partial(self._entered, event))
            self._settle(event)
        if roll := self._roll(seen.standing):
            return roll
        self._question = question_for(self._search, seen.standing)
        return None

    def answer(self, choice: int, play: S) -> CameraOrders:
        """It reaches the search as any tap does, by what it makes of the game."""
        if check := self._check:
            return CameraOrders(
                _with(check.photograph, check.commands(choice)), lambda _: check.close()
            )
        if double := self._double_in_question():
            return CameraOrders(
                _with(self._jpeg, double.commands(choice)), lambda _: self._doubles.answered()
            )
        question = self._question
        if question is None:
            raise Refused("Nothing is being asked.")
        chosen = question.choices[choice]
        if isinstance(chosen, FollowedTurn) and question.glimpse:
            self._search.learn_board(question.glimpse, chosen.board)
        if isinstance(chosen, BoardThrow):
            self._since = chosen.when.scene
        return CameraOrders(self._commands(chosen), lambda _: None)

    def check_command(self, command: Message, play: S) -> None:
        self._keep_up(play)
        if isinstance(command, c.ConfirmPaid) and self._check and self._check.is_open:
            raise Refused(
                "The camera has not seen the cube where the books have it. Say its value."
            )

    def clock_command(self, play: S, *, asking: bool) -> Message | None:
        clock = (self.look_at(play) or Showing(None)).clock
        due = clock and clock.turn is not None and clock.stopped == (None if asking else "question")
        return c.StopForQuestion(asking) if due else None

    def photograph_for(self, command: Message) -> bytes | None:
        return self._jpeg if isinstance(command, c.Play) else None

    @property
    def result_photograph(self) -> bytes | None:
        return self._check.photograph if self._check else None

    def view(self, *, calm: bool, in_view: bool) -> RefereeView:
        view = self._view(calm=calm, in_view=in_view)
        if not self.silent:
            return view
        # The game is over by the time that its cube is asked about.
        asked, standing = view.question if self._check else None, self._seen.standing
        playing = view.following or bool(standing and standing.turn is not None)
        return RefereeView(
            following=view.following, question=asked, photograph=view.photograph, silent=playing
        )

    def _view(self, *, calm: bool, in_view: bool) -> RefereeView:
        standing, best = self._seen.standing, self._search.best
        if check := self._check:
            asked = check.view() if check.has_looked or calm or not in_view else None
            return RefereeView(
                question=asked, photograph=check.photograph_number * bool(check.photograph)
            )
        if standing is None or not in_view:
            return RefereeView()
        if standing.turn is None and not self._sees_game(standing):
            return RefereeView(advice="Lay out the opening position")
        if len({it.seating for it in self._search.near()}) > 1 or best.seating is None:
            return RefereeView(advice="The game's position is not in view")
        question = self._shown(standing, calm=calm)
        behind = max(0, len(best.throws) - bool(best.next_throw)) if question else 0
        return RefereeView(following=True, question=question, behind=behind)

    def _sees_game(self, standing: Standing) -> bool:
        best = self._search.best
        if best.events:
            return not isinstance(best.events[0], Gap) or best.events[0].cause != "joined"
        return best.board == standing.board and (best.throw is not None or best.misfit < PLAINLY)

    def _shown(self, standing: Standing, *, calm: bool) -> QuestionView | None:
        """A doubt is put to the players once they have paused, since play itself settles most."""
        question = self._question
        kind = question.kind if question else None
        self._asking = kind if calm or kind in (self._asking, "illegal", "ended") else None
        if double := self._double_in_question():
            return double.view()
        return question.view(standing) if question and self._asking else None

    def _keep_up(self, play: S) -> Showing:
        before, seen = self._seen, self.look_at(play) or Showing(None)
        self._seen = seen
        if seen.standing and seen.standing != before.standing:
            self._search.hear(seen.standing, self._since)
        if not seen.pressed:
            self._unpressed = seen.standing
        if not seen.decided:
            self._check = None
        elif self._check is None:
            self._check = CubeCheck(seen.with_cube, doubted=self._doubles.is_unsure(seen.with_cube))
        if seen.standing and seen.standing.turn is None:
            self._doubles.takers.clear()
        return seen

    def _is_pressed(self) -> bool:
        """A clock that was wrong all through the turn says nothing of the play."""
        standing = self._seen.standing
        return bool(
            self._seen.pressed and standing and standing.dice and standing == self._unpressed
        )

    def _next_event(self, standing: Standing) -> Happening | None:
        search, best = self._search, self._search.best
        late = len(best.throws) > THROWS_TO_ANSWER
        new_game = next((it for it in best.events if isinstance(it, NewGame)), None)
        to_roll = None if standing.dice else standing.turn
        event = search.agreed() or search.but_for_the_roll() or (search.overdue() if late else None)
        match event:
            case NewGame():
                return event if standing.turn is None else None
            case CubeMove():
                in_time = event.taker != standing.turn and not (
                    standing.dice or self.silent or late
                )
                return None if in_time and is_untapped(event, self._seen.with_cube) else event
            case FollowedTurn() if event.dice:
                unlike = event.throw.dice[1:] and event.ways[0].chance < LIKELY_ROLL
                return None if unlike and not late else event
            case FollowedTurn() if event.player == to_roll and not event.throw.is_whole:
                return event
            case FollowedTurn() if late and not all_off(event.board[event.player]):
                return Gap(event.when, event.board, event.turn, "unclear", event.throw.when)
            case Gap(cause="joined") if new_game:
                return event._replace(board=None)
            case Gap() if late and event.board and not (new_game or any(map(all_off, event.board))):
                return event if event.cause != "joined" or self._seen.first_game else None
            case TiedOpening() | SkippedThrow():
                return event
        return None

    def _roll(self, standing: Standing) -> CameraOrders | None:
        throws = [it.next_throw for it in self._search.near(ROLL_MARGIN)]
        if standing.dice or not throws[0] or standing.turn not in (None, throws[0][0]):
            return None
        player, throw = throws[0]
        if not (
            throw.faces
            and all(it and (it[0], it[1].faces) == (player, throw.faces) for it in throws)
        ):
            return None
        commands = _with(self._jpeg_of(throw.when), self._rolling(player, throw.faces))
        return CameraOrders(commands, partial(self._entered, throw))

    def _commands(self, event: Happening | BoardThrow) -> list[Pictured]:
        standing, jpeg = self._seen.standing, self._jpeg_of(event.when)
        match event:
            case TiedOpening(face=face):
                return _with(jpeg, [KeyRoll((face, face))])
            case BoardThrow(faces=(low, high)):
                return _with(jpeg, [c.CorrectRoll((high, low))])
            case FollowedTurn(dice=dice):
                shown = self._search.footage(event).shown_in(event)
                rolling = self._rolling(event.player, dice) if dice else []
                play = c.Play(write_steps(event.steps), None if dice else event.ways[0].roll[::-1])
                roll = _with(self._jpeg_of(event.throw.when), rolling)
                return [*roll, (play, shown.scene.jpeg if shown else jpeg)]
            case Gap() | SkippedThrow() if event.board and event.turn is not None:
                reason = _reason(event) if isinstance(event, Gap) else CLOSED_OUT
                # A set position keeps the roll of the player on turn, unless it is struck out.
                stale = standing and standing.dice and standing.turn == event.turn
                position = position_id(facing(event.board, event.turn))
                struck = [c.ThrowAgain(reason)] if stale else []
                return _with(jpeg, [*struck, c.SetPosition(position, reason, event.turn)])
        return []

    def _rolling(self, player: int, roll: Roll) -> list[Message]:
        """Whatever gives him this roll. Of an opening roll, the first face is player 0's."""
        standing, (low, high) = self._seen.standing, roll
        opening = any(it.opening for _, it in self._search.best.throws[:1])
        faces = (
            (low, high)
            if player and (opening or (standing and standing.turn is None))
            else (high, low)
        )
        if not (standing and standing.dice):
            return [KeyRoll(faces)]
        same = (standing.turn, ascending(standing.dice)) == (player, roll)
        return [] if same else [c.CorrectRoll(faces)]

    def _entered(self, event: Happening | BoardThrow, play: S) -> None:
        self._seen = self._seen._replace(standing=(self.look_at(play) or Showing(None)).standing)
        self._since = event.when.scene
        if not isinstance(event, BoardThrow):
            self._settle(event)

    def _settle(self, event: Happening) -> None:
        if isinstance(event, CubeMove):
            self._doubles.pass_by(event, self._seen.with_cube)
        self._search.settle(event)

    def _jpeg_of(self, when: SceneTime) -> bytes | None:
        return next((it.scene.jpeg for it in self._search.glimpses(when.scene)), None)

    def _double_in_question(self) -> UnrecordedDouble | None:
        sitting = None if self._seen.paused or self._seen.decided else self._seen.with_cube
        return self._doubles.in_question(sitting, giving_way=bool(self._question and self._asking))


def _with(jpeg: bytes | None, commands: Sequence[Message]) -> list[Pictured]:
    return [(command, jpeg) for command in commands]


def _reason(gap: Gap) -> str:
    if gap.cause == "illegal" and gap.throw:
        return f"That is not a legal play of {name_roll(gap.throw.faces)}"
    return _REASONS.get(gap.cause, _REASONS["unclear"])
