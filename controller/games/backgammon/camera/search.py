"""A beam search over whole histories of a game. What the near-best ones agree on is settled.

Live play and a recording use the same search, and differ only in how long they can wait.
"""

from collections import deque
from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import NamedTuple

from controller.dice import Roll
from controller.games.backgammon.board import START, Board
from controller.games.backgammon.camera.cube import CENTRE
from controller.games.backgammon.camera.glimpses import Glimpse, SceneTime
from controller.games.backgammon.camera.habits import Habits, rough_opening_in
from controller.games.backgammon.camera.history import (
    BoardThrow,
    Cause,
    CubeMove,
    FollowedTurn,
    Gap,
    Happening,
    Hypothesis,
    NewGame,
    SkippedThrow,
    TiedOpening,
    gist,
)
from controller.games.backgammon.camera.proof import Footage
from controller.games.backgammon.camera.said import SaidOfPlay
from controller.games.backgammon.camera.seating import SEATINGS, BoardOrientation
from controller.games.backgammon.camera.steps.extend import extended
from controller.games.backgammon.camera.steps.frontier import BEAM, MAX_MISFIT, MOVED
from controller.games.backgammon.camera.turns import MAX_CHOICES

MARGIN = 5.0  # a history that is no further than this behind the best may be the true one
MAX_HISTORIES = 32
SPARE_PLACES = 6  # for those that start afresh, which a crowd of poor guesses would push out
MAX_PASTS = 4  # that lead to one state
MAX_GLIMPSES = 160  # that are kept while their turns are unsettled
MAX_EVENTS = 200
UNFORESEEN = 6.0  # the cost of a tap that no history led up to
UNTAPPED_THROW = 3.0  # more, if it leaves out dice that seem to have been thrown


class Standing(NamedTuple):
    """A game in play, as far as the camera needs to know it."""

    board: Board
    turn: int | None = None  # None until the opening roll is won
    dice: Roll | None = None  # thrown, and not yet played


