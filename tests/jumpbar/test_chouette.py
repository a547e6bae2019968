"""A chouette from a script."""

import pytest

from controller.games.backgammon import stakes
from controller.games.chouette.lineup import Lineup
from controller.money.currency import Currency
from jumpbar.games.chouette.script import VERBS
from tests.cli import json_lines, jumpbar, refusal
from tests.needs import ROOT

OPEN = "chouette 10 Ann Bob Cy cube-and-result"


@pytest.fixture
def play(tmp_path):
    def arguments(*lines):
        path = tmp_path / "script.txt"
        path.write_text("\n".join(lines), encoding="utf-8")
        return "play", path, "--dice", "manual"

    return arguments


def test_the_example_is_scored_and_settled(tmp_path):
    example = ROOT / "examples" / "chouette.txt"
    first, second, left, closed = json_lines("play", example, "--data", tmp_path / "table")
    assert (first["type"], first["box"], first["captain"]) == ("chouette_game", "Ann", "Bob")
    assert first["net"] == {"Ann": -110_00, "Bob": 40_00, "Cy": 80_00, "Di": -10_00}
    assert (second["box"], second["captain"]) == ("Bob", "Cy")
    assert second["net"] == {"Bob": 70_00, "Cy": -10_00, "Di": -40_00, "Ann": -10_00, "Ed": -10_00}
    assert left["payments"] == [{"payer": "Ann", "payee": "Cy", "cents": 70_00}]
    assert {each["payee"] for each in closed["payments"]} == {"Bob"}
    assert jumpbar("verify", "--data", tmp_path / "table").exit_code == 0


@pytest.mark.parametrize("before", ["", "game chouette", "game backgammon", "game casino"])
def test_a_chouette_needs_no_game_line(play, before):
    [game] = json_lines(*play(before, OPEN, "double ann", "drop CY", "take Bob", "wins box gammon"))
    assert game["net"] == {"Ann": 50_00, "Bob": -40_00, "Cy": -10_00}


def test_shared_words_go_to_the_game_on_the_table(play, tmp_path):
    sitting = "game backgammon", "sitting 5 cube-and-result", "double white"
    data = "--data", tmp_path / "table"
    assert json_lines(*play(*sitting), *data) == []
    [game] = json_lines(*play("drop", "close", OPEN, "double Cy"), *data)
    assert game["net"] == [5_00, -5_00]
    [game] = json_lines(*play("take Cy", "wins team single"), *data)
    assert game["net"] == {"Ann": -30_00, "Bob": 10_00, "Cy": 20_00}


def test_moves_are_backgammons(play):
    lines = "chouette 10 Ann Bob Cy", "position XGID=-A---------------------o--:0:0:1:00"
    [game] = json_lines(*play(*lines, "double Ann Bob", "take Bob", "roll 2 1", "move 1/off"))
    assert game["net"] == {"Ann": 60_00, "Bob": -40_00, "Cy": -20_00}


def test_names_may_be_quoted_and_options_are_those_of_a_sitting(play):
    opening = 'chouette $ 10 "Mary Ann", Zoë, “jacob” jacoby loss-limit 30 cube-and-result'
    lines = 'double "mary ann" ZOË', "take Zoë", "wins team gammon"
    [game] = json_lines(*play(opening, *lines))
    assert game["net"] == {"Mary Ann": -40_00, "Zoë": 30_00, "jacob": 10_00}


@pytest.mark.parametrize(
    ("queue", "names"),
    [
        ("Ann, Bob and Cy", ("Ann", "Bob", "Cy")),
        ("Ann,Bob,Cy, loss-limit 1,000", ("Ann", "Bob", "Cy")),
        ('Jacob Mary-Jane & "and"', ("Jacob", "Mary-Jane", "and")),
    ],
)
def test_only_players_are_seated(queue, names):
    assert VERBS["chouette"](f"1,000 {queue}", Currency()).names == names


def test_a_stray_word_among_the_names_is_remarked_on(play):
    output = jumpbar(*play("chouette 10 Ann Bob Cy clock")).output
    assert "line 1: 'clock' is not an option, so it is seated as a player" in output


def test_a_sitting_after_a_chouette_needs_no_game_line(play):
    *_, game = json_lines(*play(OPEN, "close", "sitting 5 cube-and-result", "wins white gammon"))
    assert game["net"] == [10_00, -10_00]


def test_an_answer_out_of_turn_stands_with_a_remark(play):
    result = jumpbar(*play(OPEN, "double Ann", "drop Bob", "drop Cy"))
    assert "line 3: Members answer from the end of the queue, so Cy should be" in result.output
    assert "Ann +$20, Bob -$10, Cy -$10. Ann is in the box, and Cy is captain" in result.output


@pytest.mark.parametrize(
    ("lines", "why"),
    [
        (["chouette 10 Ann Bob"], "line 1: A chouette is for 3 to 8 players, not 2"),
        (["chouette 10 A B C D E F G H I"], "3 to 8 players, not 9"),
        (["chouette 10 Ann Bob ANN"], "cannot both be called Ann"),
        (["chouette 10 Ann Bob Team"], "Team means a side"),
        (["chouette Ann Bob Cy"], "'Ann' is not an amount"),
        (["chouette 0 Ann Bob Cy"], "for a stake"),
        (["chouette 10 Ann Bob Cy match 5"], "never as a match"),
        (["chouette 10 Ann Bob Cy jacobi"], "Did you mean jacoby?"),
        (["chouette 10 Ann Bob Cy no-lone-takers"], "Did you mean no-lone-taker?"),
        (["chouette 10 Ann Bob Cy Cube-And-Results"], "Did you mean cube-and-result?"),
        (["chouette 10 ann bob mary-jane"], "in double quotes if they look like one"),
        (['chouette 10 Ann "Mary Jo Cy'], "quotes are not closed"),
        ([OPEN, "double Bobb"], "line 2: Nobody called 'Bobb' is playing. Did you mean Bob?"),
        ([OPEN, "double"], "Say who doubles"),
        ([OPEN, "double Cy", "take Ann"], "Name that member"),
        ([OPEN, "wins Ann gammon"], "`wins box` or `wins team`"),
        (["chouette 10 Ann Bob Cy", "double Cy"], "throw the opening roll first"),
    ],
)
def test_a_bad_line_is_refused_with_its_cause(play, lines, why):
    assert why in refusal(*play(*lines))


def test_a_bad_queue_is_refused_before_anything_is_dealt(play, tmp_path):
    refusal(*play("chouette 10 Ann Bob ann"), "--data", tmp_path / "table")
    assert not (tmp_path / "table").exists()


SOAK = "soak", "--game", "chouette", "--seed", 1, "--dice", "manual", "--rounds"


def test_a_short_soak_balances():
    result = jumpbar(*SOAK, 25, "--venue", "party")
    assert result.output.startswith("25 chouette games in"), result.output


@pytest.mark.parametrize(
    ("where", "name", "bug", "caught"),
    [
        (stakes, "multiplier", lambda level, cube, jacoby: 1, "sheet"),
        (Lineup, "after_game", lambda lineup, **result: lineup, "order of play"),
    ],
)
def test_the_soak_catches_a_planted_bug(monkeypatch, where, name, bug, caught):
    monkeypatch.setattr(where, name, bug)
    assert caught in refusal(*SOAK, 100)
