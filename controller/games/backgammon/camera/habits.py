"""What is learnt of one board and its players from the turns that are settled."""

from statistics import mode
from typing import NamedTuple

from controller.games.backgammon.board import BAR, OFF, START, Board
from controller.games.backgammon.camera.evidence import (
    FULL,
    MAX_COST,
    MOSTLY_KNOWN,
    Evidence,
    Memory,
    signed_counts,
)
from controller.games.backgammon.camera.glimpses import Glimpse
from controller.games.backgammon.camera.seating import SEATINGS, BoardOrientation

HABIT = 6  # a player's latest throws, which show where he throws
FORGIVING = 4  # from this many on, one of them may have strayed
MAX_QUIRKS = 2  # a scene with more misread points than this teaches nothing
MAX_STAMPS = 100

Halves = tuple[int | None, ...]  # None is a die in each


class Habits(NamedTuple):
    seating: BoardOrientation
    halves: tuple[Halves, Halves]
    own_halves: Halves | None  # where each throws, if they keep to a half each
    memory: Memory | None = None
    misses_checkers: bool = False  # other than in piles; so one that is not seen may not be off

    @classmethod
    def usual(cls, seating: BoardOrientation) -> "Habits":
        first, second = map(seating.right_hand, (0, 1))
        return cls(seating, ((first,), (second,)), (first, second))

    def evidence(self, glimpse: Glimpse) -> Evidence:
        return glimpse.evidence(self.seating, self.memory)

    def position(self, glimpse: Glimpse, earlier: Board) -> Board | None:
        """The board, whatever led to it from the earlier one, if there is no doubt of it."""
        board = self.evidence(glimpse).position(earlier)
        fewer = board and any(board[it][OFF] > earlier[it][OFF] for it in (0, 1))
        return None if fewer and self.misses_checkers else board

    def with_throw(self, player: int, half: int | None) -> "Habits":
        his = (*self.halves[player], half)[-HABIT:]
        halves = (self.halves[0], his) if player else (his, self.halves[1])
        usual = tuple(map(_usual, halves))
        return self._replace(halves=halves, own_halves=usual if set(usual) == {0, 1} else None)

    def with_board(
        self, glimpse: Glimpse, board: Board, *, surely: bool = False, vouched: bool = False
    ) -> "Habits":
        """A checker that lies on another is missed in every scene, and must be asked about once."""
        evidence, memory, misses = self.evidence(glimpse), self.memory or Memory(), False
        if not surely and _stand_elsewhere(evidence, board):
            return self
        # In a bear-off no total gives a miscount away, so only a person's word is learnt from.
        if not (surely or vouched) and evidence.position(board) not in (None, board):
            return self
        if surely or len(evidence.differences(board)) <= MAX_QUIRKS:
            stamps = [*memory.stamped.items(), *evidence.stamped(board).items()]
            counts = signed_counts(board)
            memory = memory._replace(stamped=dict(stamps[-MAX_STAMPS:]), counts=counts)
        misread = evidence.misreadings(board)
        if glimpse.clear and len(misread) <= MAX_QUIRKS:
            misses = any(abs(read) < min(FULL, abs(true)) for read, true in misread.values())
            memory = memory._replace(misread=misread)
        return self._replace(memory=memory, misses_checkers=self.misses_checkers or misses)


def _stand_elsewhere(evidence: Evidence, board: Board) -> bool:
    """Every checker is plain to see, so it is the players who are mistaken and not the reader."""
    seen = evidence.as_read()
    if seen is None or seen == board:
        return False
    return all(seen[it][OFF] == board[it][OFF] for it in (0, 1)) and evidence.shows(seen)


def _usual(halves: Halves) -> int | None:
    half = mode(halves)
    return half if len(halves) - halves.count(half) <= (len(halves) >= FORGIVING) else None


Opening = tuple[BoardOrientation, Board]


def opening_in(glimpse: Glimpse) -> Opening | None:
    """The opening position, if the scene shows it, and which way round it lies."""
    costs = sorted((glimpse.evidence(each).cost(START), each) for each in SEATINGS)
    (best, seating), (second, _), *_ = costs
    plain = glimpse.clear and second > 2 * best + 2 * MAX_COST
    return (seating, START) if plain and glimpse.evidence(seating).shows(START, 0.0) else None


def rough_opening_in(glimpse: Glimpse) -> Opening | None:
    """The opening position but for a few checkers that the reader may have missed."""
    if len(glimpse.scene.points) - glimpse.hidden < MOSTLY_KNOWN:  # it would allow any position
        return None
    rough = (it for it in SEATINGS if glimpse.evidence(it).allows(START))
    return next(((it, START) for it in rough), None) or opening_in(glimpse)


def variant_opening_in(glimpse: Glimpse) -> Opening | None:
    """Another start, as in Nackgammon: both sides alike, with their back checkers on the 24."""
    for seating in SEATINGS:
        evidence = glimpse.evidence(seating)
        board = evidence.as_read()
        if board and board[0] == board[1] and board[0][BAR - 1] == 2 and evidence.shows(board):
            return seating, board
    return None
