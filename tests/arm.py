"""What `.ci/arm` compares. `draw FOLDER` renders pictures; `answer FOLDER` prints the answers."""

import os
import sys
from pathlib import Path

from jumpbar.cli import main

EXAMPLES = Path(__file__).resolve().parent.parent / "examples"
THROWS = (1, 6), (3, 5), (2, 4)
BOARDS = 1, 2


def draw():
    import cv2
    import numpy as np

    from simulators.render.board import BoardLook, BoardStage
    from tests.vision.boards import mid_game, things_on
    from tests.vision.scenes import rest

    for number, faces in enumerate(THROWS, 1):
        cv2.imwrite(f"dice-{number}.png", rest(faces, number).frame)
    for seed in BOARDS:
        rng, stage = np.random.default_rng(seed), BoardStage(BoardLook.random(seed))
        layout = mid_game(rng)
        cv2.imwrite(f"board-{seed}.png", stage.draw(layout, *things_on(stage, layout, rng)))


def answer():
    play = "play", "--json", "--dice", "shaker"
    for command in (
        ("odds", "--json"),
        (*play, EXAMPLES / "first-rounds.txt"),
        (*play, EXAMPLES / "backgammon.txt"),
        ("read", "--json", *sorted(Path().glob("dice-*.png"))),
        ("board", "read", *sorted(Path().glob("board-*.png"))),
    ):
        assert not main(list(map(str, command)), standalone_mode=False)


if __name__ == "__main__":
    step, folder = sys.argv[1:]
    os.chdir(folder)
    {"draw": draw, "answer": answer}[step]()
