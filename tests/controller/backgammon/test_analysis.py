"""Analysis by GNU Backgammon, from the command line. Most cases look no rolls ahead, for speed."""

import os
import select
import stat
import subprocess
import sys

import pytest

from controller.games.backgammon.analysis import gnubg
from controller.games.backgammon.board import Step
from controller.games.backgammon.notation import write_play
from tests.cli import json_lines, jumpbar, refusal
from tests.gnubg import TEN_MATCHES, largest_gap, own_totals
from tests.needs import program, shared

BLUNDERS = """
 {length} point match

 Game 1
 Ann : 0                         Bob : 0
  1) 31: 24/23 24/21             42: 8/4 6/4
  2)  Doubles => 2                Drops
      Wins 1 point
"""


@pytest.fixture
def mat(tmp_path):
    def save(text):
        (tmp_path / "match.mat").write_text(text)
        return tmp_path / "match.mat"

    return save


@pytest.fixture
def stand_in(tmp_path, monkeypatch):
    """Puts a shell script in gnubg's place."""

    def install(script):
        path = tmp_path / "gnubg"
        path.write_text(f"#!/bin/sh\n{script}\n")
        path.chmod(stat.S_IRWXU)
        monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.defpath}")

    return install


def analysed(path, plies=0):
    program("gnubg")
    [analysis] = json_lines("match", "analyse", path, "--plies", plies)
    return analysis


@pytest.mark.parametrize("name", TEN_MATCHES[:2])
def test_the_totals_are_gnubgs_own_and_the_errors_add_up_to_them(name):
    path = shared(f"backgammon/matches/{name}")
    ours = analysed(path)
    assert largest_gap(ours["players"], own_totals(path, plies=0)) < 0.0006
    for at, player in enumerate(ours["players"]):
        listed = sum(error["loss"] for error in ours["errors"] if error["player"] == at)
        assert listed == pytest.approx(player["loss"], abs=0.005)


@pytest.mark.parametrize("length", [0, 7])
def test_the_worst_decisions_come_first_each_beside_the_best(mat, length):
    errors = analysed(mat(BLUNDERS.format(length=length)), plies=2)["errors"]
    assert [(it["move"], it["player"], it["played"], it["best"]) for it in errors] == [
        (2, 1, "Drop", "Take"),
        (2, 0, "Double", "No double"),
        (1, 0, "24/23 24/21", "8/5 6/5"),
    ]
    assert errors[0]["loss"] > 1 > errors[1]["loss"] > errors[2]["loss"] > 0.1


def test_a_set_position_an_illegal_play_and_a_chouettes_names_are_followed(mat):
    text = """ 0 point match
 Game 1
 Ann : 0                         Bob : 0
; Set Pos=-AA--------------------b--/1
  1)                             21: 2/1 2/0
 Game 2
 Cy : 0                          Ann : 0
  1) 31: 13/8                    31: 24/20
  2) 42: 8/4 6/4
 Game 3
 Cy : 0                          Ann : 0
      Wins 1 point
"""
    found = analysed(mat(text))
    assert [player["name"] for player in found["players"]] == ["Ann", "Bob", "Cy"]
    assert {(it["game"], it["player"]) for it in found["errors"] if it["dice"]} == {(2, 0)}
    assert found["notes"] == [
        "Game 1: turns are missing at its start.",
        "Game 2: illegal or missing plays are left out.",
        "Game 3 was not analysed. Its moves were not recorded.",
    ]


def test_the_drop_of_a_beaver_is_not_charged_as_the_drop_of_the_double(mat):
    text = BLUNDERS.format(length=0).replace("Drops", "Beavers => 4\n  3)  Drops")
    found = analysed(mat(text.replace("Wins 1 point", "")))
    listed = sum(error["loss"] for error in found["errors"])
    assert listed == pytest.approx(sum(it["loss"] for it in found["players"]), abs=0.001)


def test_people_get_a_table_and_progress(mat):
    program("gnubg")
    result = jumpbar("match", "analyse", mat(BLUNDERS.format(length=3)), "--plies", 0)
    assert "Awful!" in result.stdout
    assert "8/5 6/5" in result.stdout
    assert result.stderr == "Analysing game 1 of 1\n"


def test_without_gnubg_it_says_how_to_get_it(mat, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(gnubg, "_GAMES_FOLDER", str(tmp_path))
    path = mat(BLUNDERS.format(length=3))
    assert "sudo apt install gnubg" in refusal("match", "analyse", path)
    assert jumpbar("match", "check", path).exit_code == 0


def test_it_runs_at_low_priority_and_is_ended_at_the_time_limit(mat, stand_in, tmp_path):
    stand_in(f"until [ $(nice) = 19 ]; do :; done; echo $$ > {tmp_path}/pid; exec sleep 600")
    said = refusal("match", "analyse", mat(BLUNDERS.format(length=3)), "--time-limit", 1)
    assert "time limit of 1 s" in said
    with pytest.raises(ProcessLookupError):
        os.kill(int((tmp_path / "pid").read_text()), 0)


def test_it_ends_when_whoever_asked_is_killed(mat, stand_in, tmp_path):
    os.mkfifo(alive := tmp_path / "alive")
    stand_in(f"exec sleep 600 > {alive}")
    command = [sys.executable, "-m", "jumpbar", "match", "analyse", mat(BLUNDERS.format(length=3))]
    with subprocess.Popen(command) as asker, alive.open() as while_it_lives:
        asker.kill()
        assert select.select([while_it_lives], [], [], 60)[0]


def test_a_gnubg_that_fails_is_quoted(mat, stand_in):
    stand_in("echo 'built without Python' >&2")
    assert "built without Python" in refusal("match", "analyse", mat(BLUNDERS.format(length=3)))


def test_a_checker_that_goes_on_is_one_move_unless_it_hits():
    assert write_play([Step(18, 13), Step(24, 18)]) == "24/13"
    assert write_play([Step(24, 18, hit=True), Step(18, 13)]) == "24/18* 18/13"
    assert write_play([Step(24, 20), Step(20, 16)] * 2) == "24/16(2)"
