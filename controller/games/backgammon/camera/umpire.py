"""Turns the follower's calls into a game's ordinary commands, and its questions into a view."""

from collections.abc import Callable
from typing import Generic, NamedTuple, TypeVar

from controller.devices.scenes import BoardScene
from controller.dice import ascending
from controller.games.backgammon import commands as c
from controller.games.backgammon.board import BAR, all_off, facing
from controller.games.backgammon.camera.calls import Call, Question, Restart, Standing, Thrown, Turn
from controller.games.backgammon.camera.cube import Glimpse
from controller.games.backgammon.camera.follower import Follower
from controller.games.backgammon.camera.untold import DoubleWatch, UntoldDouble
from controller.games.backgammon.clock import Clock
from controller.games.backgammon.ids import position_id
from controller.games.backgammon.notation import write_steps
from controller.games.backgammon.state import Sitting
from controller.games.following import ChoiceView, Entry, QuestionView, RefereeView
from controller.messages import Message
from controller.throw import KeyRoll

S = TypeVar("S")


class Showing(NamedTuple):
    """What a game that keeps its position shows the camera."""

    standing: Standing | None  # None while a result waits to be paid
    paused: bool = False  # an offer waits for its answer
    pressed: bool = False  # the clock has been passed to the player who is not on turn
    with_cube: Sitting | None = None  # if the game has just one, and it may be turned
    clock: Clock | None = None


class Umpire(Generic[S]):
    """`look_at` gives None while there is nothing to follow."""

    def __init__(self, look_at: Callable[[S], Showing | None]) -> None:
        self.look_at = look_at
        self._follower = Follower()
        self._standing: Standing | None = None
        self._unpressed: Standing | None = None  # the latest turn in which the mover's time ran
        self._doubles = DoubleWatch(self._follower)
        self._untold: UntoldDouble | None = None
        self._jpeg: bytes | None = None  # of the latest scene

    def wants_scenes(self, play: S) -> bool:
        return self.look_at(play) is not None

    def wants_final_look(self, play: S) -> bool:
        """A clock that was wrong all through the turn says nothing of the play."""
        seen = self._showing(play)
        if not seen.pressed:
            self._unpressed = seen.standing
        dice = seen.standing and seen.standing.dice
        return bool(seen.pressed and dice and seen.standing == self._unpressed)

    def see(self, scene: BoardScene, play: S) -> None:
        glimpse, self._jpeg = Glimpse(scene.cube, scene.at_s, self._follower.thrown_s), scene.jpeg
        self._follower.see(scene, final=self.wants_final_look(play))
        self._doubles.see(glimpse)

    def next_entry(self, play: S) -> Entry | None:
        seen = self._showing(play)
        sitting = None if seen.paused else seen.with_cube
        self._standing, self._untold = seen.standing, self._doubles.untold(sitting)
        if seen.paused or (self._untold and self._untold.holds_play):
            self._follower.question = None
            return None
        call = self._follower.call(seen.standing)
        if seen.standing and seen.standing.turn is None:
            self._doubles.begin()
        if self._untold and isinstance(call, Turn) and all_off(call.board[call.player]):
            return None  # the result waits for the cube's true value
        return call and self._entry(call)

    def answer(self, choice: int, play: S) -> Entry:
        if question := self._follower.question:
            return self._entry(question.choices[choice])
        return self._untold.answer(choice, self._jpeg) if self._untold else Entry((), None)

    def entered(self, entry: Entry, play: S) -> None:
        self._standing = self._showing(play).standing
        if entry.call:
            self._follower.entered(entry.call, self._standing)
        elif self._untold:
            self._doubles.settle()

    def clock_command(self, play: S, *, asking: bool) -> Message | None:
        clock = self._showing(play).clock
        if clock is None or clock.turn is None:
            return None
        return (
            c.StopForQuestion(asking) if clock.stopped == (None if asking else "question") else None
        )

    def photograph_for(self, command: Message) -> bytes | None:
        return self._jpeg if isinstance(command, c.Play) else None

    def view(self) -> RefereeView:
        standing, question = self._standing, self._follower.question
        if standing is None:
            return RefereeView(advice="A double was not tapped" if self._doubles.overdue else "")
        if standing.turn is None and (
            self._follower.seating is None or (question and question.kind == "mismatch")
        ):
            return RefereeView(advice="Lay out the opening position")
        if self._follower.seating is None:
            return RefereeView(advice="The game's position is not in view")
        if question is None and (untold := self._untold):
            following, behind = not untold.holds_play, self._follower.waiting
            return RefereeView(following=following, question=untold.question(), behind=behind)
        if question is None:
            return RefereeView(following=True)
        behind = max(0, self._follower.waiting - 1)
        return RefereeView(following=True, question=_shown(question, standing), behind=behind)

    def _showing(self, play: S) -> Showing:
        return self.look_at(play) or Showing(None)

    def _entry(self, call: Call) -> Entry:
        dice = self._standing.dice if self._standing else None
        jpeg = call.look.scene.jpeg
        commands: list[tuple[Message, bytes | None]] = []
        match call:
            case Thrown(faces):
                commands.append((c.CorrectRoll(faces) if dice else KeyRoll(faces), jpeg))
            case Turn(player, faces, steps):
                thrown = call.throw.first.scene.jpeg
                if dice is None:
                    commands.append((KeyRoll(faces), thrown))
                elif self._standing and (ascending(dice), self._standing.turn) != (
                    ascending(faces),
                    player,
                ):
                    commands.append((c.CorrectRoll(faces), thrown))
                moves = " ".join(f"{start}/{end}" for start, end, _ in steps)
                commands.append((c.Play(moves), jpeg))
            case Restart(board, turn, reason):
                position = position_id(facing(board, turn))
                commands.append((c.SetPosition(position, reason.rstrip("."), turn), jpeg))
        return Entry(tuple(commands), call)


def _shown(question: Question, standing: Standing) -> QuestionView:
    player = standing.turn or 0
    return QuestionView(
        kind=question.kind,
        words=" ".join(filter(None, [question.words, _where(question.points, player)])),
        points=question.points,
        board=question.seen or standing.board,
        player=player,
        choices=tuple(_choice(call) for call in question.choices),
    )


def _where(points: tuple[int, ...], player: int) -> str:
    numbers = sorted(BAR - point if player else point for point in points if point != BAR)
    places = [*map(str, numbers), *(["the bar"] if BAR in points else [])]
    if not 0 < len(places) <= 6:
        return ""
    listed = " and ".join(filter(None, [", ".join(places[:-1]), places[-1]]))
    return f"Look at {'point' + 's' * (len(numbers) > 1) + ' ' if numbers else ''}{listed}."


def _choice(call: Call) -> ChoiceView:
    match call:
        case Thrown((first, second)):
            return ChoiceView(f"Count {first}–{second}", "Replaces the roll")
        case Turn(player, faces, steps):
            hint = f"{c.COLOURS[player]} played {max(faces)}–{min(faces)}"
            return ChoiceView(write_steps(steps) or "No move", hint)
        case Restart():
            return ChoiceView("Let it stand", "Goes on the record")
