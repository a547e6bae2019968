"""Draws tableaux as a camera would see them."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import cv2

from simulators.board.tableau import Tableau
from simulators.render.board import BoardLook, BoardStage
from vision.reading import Frame

SIZE = (1280, 720)


class BoardLens:
    def __init__(self, look: BoardLook, size: tuple[int, int] = SIZE) -> None:
        self._set_up = self.stage = BoardStage(look, size)
        self._knock = Tableau().knock
        self._drawn = 0
        self._last: tuple[Tableau, Frame] | None = None

    def draw(self, tableau: Tableau) -> Frame:
        tableau = replace(tableau, held_s=0)
        if self._last is None or self._last[0] != tableau:
            self._last = tableau, self._draw(tableau)
        return self._last[1]

    def _draw(self, tableau: Tableau) -> Frame:
        if tableau.knock != self._knock:
            self._knock, self.stage = tableau.knock, self._set_up.knocked(*tableau.knock)
        self._drawn += 1
        return self.stage.draw(
            tableau.layout,
            tableau.dice,
            tableau.cube,
            tableau.hands,
            tableau.nudges,
            tableau.gain,
            seed=self._drawn,
        )

    def film(self, tableaux: Iterable[Tableau], path: Path, fps: float = 10) -> None:
        """Write them as an MP4 video."""
        video = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"mp4v"), fps, self.stage.size)
        for tableau in tableaux:
            frame = self.draw(tableau)
            for _ in range(max(1, round(tableau.held_s * fps))):
                video.write(frame)
        video.release()