class HistorySearch:
    def __init__(self, start: Hypothesis | None = None, habits: Habits | None = None) -> None:
        self.beam = [start or Hypothesis()]  # the best first
        self.habits = habits
        self._cube = self.beam[0].cube  # where the settled events leave it
        self._recent: deque[tuple[Glimpse, list[Hypothesis]]] = deque(maxlen=MAX_GLIMPSES)

    @property
    def best(self) -> Hypothesis:
        return self.beam[0]

    def near(self, margin: float = MARGIN) -> list[Hypothesis]:
        return [it for it in self.beam if it.cost < self.best.cost + margin]

    def habits_of(self, seating: BoardOrientation) -> Habits:
        known = self.habits
        return known if known and known.seating == seating else Habits.usual(seating)

    @property
    def best_habits(self) -> Habits:
        return self.habits_of(self.best.seating or SEATINGS[0])

    def glimpses(self, since: int = 0) -> list[Glimpse]:
        """Those that are still kept, from this scene on."""
        return [glimpse for glimpse, _ in self._recent if glimpse.when.scene >= since]

    def see(self, glimpse: Glimpse, said: Sequence[SaidOfPlay] = ()) -> None:
        self._learn_opening(glimpse)
        if not self._recent and len({it.seating for it in self.beam}) > 1:
            self.beam = _pruned(self._by_seating(self.beam, glimpse))
        self.beam = self._extended(self.beam, glimpse, said)
        self._recent.append((glimpse, self.beam))
        if len(self.best.events) > MAX_EVENTS:  # nobody is taking them
            self.settle(self.best.events[0])

    def hear(self, standing: Standing, since: int = 0) -> None:
        """A person has made the game stand so, which it did at some time from this scene on."""
        recent = [it for it in self._recent if it[0].when.scene >= since] or list(self._recent)[-1:]
        self._recent.clear()
        beam = [] if recent else self._standing_so(standing, self.beam, None)
        for glimpse, earlier in recent:
            joining = self._standing_so(standing, earlier, glimpse, last=glimpse is recent[-1][0])
            beam = _pruned([*joining, *self._extended(beam, glimpse)])
            self._recent.append((glimpse, beam))
        self.beam = beam

    def close(self) -> None:
        """No more will be seen: an overdue play was never made, nor a knocked checker put back."""
        self.beam = _pruned(it.paying(it.overdue + min(it.misfit, MOVED)) for it in self.beam)

    def agreed(self, margin: float = MARGIN) -> Happening | None:
        """The next event, if every history within the margin has it and the scenes bear it out."""
        best = self.best
        if not best.events:
            return None
        event, wanted = best.events[0], gist(best.events[0])
        if not all(it.events and gist(it.events[0]) == wanted for it in self.near(margin)):
            return None
        return event if self._is_borne_out(best.events) else None

    def but_for_the_roll(self) -> FollowedTurn | None:
        """The next turn with its roll left open, if that is all that the histories differ on."""
        near = self.near()
        turns = [
            it.events[0] for it in near if it.events and isinstance(it.events[0], FollowedTurn)
        ]
        if len(turns) < len(near) or len({*map(_place, turns)}) > 1:
            return None
        ways = {way.roll: way for turn in turns for way in turn.ways}
        borne_out = self._is_borne_out(self.best.events)
        return turns[0]._replace(ways=tuple(ways.values())) if borne_out else None

    def overdue(self, *, last_chance: bool = False) -> Happening | None:
        """What to settle when waiting is over: the next event, or a gap over all that is in doubt.

        Unless it is the last chance, there is none until the histories meet again.
        """
        events = self.best.events
        if not events or isinstance(events[0], NewGame | CubeMove):
            return events[0] if events else None
        if event := self.agreed() or self.but_for_the_roll():
            return event
        for at, event in enumerate(events):
            if isinstance(event, NewGame):
                return self._gap_over(events[:at], None)
            if isinstance(event, FollowedTurn | Gap | SkippedThrow) and self._all_reach(
                events[at:]
            ):
                return self._gap_over(events[: at + 1], event)
        return self._gap_over(events, None) if last_chance else None

    def settle(self, event: Happening) -> None:
        """Keep the histories that have it, as they go on from there."""
        after = [(it, _after(it.events, event)) for it in self.beam]
        self._learn(event)
        self.beam = _pruned(it._replace(events=rest) for it, rest in after if rest is not None)
        while self._recent and self._recent[0][0].when.scene < event.when.scene - 1:
            self._recent.popleft()

    def footage(self, turn: FollowedTurn) -> Footage:
        return Footage(self.glimpses(), self.habits_of(turn.seating))

    def learn_board(self, glimpse: Glimpse, board: Board) -> None:
        if seating := self.best.seating:
            self.habits = self.habits_of(seating).with_board(glimpse, board, vouched=True)

    def _extended(
        self, beam: list[Hypothesis], glimpse: Glimpse, said: Sequence[SaidOfPlay] = ()
    ) -> list[Hypothesis]:
        return _pruned(extended(beam, glimpse, self.habits_of, said)) if beam else []

    def _standing_so(
        self,
        standing: Standing,
        beam: list[Hypothesis],
        glimpse: Glimpse | None,
        *,
        last: bool = True,
    ) -> list[Hypothesis]:
        """Histories that begin after this glimpse: those that led up to the tap, and a leap."""
        board, turn, dice = standing
        now = glimpse.when if glimpse else SceneTime(0, 0.0)
        if turn is None and board == START:
            self._cube = CENTRE
            laid_out = [it for it in beam if (it.board, it.turn) == (board, turn)]
            none_yet = Hypothesis(beam[0].cost + UNFORESEEN)
            return [*(it._replace(events=()) for it in laid_out), none_yet]
        throw = dice and BoardThrow(now, said=True, roll=dice)
        found, best = [], beam[0]
        for it in beam:
            if (it.board, it.turn, bool(it.throw)) == (board, turn, bool(dice)):
                own = throw and it.throw and it.throw._replace(said=True, roll=dice)
                found.append(it._replace(events=(), throw=own, cube=self._cube))
        cost = best.cost + UNFORESEEN + UNTAPPED_THROW * bool(best.throw and not dice)
        leaps = []
        for seating in [best.seating] if best.board and best.seating else SEATINGS:
            misfit = 0.0
            if glimpse and last:
                evidence = self.habits_of(seating).evidence(glimpse)
                fit = evidence.cost_while_moving(board, turn or 0) if dice else evidence.cost(board)
                misfit = min(fit, MAX_MISFIT)
            leaps.append(
                Hypothesis(cost + misfit, (), seating, board, turn, throw, 0.0, misfit, self._cube)
            )
        return [*found, *(self._by_seating(leaps, glimpse) if glimpse else leaps)]

    def _by_seating(self, alike: list[Hypothesis], glimpse: Glimpse) -> list[Hypothesis]:
        """They differ only in which way round the board lies, which shows however it was played."""
        fits = (
            [glimpse.evidence(it.seating or SEATINGS[0]).cost(it.board or START) for it in alike]
            if alike[1:]
            else [0.0]
        )
        return [
            it._replace(cost=it.cost + fit - min(fits)) for it, fit in zip(alike, fits, strict=True)
        ]

    def _is_borne_out(self, events: Sequence[Happening]) -> bool:
        """These are the last of the best history's."""
        turn, *later = events
        replies = (it for _, it in self.best._replace(events=tuple(later)).throws)
        return not isinstance(turn, FollowedTurn) or self.footage(turn).bears_out(
            turn, later, next(replies, None)
        )

    def _all_reach(self, events: Sequence[Happening]) -> bool:
        """Whether every near-best history comes to the board that the first of these leaves."""
        first = events[0]
        there = [[it for it in each.events if _place(it) == _place(first)] for each in self.near()]
        guessed = first if isinstance(first, FollowedTurn) and first.throw.is_guessed else None
        if guessed and not self.footage(guessed).shows_whole(guessed):
            return False
        # A history has a gap only where the board is beyond doubt.
        plain = any(isinstance(it, Gap) for each in there for it in each)
        return all(there) and (plain or self._is_borne_out(events))

    def _gap_over(
        self, events: Sequence[Happening], last: FollowedTurn | Gap | SkippedThrow | None
    ) -> Gap:
        first = next((it for it in events if isinstance(it, FollowedTurn | Gap)), None)
        gaps = [it for it in events if isinstance(it, Gap)]
        since = first.throw.when if first and first.throw else events[0].when
        cause: Cause = gaps[0].cause if gaps else "unclear"
        gap = Gap(events[-1].when, last and last.board, last and last.turn, cause, since)
        ways: dict[object, tuple[FollowedTurn, ...]] = {}
        for other in self.beam:
            rest = _after(other.events, gap)
            way = [it for it in other.events if rest is not None and not any(it is r for r in rest)]
            if way and not any(isinstance(it, Gap) for it in way):
                turns = tuple(it for it in way if isinstance(it, FollowedTurn))
                ways.setdefault(tuple(map(gist, turns)), turns)
        likely = [
            *filter(None, ways.values()),
            *(gaps[0].likely if len(events) == 1 and gaps else ()),
        ]
        return gap._replace(
            throw=first and first.throw,
            player=first.player if first else 0,
            likely=tuple(likely[:MAX_CHOICES]),
        )

    def _learn(self, event: Happening) -> None:
        if isinstance(event, CubeMove):
            self._cube = event.place
        elif isinstance(event, FollowedTurn):
            self._cube = event.cube
            habits, throw = self.habits_of(event.seating), event.throw
            if event.steps and throw.dice and not throw.opening:
                habits = habits.with_throw(event.player, throw.half)
            glimpse = self.footage(event).shown_in(event)
            # Once the reply has begun, a checker that it has moved could be learnt as misread.
            until = max([event.when, *(it.when for _, it in self.best.throws[1:2])])
            learnt = glimpse and glimpse.when <= until and habits.with_board(glimpse, event.board)
            self.habits = learnt or habits

    def _learn_opening(self, glimpse: Glimpse) -> None:
        """Nobody throws before all is laid out, so a checker that was not seen was missed."""
        best = self.best
        if glimpse.pairs and self._recent and (best.board, best.turn) == (START, None):
            before = self._recent[-1][0]
            if before.clear and (opening := rough_opening_in(before)):
                self.habits = self.habits_of(opening[0]).with_board(before, START, surely=True)


