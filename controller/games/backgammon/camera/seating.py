"""Which way round a board lies in the picture. Player 0 has the lighter checkers."""

from typing import NamedTuple

from controller.games.backgammon.board import BAR, Board

ROW = 12


class BoardOrientation(NamedTuple):
    bottom: int  # the player whose home is in the bottom row
    home_left: bool

    def place(self, point: int) -> int:
        """Where player 0's point is seen, numbered as in a scene."""
        near_point = point if self.bottom == 0 else BAR - point
        from_home = near_point - 1 if near_point <= ROW else 2 * ROW - near_point
        column = from_home if self.home_left else ROW - 1 - from_home
        return column + ROW * (near_point <= ROW)

    def counts(self, board: Board) -> tuple[int, ...]:
        """The checkers at each place, positive for player 0."""
        by_place = {self.place(p): board[0][p] - board[1][BAR - p] for p in range(1, BAR)}
        return tuple(by_place[place] for place in range(2 * ROW))

    def right_hand(self, player: int) -> int:
        """The half on this player's right: 0 is the picture's left."""
        return int(player == self.bottom)


SEATINGS = tuple(BoardOrientation(bottom, left) for bottom in (0, 1) for left in (False, True))
