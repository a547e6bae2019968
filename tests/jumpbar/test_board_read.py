import json
from functools import cache
from pathlib import Path

import cv2
import numpy as np
import pytest

from simulators.render.board import BoardLook, BoardStage, Die, Reach
from tests.cli import jumpbar
from vision.board.reading import OPENING

DICE = (Die(5, 0.7, 0.5, 0.3), Die(2, 0.8, 0.52, 1.0))


@cache
def stage():
    return BoardStage(BoardLook.random(2_000_000))


def corners():
    return ",".join(map(str, (np.array(stage().geometry.corners) / stage().size).ravel().round(2)))


@pytest.fixture(autouse=True)
def _in_a_folder_with_a_board(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cv2.imwrite("board.jpg", stage().draw(OPENING, DICE))


def read(*arguments):
    return jumpbar("board", "read", *arguments)


def test_a_position_and_its_roll():
    line = json.loads(read("board.jpg", f"--corners={corners()}", "--json").stdout)
    assert (line["top"], line["bottom"]) == (list(OPENING.top), list(OPENING.bottom))
    assert (line["file"], line["bar"], line["dice"]) == ("board.jpg", [0, 0], [2, 5])
    assert read("board.jpg").stdout == (
        "board.jpg: top 5 0 0 0 -3 0 -5 0 0 0 0 2; bottom -5 0 0 0 3 0 5 0 0 0 0 -2; "
        "bar 0 0; dice 2 5\n"
    )


def test_a_refusal_says_where_and_exits_0():
    cv2.imwrite("hand.jpg", stage().draw(OPENING, hands=[Reach(0.2, 0.1, 1.5)]))
    result = read("hand.jpg", "--corners", corners(), "--json")
    line = json.loads(result.stdout)
    assert (result.exit_code, line["top"], line["dice"]) == (0, None, None)
    assert "top 3" in line["reason"]


def test_bad_files_are_named_and_the_rest_still_read():
    Path("notes.jpg").write_text("not a picture")
    cv2.imwrite("wall.png", np.full((300, 400, 3), 180, np.uint8))
    result = read("notes.jpg", "wall.png", "gone.jpg", "board.jpg")
    assert result.exit_code == 1
    assert result.stdout.startswith("board.jpg: top 5")
    for message in (
        "notes.jpg: not a picture",
        "wall.png: no backgammon board",
        "gone.jpg: No such",
    ):
        assert message in result.stderr


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("0,0,1,0,1,1", "eight numbers"),
        ("10,10,900,10,900,700,10,700", "fractions"),
        ("0,0,1,0,1,1,0,nan", "fractions"),
        ("0,0,1,0,0,1,1,1", "in order"),
        (".5,.5,.51,.5,.51,.51,.5,.51", "too close"),
    ],
)
def test_bad_corners_are_explained(text, advice):
    result = read("board.jpg", "--corners", text)
    assert result.exit_code == 2
    assert advice in result.stderr