def _pruned(found: Iterable[Hypothesis]) -> list[Hypothesis]:
    """Of histories that stand alike, keeps the best, and other pasts that are nearly as good."""
    ranked = sorted(found, key=attrgetter("cost"))
    kept: list[Hypothesis] = []
    pasts: dict[object, list[Hypothesis]] = {}
    for each in ranked:
        if each.cost > ranked[0].cost + BEAM or len(kept) == MAX_HISTORIES + SPARE_PLACES:
            break
        if len(kept) >= MAX_HISTORIES and not _starts_afresh(each):
            continue
        alike = pasts.setdefault(each.state, [])
        if alike and (each.cost >= alike[0].cost + MARGIN or len(alike) == MAX_PASTS):
            continue
        if not any(_same_past(each, it) for it in alike):
            alike.append(each)
            kept.append(each)
    return kept


def _starts_afresh(history: Hypothesis) -> bool:
    return history.misfit < MOVED and any(
        isinstance(it, Gap | NewGame) for it in history.events[-2:]
    )


def _same_past(one: Hypothesis, other: Hypothesis) -> bool:
    """No later scene can tell whether an opening roll was tied, so the likelier account stands."""
    first, second = (
        [it for it in each.events if not isinstance(it, TiedOpening)] for each in (one, other)
    )
    pairs = zip(first, second, strict=False)
    return len(first) == len(second) and all(a is b or gist(a) == gist(b) for a, b in pairs)


def _place(event: Happening) -> object:
    return (
        (event.board, event.turn) if isinstance(event, FollowedTurn | Gap | SkippedThrow) else None
    )


def _after(events: tuple[Happening, ...], settled: Happening) -> tuple[Happening, ...] | None:
    """What is left of a history's events once this is settled; None if the history is ruled out."""
    if isinstance(settled, CubeMove):
        at = next((at for at, it in enumerate(events) if gist(it) == gist(settled)), len(events))
        return events[:at] + events[at + 1 :]
    if not isinstance(settled, Gap):
        alike = _place if isinstance(settled, FollowedTurn) and not settled.dice else gist
        return events[1:] if events and alike(events[0]) == alike(settled) else None
    if settled.board is None:
        end = next((at for at, it in enumerate(events) if isinstance(it, NewGame)), len(events))
    elif _place(settled) in (places := [*map(_place, events)]):
        end = places.index(_place(settled)) + 1
    else:
        return None
    return (*(it for it in events[:end] if isinstance(it, CubeMove)), *events[end:])
