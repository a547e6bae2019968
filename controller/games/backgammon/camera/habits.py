"""What is learnt of one board and its players as the game goes on."""

from collections import deque
from statistics import mode

from controller.games.backgammon.board import BAR, OFF, START, Board
from controller.games.backgammon.camera.evidence import MAX_COST, Evidence, Memory, signed_counts
from controller.games.backgammon.camera.seating import SEATINGS, Seating
from controller.games.backgammon.camera.throws import Look, Throw

HABIT = 6  # a player's latest throws, which show where he throws
FORGIVING = 4  # from this many on, one of them may have strayed
MAX_QUIRKS = 2  # a scene with more misread points than this teaches nothing
MAX_STAMPS = 100


class Habits:
    def __init__(self, seating: Seating) -> None:
        self.seating = seating
        self.misses_checkers = False  # so one that is not seen may not have been borne off
        self._memory = Memory()
        self._halves = [deque([seating.right_hand(p)], HABIT) for p in (0, 1)]

    def evidence(self, look: Look) -> Evidence:
        return look.evidence(self.seating, self._memory)

    def half_of(self, player: int) -> int | None:
        """Where he throws, if each player keeps to a half of his own."""
        mine, theirs = (_usual(self._halves[each]) for each in (player, 1 - player))
        return mine if {mine, theirs} == {0, 1} else None

    def is_astray(self, throw: Throw, player: int) -> bool:
        return self.half_of(player) not in (None, throw.half)

    def threw(self, player: int, throw: Throw) -> None:
        if throw.half is not None:
            self._halves[player].append(throw.half)

    def showed(self, look: Look, board: Board, *, surely: bool = False) -> None:
        """A checker that lies on another is missed in every scene, and must be asked about once."""
        evidence = self.evidence(look)
        if not surely and _stand_elsewhere(evidence, board):
            return
        if surely or len(evidence.differences(board)) <= MAX_QUIRKS:
            stamps = [*self._memory.stamped.items(), *evidence.stamped(board).items()]
            counts = tuple(signed_counts(board))
            self._memory = self._memory._replace(stamped=dict(stamps[-MAX_STAMPS:]), counts=counts)
        misread = Evidence(look.scene, self.seating).misreadings(board)
        if look.clear and len(misread) <= MAX_QUIRKS:
            self.misses_checkers |= any(abs(read) < abs(true) for read, true in misread.values())
            self._memory = self._memory._replace(misread=misread)


def _stand_elsewhere(evidence: Evidence, board: Board) -> bool:
    """Every checker is plain to see, so it is the players who are mistaken and not the reader."""
    seen = evidence.as_read()
    if seen is None or seen == board:
        return False
    return all(seen[it][OFF] == board[it][OFF] for it in (0, 1)) and evidence.shows(seen)


def _usual(halves: deque[int]) -> int | None:
    half = mode(halves)
    return half if len(halves) - halves.count(half) <= (len(halves) >= FORGIVING) else None


def seating_of(look: Look, board: Board) -> Seating | None:
    """The way round in which the scene is far nearer to this board than in any other."""
    (best, seating), (second, _), *_ = sorted(
        (Evidence(look.scene, each).cost(board), each) for each in SEATINGS
    )
    return seating if second > 2 * best + 2 * MAX_COST else None


def opening_in(look: Look) -> tuple[Seating, Board] | None:
    """The opening position, if the scene shows it, and which way round it lies."""
    seating = seating_of(look, START) if look.clear else None
    if seating and Evidence(look.scene, seating).shows(START, firm=0.0):
        return seating, START
    return None


def rough_opening_in(look: Look) -> tuple[Seating, Board] | None:
    """The opening position but for a few checkers that the reader may have missed."""
    for seating in SEATINGS:
        if Evidence(look.scene, seating).allows(START):
            return seating, START
    return opening_in(look)


def variant_opening_in(look: Look) -> tuple[Seating, Board] | None:
    """Another start, as in Nackgammon: both sides alike, with their back checkers on the 24."""
    for seating in SEATINGS:
        evidence = Evidence(look.scene, seating)
        board = evidence.as_read()
        if board and board[0] == board[1] and board[0][BAR - 1] == 2 and evidence.shows(board):
            return seating, board
    return None
