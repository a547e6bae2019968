"""`board transcribe`, on a film in a style that no network was trained on."""

from itertools import chain, repeat, takewhile

import cv2
import numpy as np
import pytest

from controller.games.backgammon.board import facing
from controller.games.backgammon.ids import position_id
from simulators.board.games import SimulatedPlay, game
from simulators.board.players import Players
from simulators.board.tableau import Tableau
from tests import needs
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
        (turns if isinstance(item, SimulatedPlay) else tableaux).append(item)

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


@pytest.mark.long
def test_two_files_are_one_recording_and_a_file_that_is_there_is_kept(tmp_path):
    players, turns, parts = Players(1, {}, cut=True), [], [[], []]
    for item in takewhile(lambda it: len(turns) < 4 or it.dice, game(players)):
        (turns if isinstance(item, SimulatedPlay) else parts[len(turns) > 2]).append(item)
    parts[1] += players.lift()
    videos, mat = [tmp_path / "1.mp4", tmp_path / "2.mp4"], tmp_path / "game.mat"
    for part, video in zip(parts, videos, strict=True):
        film(part, video, fps=5)
    mat.write_text("mended by hand")
    assert "a file is there already" in refusal("board", "transcribe", *videos, "-o", mat)
    lines = json_lines("board", "transcribe", *videos)
    assert [it["dice"] for it in lines] == [sorted(it.dice, reverse=True) for it in turns]
    assert [it["at_s"] for it in lines] == sorted(it["at_s"] for it in lines)
    assert mat.read_text() == "mended by hand"


@pytest.mark.long
def test_a_film_that_starts_in_mid_game_gives_its_turns_and_says_that_others_are_missing(tmp_path):
    video, mat = needs.shared("backgammon/inputs/starts-mid-game.mp4"), tmp_path / "game.mat"
    gap, *turns = json_lines("board", "transcribe", video, "-o", mat)
    assert ("to_s" in gap, "turns are missing" in gap["reason"]) == (True, True)
    assert [it["dice"] for it in turns] == [[4, 1], [3, 2], [4, 4], [2, 2], [4, 2]]
    assert "turns are missing at its start" in jumpbar("match", "check", mat).output
