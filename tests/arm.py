"""What `.ci/arm` compares. `draw FOLDER` renders pictures; `answer FOLDER` prints the answers."""

import os
import sys
from pathlib import Path

from jumpbar.cli import main

EXAMPLES = Path(__file__).resolve().parent.parent / "examples"
THROWS = (1, 6), (3, 5), (2, 4)


def draw():
    import cv2

    from tests.vision.scenes import rest

    for number, faces in enumerate(THROWS, 1):
        cv2.imwrite(f"dice-{number}.png", rest(faces, number).frame)


def answer():
    play = "play", "--json", "--dice", "shaker", "--seed", "1"
    for command in (
        ("odds", "--json"),
        (*play, EXAMPLES / "first-rounds.txt"),
        (*play, EXAMPLES / "backgammon.txt"),
        ("read", "--json", *sorted(Path().glob("dice-*.png"))),
    ):
        assert not main(list(map(str, command)), standalone_mode=False)


if __name__ == "__main__":
    step, folder = sys.argv[1:]
    os.chdir(folder)
    {"draw": draw, "answer": answer}[step]()
