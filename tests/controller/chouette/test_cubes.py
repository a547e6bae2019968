"""The cubes of a chouette, and what a game comes to."""

import pytest

from controller.games.backgammon.commands import ChooseMode
from controller.games.chouette import commands as c
from controller.refusal import Refused
from controller.throw import ArmRoll, NoRoll

OPENING = "roll 3 1", "move 8/5 6/5"
LAST_CHECKER = "position XGID=-A---------------------o--:0:0:1:00"


@pytest.mark.parametrize(
    ("options", "lines", "won"),
    [
        ("jacoby", "double Cy, take Cy, wins team gammon", (-60, 10, 40, 10)),
        ("", "double Cy, beaver Cy, take Cy, wins box single", (60, -10, -40, -10)),
        ("", "double Cy, beaver Cy, drop Cy, wins team single", (0, 10, -20, 10)),
        (
            "raccoons",
            "double Ann Di, beaver Di, raccoon Di, take Di, wins box single",
            (100, -10, -10, -80),
        ),
        ("", "double team, drop Di, take Bob Cy, wins box backgammon", (110, -60, -60, 10)),
        ("", "double Ann, drop Di Cy Bob", (30, -10, -10, -10)),
        ("loss-limit 30", "double Ann Cy, take Cy, wins team gammon", (-70, 20, 30, 20)),
        ("settlements", "settle Cy 5, settle box 15 Di, wins box single", (0, -10, -5, 15)),
        (
            "cube-cap 2",
            "double Cy, take Cy, double Ann, drop Di Bob, wins box single",
            (40, -10, -20, -10),
        ),
        ("half-the-cubes", "double team, drop Di Cy Bob", (-30, 10, 10, 10)),
        (
            "half-the-cubes",
            "double team Cy Di, take Cy, drop Di, wins box single",
            (20, -10, -20, 10),
        ),
        ("no-lone-taker", "double Ann, take Di, drop Cy, drop Bob", (30, -10, -10, -10)),
        ("no-lone-taker", "double Ann, beaver Di, take Di, drop Cy Bob", (30, -10, -10, -10)),
        (
            "no-lone-taker",
            "double Ann Cy Di, take Di, drop Cy, wins team single",
            (-20, 10, -10, 20),
        ),
    ],
)
def test_each_cube_is_scored_against_the_box_alone(night, options, lines, won):
    assert tuple(night.open(options=options).plays(*lines.split(", ")).values()) == won


def test_a_tied_opening_roll_doubles_every_cube_but_not_for_jacoby(night):
    night.open(options="jacoby automatic-doubles 1", moves=True).says("roll 4 4", *OPENING)
    won = night.plays("double Cy", "take Cy", "wins team gammon")
    assert won == {"Ann": -120, "Bob": 20, "Cy": 80, "Di": 20}


def test_the_last_checker_ends_the_game_for_all_who_are_still_in(night):
    night.open(moves=True).says(LAST_CHECKER, "double Ann", "take Di Cy", "drop Bob")
    assert night.chouette.checkers.names == ("Ann", "Cy")
    assert night.plays("roll 2 1", "move 1/off") == {"Ann": 90, "Bob": -10, "Cy": -40, "Di": -40}


@pytest.mark.parametrize(
    ("options", "lines", "why"),
    [
        ("", "double Cy, take Cy, double Cy", "The cube is Ann's"),
        ("", "double Ann, take Di Cy Bob, double Ann", "The cube is Bob's"),
        ("", "double Cy, double Ann", "Ann must first answer Cy's double"),
        ("", "double Ann Di, double Cy", "Di must first answer the double"),
        ("", "double Cy, double Cy", "Ann must first answer"),
        ("", "double Cy, take Di", "No double is waiting on Di's cube"),
        ("", "double Cy, wins box single", "Ann must first answer"),
        ("", "double Cy, roll 3 1", "Ann must first answer"),
        ("", "double Cy, take Cy, roll 3 1", "without the dice"),
        ("", "double Cy, drop Cy, double Cy", "Cy is out of this game"),
        ("", "double Cy Di", "only his own cube"),
        ("", "wins box single, double Cy", "The game is over"),
        ("", "settle Cy 5", "without settlements"),
        ("settlements", "settle Cy 9000000", "no game can pay more"),
        ("settlements", "settle Cy 5 Di", "between the box and one member"),
        ("no-beavers", "double Cy, beaver Cy", "without beavers"),
        ("half-the-cubes", "double team, take Di, drop Cy, drop Bob", "at least 2 of the 3"),
        ("half-the-cubes", "double Di, double Cy, double Bob, drop Di Cy, take Bob", "at least 2"),
        ("no-lone-taker", "double Ann, drop Di Cy, take Bob", "so Bob must drop too"),
        ("", "double Cy, join Ed", "Finish game 1 first"),
        ("", "wins box single, leave Di", "Record game 1 first"),
    ],
)
def test_a_refusal_changes_nothing(night, options, lines, why):
    *before, refused = lines.split(", ")
    state = night.open(options=options).says(*before).dealer.state
    with pytest.raises(Refused, match=why) as refusal:
        night.says(refused)
    assert "sitting" not in str(refusal.value)
    assert night.dealer.state == state


def test_choosing_the_same_mode_is_refused_in_words_that_fit_a_chouette(night):
    with pytest.raises(Refused, match="Play is already in that mode"):
        night.open(moves=True).rules(ChooseMode("moves"))


def test_a_second_tap_on_a_beaver_does_not_answer_for_the_box(night):
    night.open().says("double Ann Cy").rules(c.Beaver(("Cy",), side=1))
    with pytest.raises(Refused, match="It is for Ann to answer the beaver"):
        night.rules(c.Take(("Cy",), side=1))


def test_with_moves_a_side_doubles_only_on_its_turn_and_before_the_dice(night):
    night.open(moves=True).says(*OPENING)
    with pytest.raises(Refused, match="It is Bob's turn"):
        night.says("double Ann")
    night.rules(ArmRoll())
    night.rules(NoRoll("Cocked die"))
    with pytest.raises(Refused, match="Di may double only before going for the dice"):
        night.says("double Di")
