"""How well a scene agrees with a board. Costs are in nats, above the best reading of each point."""

import math
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from operator import getitem, sub
from typing import NamedTuple

from controller.devices.scenes import BoardScene
from controller.dice import FACES
from controller.games.backgammon.board import BAR, CHECKERS, HOME, OFF, Board, Side, Step, rearmost
from controller.games.backgammon.camera.seating import BoardOrientation

MAX_COST = 9.0  # of one point: the reader is never trusted further than this
STRAY_COST = 4.0  # of a checker leaving the board before its side may bear off
MISSED_COST = 3.5  # of one more checker than is read, where the pixels have changed
WRONG_COLOUR = 4.0  # of a checker on the bar, which is seen against wood and not against the felt
FIRM = 2.5  # by which a board must beat every other that is one checker's move away
ANY_SLIP = 4.0  # by which even an unlikely slip, of either player, may fit better than the play
MAX_MISFIT = 10.0  # in all, so that one point may be misread but not two
DIFFERS = 1.5  # a point that costs this much is shown to the players
MOSTLY_KNOWN = 18  # points
MAX_MISSED = 4  # checkers
FULL = 5  # a point has room for no more side by side
PILE = 4  # from this many on a point, one may lie on another and change nothing that shows
ON_A_PILE = 1.5  # taken off FIRM, since no reading of a pile is sure to one checker

Costs = list[tuple[float, int]]  # each with its point
Counted = tuple[tuple[int, ...], int]  # the signed counts, and how many one player has on the bar


class Memory(NamedTuple):
    """What earlier scenes turned out to show. Points and counts are player 0's."""

    misread: Mapping[int, tuple[int, int]] = {}
    """For each point that was misread: what is read, and what is so."""

    stamped: Mapping[int, int] = {}
    """The true count behind each stamp."""

    counts: tuple[int, ...] = ()  # in the latest of those scenes


def _costs(log_chances: Sequence[float], hidden: float) -> list[float]:
    if hidden == 1:
        return [0.0] * len(log_chances)
    best, floor = max(log_chances), max(hidden, math.exp(-MAX_COST))
    most, hopeless = -math.log(floor), best - MAX_COST - 4  # as nearly every count is
    return [
        most if each < hopeless else -math.log(floor + (1 - floor) * math.exp(each - best))
        for each in log_chances
    ]


@lru_cache(maxsize=2048)
def signed_counts(board: Board) -> tuple[int, ...]:
    """On player 0's points from 1 to 24, positive for his checkers."""
    return tuple(map(sub, board[0][1:BAR], board[1][BAR - 1 : OFF : -1]))


def counted(board: Board, player: int) -> Counted:
    return signed_counts(board), board[player][BAR]


def _while_moving(row: list[float], player: int) -> list[float]:
    """A row by signed count, where his own checkers may come or go and a blot may be hit."""
    his = min(row[0], *row[CHECKERS + 1 :]) if player else min(row[: CHECKERS + 1])
    free = [his] * CHECKERS
    row = [his, *row[1 : CHECKERS + 1], *free] if player else [his, *free, *row[CHECKERS + 1 :]]
    blot = 1 if player else -1
    row[blot] = min(row[blot], his)
    return row


