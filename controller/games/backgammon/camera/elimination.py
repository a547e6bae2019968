"""Settles a turn by the turns after it, on a board where the reader misses checkers.

Every line of legal play is kept unless a scene rules it out. None is preferred for fitting better,
since the true line may be the one whose checkers were missed.
"""

from controller.games.backgammon.board import Board
from controller.games.backgammon.camera.calls import Restart, Turn
from controller.games.backgammon.camera.hearing import Hearing
from controller.games.backgammon.camera.verdicts import Option, options

MAX_DEPTH = 5
MAX_LINES = 60

Lines = dict[tuple[Board, int], set[Option]]  # by board and turn: the first plays that lead there


def by_elimination(hearing: Hearing, reason: str) -> Turn | Restart | None:
    """The first turn, if all lines begin alike; or else the position in which they all meet."""
    throws, lines = hearing.throws, Lines()
    for play in hearing.plays:
        lines.setdefault((play.board, 1 - play.player), set()).add(play)
    for uses, throw in enumerate(throws[1 : MAX_DEPTH + 1], start=1):
        if throw.doubtful or throw.cocked or throw.rolls == throws[uses - 1].rolls:
            return None  # they may be no roll, and then the play before them was not final
        evidence = hearing.habits.evidence(throw.first)
        lines = {at: firsts for at, firsts in lines.items() if evidence.allows(at[0])}
        if not 0 < len(lines) <= MAX_LINES:
            return None
        first, *others = set().union(*lines.values())
        if uses > 1 and not others and first.steps:
            return hearing.as_turn(first, throws[1].first)
        if uses > 1 and len(lines) == 1:
            ((board, turn),) = lines
            return Restart(board, turn, reason, throw.first, uses)
        lines, earlier = Lines(), lines
        for (board, player), firsts in earlier.items():
            for play in (it for roll in throw.rolls for it in options(board, player, roll)):
                lines.setdefault((play.board, 1 - player), set()).update(firsts)
    return None
