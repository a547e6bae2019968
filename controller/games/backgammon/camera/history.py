"""One account of a game so far: what has happened, how it now stands, and what that costs."""

from collections.abc import Sequence
from itertools import product
from typing import Literal, NamedTuple

from controller.dice import FACES, Roll, ascending, is_double
from controller.games.backgammon.board import Board, Step
from controller.games.backgammon.camera.cube import CENTRE, FieldPlace
from controller.games.backgammon.camera.glimpses import SceneTime, TrackedDie, face_chances
from controller.games.backgammon.camera.seating import BoardOrientation

UNTHINKABLE = 1e-5  # a roll that looked no more like it than this is not tried
MAX_UNSEEN = 2  # throws that one scene may have missed, short of a gap

_UNSEEN = dict.fromkeys(FACES, 1 / len(FACES))


class BoardThrow(NamedTuple):
    when: SceneTime
    dice: tuple[TrackedDie, ...] = ()  # those that were seen
    opening: bool = False
    doubtful: bool = False  # nobody could be accused on the strength of it
    after_play: bool = False  # the checkers had moved by the time that they were seen
    unwatched: bool = False  # they went while the board was out of sight
    lifted: SceneTime | None = None  # when they were first seen to be gone
    after_gap: bool = False  # so the board that it began on may have been in mid play
    said: bool = False  # a person vouches for it, and perhaps for these:
    roll: Roll | None = None
    play: str | None = None

    @property
    def is_guessed(self) -> bool:
        return not (self.dice or self.said)

    @property
    def is_whole(self) -> bool:
        return self.said or len(self.dice) == 2

    @property
    def half(self) -> int | None:
        """None for a die in each half of the board."""
        halves = {die.half for die in self.dice}
        return halves.pop() if len(halves) == 1 else None

    @property
    def faces(self) -> Roll | None:
        """Ascending, if both are known."""
        faces = self.roll or [die.seen.face for die in self.dice if die.seen.face]
        return ascending((faces[0], faces[1])) if len(faces) == 2 else None

    @property
    def rolls(self) -> dict[Roll, float]:
        """Every roll that it could be, ascending, with its chance."""
        first, second, *_ = *(face_chances(die.seen) for die in self.dice), _UNSEEN, _UNSEEN
        if self.roll:
            first, second = ({face: 1.0} for face in self.roll)
        rolls: dict[Roll, float] = {}
        for faces in product(first, second):
            chance = first[faces[0]] * second[faces[1]]
            if chance > UNTHINKABLE and not (self.opening and is_double(faces)):
                rolls[ascending(faces)] = rolls.get(ascending(faces), 0.0) + chance
        return rolls


class RollPlayed(NamedTuple):
    roll: Roll
    steps: tuple[Step, ...]
    chance: float  # of the roll, by the dice alone


class FollowedTurn(NamedTuple):
    when: SceneTime  # the play was final
    player: int
    board: Board  # after it
    throw: BoardThrow
    ways: tuple[RollPlayed, ...]  # the likeliest first; more than one if the roll is not settled
    seating: BoardOrientation
    cube: FieldPlace = CENTRE  # where it then stood

    @property
    def dice(self) -> Roll | None:
        return None if self.ways[1:] else self.ways[0].roll

    @property
    def steps(self) -> tuple[Step, ...]:
        return self.ways[0].steps

    @property
    def turn(self) -> int:
        return 1 - self.player


Cause = Literal["illegal", "unclear", "pile", "missed", "joined", "said"]


class Gap(NamedTuple):
    """Play goes on from a board to which no known play leads; with none, the game was lost."""

    when: SceneTime
    board: Board | None
    turn: int | None
    cause: Cause
    since: SceneTime
    throw: BoardThrow | None = None  # that was waiting to be played
    player: int = 0  # whose throw that was
    likely: tuple[tuple[FollowedTurn, ...], ...] = ()  # what may have happened, the best first


class NewGame(NamedTuple):
    when: SceneTime
    board: Board
    cube_offered: bool  # it lay on the field as the last game ended
    turn: None = None


class TiedOpening(NamedTuple):
    when: SceneTime
    face: int


class SkippedThrow(NamedTuple):
    """A player who is closed out need not throw."""

    when: SceneTime
    board: Board
    turn: int


class CubeMove(NamedTuple):
    when: SceneTime
    place: FieldPlace
    taker: int | None  # None if play has gone on with the cube astray
    turned: bool = False  # again, after it was offered


Happening = FollowedTurn | Gap | NewGame | TiedOpening | SkippedThrow | CubeMove


def gist(event: Happening) -> object:
    """What two histories must have in common to agree on an event."""
    match event:
        case FollowedTurn():
            return event.player, event.board, event.dice
        case TiedOpening():
            return event
        case CubeMove():
            return "cube", event.taker
    return type(event), event.board, event.turn


class Hypothesis(NamedTuple):
    """Costs are in nats. With no `board`, no game is being played, or none has been found yet."""

    cost: float = 0.0
    events: tuple[Happening, ...] = ()  # that are not yet settled
    seating: BoardOrientation | None = None
    board: Board | None = None  # as the turn began
    turn: int | None = None  # None until the opening roll is won
    throw: BoardThrow | None = None  # that is being played
    overdue: float = 0.0  # the part of the cost that is waived if he still makes his play
    misfit: float = 0.0  # of the last scene, which the next need not pay for again
    cube: FieldPlace = CENTRE  # where it stands by right
    shaky: Literal["gap", "guess"] | None = None  # the last turn; so the next is not called illegal
    cube_astray: Literal["offered", "noted"] | None = None
    new: Sequence[TrackedDie] = ()  # of the scene in hand, which it has yet to explain
    unseen: int = 0  # throws that it has that scene miss

    def paying(self, cost: float) -> "Hypothesis":
        return self._replace(cost=self.cost + cost)

    def then(self, cost: float, event: Happening) -> "Hypothesis":
        return self._replace(cost=self.cost + cost, events=(*self.events, event))

    def going_on_from(self, cost: float, event: Gap | NewGame) -> "Hypothesis":
        lost = isinstance(event, Gap) and event.cause != "said"
        return self.then(cost, event)._replace(
            board=event.board,
            turn=event.turn,
            throw=None,
            misfit=0.0,
            shaky="gap" if lost else None,
        )

    @property
    def state(self) -> object:
        """All that bears on what may happen next."""
        return self.seating, self.board, self.turn, self.throw, self.cube, self.cube_astray

    @property
    def next_throw(self) -> tuple[int, BoardThrow] | None:
        """That of the turn which the settled events lead up to, unless something comes first."""
        first = self.events[0] if self.events else self
        leads = isinstance(first, Hypothesis | FollowedTurn | Gap) and first.throw
        return self.throws[0] if leads else None

    @property
    def throws(self) -> list[tuple[int, BoardThrow]]:
        """Each that is not yet settled, with its player."""
        past = [it for it in self.events if isinstance(it, FollowedTurn | Gap)]
        throws = [(it.player, it.throw) for it in past if it.throw]
        return [*throws, (self.turn or 0, self.throw)] if self.throw else throws