class Evidence:
    def __init__(
        self, scene: BoardScene, seating: BoardOrientation, memory: Memory | None = None
    ) -> None:
        places = [seating.place(point) for point in range(1, BAR)]
        rows = [_costs(scene.points[place], scene.hidden[place]) for place in places]
        self._read = [row.index(min(row)) - CHECKERS for row in rows]
        self._as_seen = tuple(self._read)  # whatever is remembered
        # Turned so that a signed count is its own index.
        self._points = [row[CHECKERS:] + row[:CHECKERS] for row in rows]
        self._bars = [_costs(row, scene.hidden[-1]) for row in scene.bar]
        self._stamps = [scene.stamps[place] for place in places] if scene.stamps else []
        self._stray_cost = STRAY_COST
        self._moving: dict[int, list[list[float]]] = {}
        if memory:
            self._recall(memory)
        # If a blot might be of either colour, it is the likelier one to have been misread.
        colours_known = all(max(row[1], row[-1]) >= WRONG_COLOUR + FIRM for row in self._points)
        self._bar_swaps = (0, -1, 1) if colours_known else (0,)

    def _recall(self, memory: Memory) -> None:
        for point, (read, true) in memory.misread.items():
            if self._read[point - 1] == read:
                self._points[point - 1][true] = 0.0
        known = [(at, it) for at, it in enumerate(self._stamps) if it in memory.stamped]
        for at, stamp in known:
            count = self._read[at] = memory.stamped[stamp]
            # Pixels that have not changed are surer than any reading.
            self._points[at] = [MAX_COST * (1 if abs(count) >= PILE else 2)] * (2 * CHECKERS + 1)
            self._points[at][count] = 0.0
        if len(known) >= MOSTLY_KNOWN:
            self._allow_for_missed_checkers(memory)

    def _allow_for_missed_checkers(self, memory: Memory) -> None:
        """A point that looks different may hold more than is read, if it reads the same or full."""
        self._stray_cost = MAX_COST + FIRM
        for stamp, row, read, before in zip(
            self._stamps, self._points, self._read, memory.counts, strict=True
        ):
            full = abs(read) >= FULL
            if stamp in memory.stamped or not (full or read == before):
                continue
            for count in range(-CHECKERS, CHECKERS + 1):
                missed = abs(count) - abs(read)
                if count * read >= 0 and (missed == 1 or (full and missed > 0)):
                    row[count] = min(row[count], MISSED_COST)

    def cost(self, board: Board) -> float:
        points: float = sum(map(getitem, self._points, signed_counts(board)))
        return points + self._bar_cost(board, 0)

    def cost_while_moving(self, board: Board, player: int) -> float:
        """Of the opponent's checkers alone: this player's may stand anywhere, and may have hit."""
        return self.costs_while_moving([counted(board, 1 - player)], player)[0]

    def costs_while_moving(self, boards: Iterable[Counted], player: int) -> list[float]:
        if player not in self._moving:
            self._moving[player] = [_while_moving(row, player) for row in self._points]
        rows, bar = self._moving[player], self._bars[1 - player]
        return [
            sum(map(getitem, rows, counts)) + (on_bar and min(WRONG_COLOUR, *bar[on_bar:]))
            for counts, on_bar in boards
        ]

    def _bar_cost(self, board: Board, player: int, more: int = 0) -> float:
        """With so many more of his checkers on it."""
        mine, theirs = board[player][BAR] + more, board[1 - player][BAR]
        return min(
            self._bars[player][mine + by]
            + self._bars[1 - player][theirs - by]
            + WRONG_COLOUR * abs(by)
            for by in self._bar_swaps
            if 0 <= mine + by <= CHECKERS and 0 <= theirs - by <= CHECKERS
        )

    def shows(self, board: Board, firm: float = FIRM) -> bool:
        """Whether the scene shows this very board. No side gains or loses a checker, so one point
        may be hidden or misread."""
        if self.cost(board) > MAX_MISFIT:
            return False
        return all(self._cheapest_move(board, player) >= firm for player in (0, 1))

    def shows_play(self, board: Board, player: int, steps: Sequence[Step]) -> bool:
        """Whether the scene shows this board, and no slip of his hand on the way to it.

        What is out of sight stands as it stood, unless a slip could have changed it.
        """
        if not self.shows(board, firm=-ANY_SLIP):
            return False
        leaving, arriving = self._moves(board, player)
        starts, ends = {step.start for step in steps}, {step.end for step in steps}
        piles = {point for point in range(1, BAR) if board[player][point] > FULL}

        def is_ruled_out(start: int, end: int, cost: float) -> bool:
            if not {start, end} & piles:
                return cost >= FIRM
            # Nothing would ever rule out a checker's being off the board and not in the pile.
            return OFF in (start, end) or cost >= FIRM - ON_A_PILE

        return all(
            is_ruled_out(start, end, leave + arrive)
            for leave, start in leaving
            for arrive, end in arriving
            if start != end and (start in ends or end in starts or 0 < start - end <= max(FACES))
        )

    def differences(self, board: Board) -> tuple[int, ...]:
        """Player 0's points that look otherwise, and BAR for either player's bar."""
        costs = enumerate(map(getitem, self._points, signed_counts(board)), start=1)
        bar = self._bar_cost(board, 0)
        return tuple(point for point, cost in [*costs, (BAR, bar)] if cost >= DIFFERS)

    def allows(self, board: Board) -> bool:
        """Whether the scene may be of this board, if the reader has missed a few checkers."""
        counts = signed_counts(board)
        missed = sum(
            max(0, abs(it) - abs(read)) for it, read in zip(counts, self._read, strict=True)
        )
        if missed > MAX_MISSED or max(map(getitem, self._points, counts)) > 1.5 * MAX_COST:
            return False
        return not any(
            self._has_strays(board, player) or min(bar[: board[player][BAR] + 1]) >= FIRM
            for player, bar in enumerate(self._bars)
        )

    def _has_strays(self, board: Board, player: int) -> bool:
        """Whether checkers of his are seen where this board has none of them, or fewer."""
        sign = -1 if player else 1
        return any(
            sign * read > max(0, sign * count) and row[count] >= FIRM
            for read, count, row in zip(self._read, signed_counts(board), self._points, strict=True)
        )

    def misreadings(self, board: Board) -> dict[int, tuple[int, int]]:
        """Where the scene was misread, given that it was of this board."""
        pairs = enumerate(zip(self._as_seen, signed_counts(board), strict=True), start=1)
        return {point: (read, true) for point, (read, true) in pairs if read != true}

    def stamped(self, board: Board) -> dict[int, int]:
        """The count behind each stamp, given that the scene was of this board."""
        return dict(zip(self._stamps, signed_counts(board), strict=False))

    def as_read(self) -> Board | None:
        """The best count at each point, unless that gives a side too many checkers or none."""
        sides = [
            (*(max(0, count) for count in self._read), self._bars[0].index(min(self._bars[0]))),
            (*(max(0, -c) for c in self._read[::-1]), self._bars[1].index(min(self._bars[1]))),
        ]
        sides = [*map(_less_one_on_a_pile, sides)]
        if not all(0 < sum(side) <= CHECKERS for side in sides):
            return None
        first, second = ((CHECKERS - sum(side), *side) for side in sides)
        return first, second

    def position(self, earlier: Board) -> Board | None:
        """The board, whatever plays led to it from this earlier one; None if there is doubt."""
        board = self.as_read()
        if board is None or not all(map(_accounted_for, board, earlier)):
            return None
        return board if self.shows(board, 2 * FIRM) else None

    def _cheapest_move(self, board: Board, player: int) -> float:
        """The least that moving a checker of his, or bearing several off a point, would add."""
        leaving, arriving = self._moves(board, player)
        moved = (
            leave + arrive
            for leave, start in sorted(leaving)[:2]
            for arrive, end in sorted(arriving)[:2]
            if start != end
        )
        home = range(1, HOME + 1) if rearmost(board[player]) <= HOME else ()
        fewer = ((point, -by) for point in home for by in range(2, board[player][point] + 1))
        return min([*moved, *(self._added(board, player, *it) for it in fewer)])

    def _moves(self, board: Board, player: int) -> tuple[Costs, Costs]:
        """What one checker fewer would add to the cost at each of his points; and one more."""
        mine, theirs = board[player], board[1 - player]
        leaving = [(0.0, OFF)] if mine[OFF] else []
        may_bear_off = sum(mine[HOME + 1 :]) <= 1 and not mine[BAR]
        arriving = [(0.0 if may_bear_off else self._stray_cost, OFF)]
        for point in range(1, BAR + 1):
            if point == BAR or not theirs[BAR - point]:
                if mine[point]:
                    leaving.append((self._added(board, player, point, -1), point))
                if mine[point] < CHECKERS:
                    arriving.append((self._added(board, player, point, 1), point))
        return leaving, arriving

    def _added(self, board: Board, player: int, point: int, more: int) -> float:
        """What so many more of his checkers on this point of his would add to the cost."""
        if point == BAR:
            return self._bar_cost(board, player, more) - self._bar_cost(board, player)
        row = self._points[(BAR - point if player else point) - 1]
        sign, now = -1 if player else 1, board[player][point]
        return row[sign * (now + more)] - row[sign * now]


def _less_one_on_a_pile(counts: Side) -> Side:
    """If there is one too many, and just one pile to have been miscounted."""
    piles = [at for at, count in enumerate(counts) if count > FULL + 1]
    if sum(counts) != CHECKERS + 1 or len(piles) != 1:
        return counts
    return tuple(count - (at in piles) for at, count in enumerate(counts))


def _accounted_for(now: Side, earlier: Side) -> bool:
    """Checkers that are missing from the board must have been borne off."""
    was_home = min(rearmost(now), rearmost(earlier)) <= HOME
    return now[OFF] == earlier[OFF] or was_home
