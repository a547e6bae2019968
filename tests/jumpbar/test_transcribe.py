"""`board transcribe`, on a film in a style that no network was trained on."""

from itertools import chain, repeat, takewhile

import cv2
import numpy as np
import pytest

from controller.games.backgammon.board import facing
from controller.games.backgammon.ids import position_id
from simulators.board.games import Played, game
from simulators.board.players import Players
from simulators.board.tableau import Tableau
from tests.cli import json_lines, jumpbar, refusal
from tests.jumpbar.flat_board import film

TURNS = 3


@pytest.fixture(scope="module")
def filmed(tmp_path_factory):
    """The video, on its side, shaking and starting in the dark, and the turns that are in it."""
    players, turns, rng = Players(1, {}, cut=True), [], np.random.default_rng(0)
    players.strike("change-of-mind")
    items = takewhile(lambda it: len(turns) < TURNS or it.dice, game(players))
    tableaux = []
    for item in items:
        (turns if isinstance(item, Played) else tableaux).append(item)

    lit = chain([False], repeat(True))

    def view(picture):
        shaken = np.roll(picture, rng.integers(-3, 4, 2), (0, 1))
        return cv2.rotate(shaken * next(lit), cv2.ROTATE_90_CLOCKWISE)

    path = tmp_path_factory.mktemp("video") / "game.mp4"
    film([*tableaux, *players.lift()], path, fps=5, view=view)
    return path, turns


def test_each_turn_is_printed_and_the_match_file_checks(filmed, tmp_path):
    (video, turns), mat = filmed, tmp_path / "game.mat"
    lines = json_lines("board", "transcribe", video, "-o", mat, "--names", "Ann", "Zoë")
    assert [(it["type"], it.get("dice"), it.get("position")) for it in lines] == [
        ("turn", sorted(it.dice, reverse=True), position_id(facing(it.board, 1 - it.player)))
        for it in turns
    ]
    assert "Zoë" in mat.read_text()
    assert jumpbar("match", "check", mat).exit_code == 0


def test_a_file_that_holds_no_game_is_refused_by_name(filmed, tmp_path):
    notes, blank = tmp_path / "notes.mp4", tmp_path / "blank.mp4"
    notes.write_text("8/5 6/5")
    film([Tableau()], blank, view=lambda picture: np.full((120, 160, 3), 90, np.uint8))
    assert "notes.mp4: not a video" in refusal("board", "transcribe", notes)
    assert "blank.mp4: no backgammon board" in refusal("board", "transcribe", blank)
    video, _ = filmed
    assert "the video itself" in refusal("board", "transcribe", video, "-o", video)
    assert "Tell them apart" in refusal("board", "transcribe", video, "--names", "Ann", "ann")
    assert "no folder" in refusal("board", "transcribe", video, "-o", tmp_path / "no" / "a.mat")
