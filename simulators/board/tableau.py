"""The board at one still moment, and where there is room on it for dice."""

import random
from dataclasses import dataclass, field

from controller.games.backgammon.board import BAR, START, Board
from controller.games.backgammon.camera.seating import ROW, SEATINGS, BoardOrientation
from simulators.render.board import Cube, Die, Reach
from vision.board.reading import Layout

CENTRED = Cube(64, -0.045, 0.5)
CHECKER = 0.108  # of the field's depth, at the most
DIE_ROOM = 0.045
HALVES = ((0.0, 0.44), (0.56, 1.0))  # clear of any bar


@dataclass(frozen=True)
class Tableau:
    board: Board = START
    seating: BoardOrientation = SEATINGS[0]
    dice: tuple[Die, ...] = ()
    cube: Cube | None = CENTRED
    hands: tuple[Reach, ...] = ()
    nudges: dict[int, int] = field(default_factory=dict)  # a seed for each point that was jostled
    gain: float = 1.0
    knock: tuple[float, float, float] = (0, 0, 0)  # across, down and round
    held_s: float = 1.0

    @property
    def layout(self) -> Layout:
        return Layout(self.seating.counts(self.board), (self.board[0][BAR], self.board[1][BAR]))

    def has_room(self, x: float, y: float) -> bool:
        """Whether a die here would lie clear of the checkers, however wide the bar is."""
        counts, half = self.seating.counts(self.board), int(x > 0.5)
        from_wall = 1 - x if half else x
        near = {int((from_wall + by) / pitch) for by in (-0.025, 0.025) for pitch in (0.072, 0.083)}
        columns = [ROW - 1 - it if half else it for it in near if 0 <= it < ROW // 2]
        top, bottom = (max(abs(counts[c + row]) for c in columns) for row in (0, ROW))
        return min(top, 5) * CHECKER + DIE_ROOM < y < 1 - min(bottom, 5) * CHECKER - DIE_ROOM

    def room(self, half: int, rng: random.Random, others: tuple[Die, ...]) -> tuple[float, float]:
        """A free place in this half; the best that was tried, if it is crowded."""
        start, end = HALVES[half]
        for _ in range(500):
            x, y = rng.uniform(start + 0.035, end - 0.035), rng.triangular(0.1, 0.9)
            apart = all(max(abs(x - die.x), abs(y - die.y)) > 0.07 for die in others)
            if apart and self.has_room(x, y):
                break
        return x, y
