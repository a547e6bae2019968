"""Runs the search over a recording, where nobody is waiting for an answer."""

import zlib
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from operator import attrgetter
from typing import NamedTuple

import msgspec

from controller.devices.scenes import BoardScene
from controller.games.backgammon.board import all_off
from controller.games.backgammon.camera.glimpses import GlimpseMaker, SceneTime
from controller.games.backgammon.camera.habits import Habits
from controller.games.backgammon.camera.history import (
    FollowedTurn,
    Happening,
    Hypothesis,
    gist,
)
from controller.games.backgammon.camera.said import Said, SaidOfPlay, SaidTurn
from controller.games.backgammon.camera.search import HistorySearch
from controller.games.backgammon.camera.steps.frontier import MOVED
from controller.games.backgammon.camera.turns import endings

WIDE_MARGIN = 12.0  # with time to wait, even an unlikely history is given its chance
THROWS_TO_WAIT, MOST_THROWS = 5, 12
SAME_TIME_S = 0.01  # times are printed to this
LEAD_IN = 6  # scenes, which show what dice lie there when a search is taken up again

_DECODER = msgspec.msgpack.Decoder(BoardScene)


class FilmEnd(NamedTuple):
    when: SceneTime
    cube_offered: bool
    unplayed: SceneTime | None  # since when the board has not stood as the last turn left it


Settled = Happening | FilmEnd


class FilmFollower:
    """Give it each scene in order, and then `finish`. Its memory does not grow."""

    def __init__(self, said: Iterable[Said] = ()) -> None:
        self.search = HistorySearch()
        self._maker = GlimpseMaker()
        self._said = _of_play(said)
        self._now = SceneTime(0, 0.0)

    def take_up(self, turn: FollowedTurn, habits: Habits | None, lead_in: list[BoardScene]) -> None:
        """Start as this turn was made final. `lead_in` are the scenes just before that one."""
        start = Hypothesis(0.0, (), turn.seating, turn.board, turn.turn, cube=turn.cube)
        self.search = HistorySearch(start, habits)
        self._maker = GlimpseMaker(turn.when.scene - len(lead_in))
        for scene in lead_in:
            self._maker.see(scene)
        self._said = [it for it in self._said if it.at_s > lead_in[-1].at_s + SAME_TIME_S]

    def see(self, scene: BoardScene) -> Iterator[Happening]:
        glimpse, search = self._maker.see(scene), self.search
        due = sum(it.at_s <= scene.at_s + SAME_TIME_S for it in self._said)
        search.see(glimpse, self._said[:due])
        self._now, self._said = glimpse.when, self._said[due:]
        while event := search.agreed(WIDE_MARGIN) or self._overdue():
            search.settle(event)
            yield event

    def finish(self) -> Iterator[Settled]:
        search = self.search
        search.close()
        while event := search.overdue(last_chance=True):
            search.settle(event)
            yield event
        best, unplayed = search.best, None
        if best.board and best.seating and best.turn is not None and search.glimpses():
            evidence = search.habits_of(best.seating).evidence(search.glimpses()[-1])
            if only := self._only_play():
                yield only
            elif evidence.cost(best.board) >= MOVED:
                unplayed = best.throw.when if best.throw else self._now
        yield FilmEnd(self._now, best.cube_astray == "offered", unplayed)

    def _overdue(self) -> Happening | None:
        waiting = len(self.search.best.throws)
        late = waiting > THROWS_TO_WAIT
        return self.search.overdue(last_chance=waiting > MOST_THROWS) if late else None

    def _only_play(self) -> FollowedTurn | None:
        """With one way to play, or with a person's word for it, there is no mind to change."""
        best = self.search.best
        if (
            best.board
            and best.throw
            and len(endings(best.board, best.turn or 0, best.throw).turns) == 1
        ):
            for other in self.search.near():
                turn = other.events[0] if other.events else None
                if (
                    isinstance(turn, FollowedTurn)
                    and turn.steps
                    and self.search.footage(turn).shown_in(turn, tried=True)
                ):
                    return turn
        return None


class FollowedFilm:
    """A recording's scenes, kept small, to be followed again whenever a person says something.

    The search is taken up just before what is new, and left where it falls in with the last one.
    """

    def __init__(self, scenes: Iterable[BoardScene]) -> None:
        self._scenes: list[bytes] = []
        self.shows_cube = False
        for scene in scenes:
            self._scenes.append(zlib.compress(msgspec.msgpack.encode(scene), 1))
            self.shows_cube |= scene.cube is not None
        self._said: list[SaidOfPlay] = []
        self._settled: list[tuple[Settled, Habits | None]] = []

    def scene(self, number: int) -> BoardScene:
        return _DECODER.decode(zlib.decompress(self._scenes[number]))

    def follow(self, said: Iterable[Said] = ()) -> list[Settled]:
        now, before = _of_play(said), self._said
        if not self._settled or now != before:
            times_s = [it.at_s for it in set(now) ^ set(before) or now] if self._settled else []
            self._said = now
            self._settled = list(self._again(min(times_s, default=0), max(times_s, default=0)))
        return [event for event, _ in self._settled]

    def _again(self, first_s: float, last_s: float) -> Iterator[tuple[Settled, Habits | None]]:
        old, follower, start = self._settled, FilmFollower(self._said), 0
        turns = [(at, it) for at, (it, _) in enumerate(old) if _can_take_up(it)]
        # Two turns back, since what is said of one turn may change how the one before ended.
        earlier = bisect_left(turns, first_s, key=lambda it: it[1].when.at_s) - 2
        if earlier >= 0 and isinstance(turn := turns[earlier][1], FollowedTurn):
            at, start = turns[earlier][0], turn.when.scene
            yield from old[: at + 1]
            lead_in = [self.scene(it) for it in range(max(0, start - LEAD_IN), start)]
            follower.take_up(turn, old[at][1], lead_in)
        meets = {(it.when, gist(it)): at for at, it in turns if isinstance(it, FollowedTurn)}
        for number in range(start, len(self._scenes)):
            for event in follower.see(self.scene(number)):
                yield event, follower.search.habits
                past = isinstance(event, FollowedTurn) and event.throw.when.at_s > last_s + 1
                if past and (met := meets.get((event.when, gist(event)))) is not None:
                    yield from old[met + 1 :]
                    return
        yield from ((event, follower.search.habits) for event in follower.finish())


def _of_play(said: Iterable[Said]) -> list[SaidOfPlay]:
    filmed = (it for it in said if not (isinstance(it, SaidTurn) and it.unfilmed))
    return sorted((it for it in filmed if isinstance(it, SaidOfPlay)), key=attrgetter("at_s"))


def _can_take_up(event: Settled) -> bool:
    """After a turn that has a scene to itself, and does not end the game."""
    if not isinstance(event, FollowedTurn) or all_off(event.board[event.player]):
        return False
    return event.throw.when.scene < event.when.scene
