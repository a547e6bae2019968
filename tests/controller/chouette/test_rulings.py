"""Every mistake in a chouette has a remedy, and it comes to the right money."""

import random

import pytest
from msgspec.structs import replace

from controller.games.backgammon import commands as backgammon
from controller.games.backgammon.state import Cube
from controller.games.chouette import commands as c
from controller.games.chouette.lineup import BOX, TEAM
from controller.refusal import Forbidden, Refused
from tests.controller.chouette.test_cubes import LAST_CHECKER, OPENING

TAKE_BACK = c.TakeBack("Slip")


def test_each_word_is_taken_back_until_the_game_has_not_begun(night):
    states = [night.open(options="no-lone-taker").chouette]
    for line in "double Ann", "take Di", "drop Cy", "drop Bob":
        states.append(night.says(line).chouette)
    assert states.pop().is_decided
    while states:
        night.rules(TAKE_BACK)
        assert night.chouette == replace(states.pop(), may_undo=False)
    with pytest.raises(Refused, match="no cube action or result to take back"):
        night.rules(TAKE_BACK)


def test_a_play_is_taken_back_and_the_cubes_stand(night):
    night.open(moves=True).says(*OPENING, "double Cy", "take Cy", "roll 6 5")
    night.rules(backgammon.TakeBack("Wrong play"))
    night.says("move 13/9")
    assert night.chouette.board.game.dice == (6, 5)
    assert night.plays("wins box single")["Cy"] == -20


def test_a_last_checker_is_taken_back(night):
    night.open(moves=True).says(LAST_CHECKER, "roll 2 1", "move 1/off")
    night.rules(backgammon.ThrowAgain("Cocked die"))
    assert night.dealer.state.wants_roll


def test_a_double_that_was_not_entered_before_the_roll_is_set(night):
    night.open(options="jacoby", moves=True).says(*OPENING, "roll 6 5")
    night.rules(c.SetCube("cy", Cube(2, BOX), "Not entered"))
    night.rules(c.CorrectResult(1, (c.MemberResult("Di", TEAM),), "The box dropped it"))
    assert night.plays("wins box gammon") == {"Ann": 40, "Bob": -10, "Cy": -40, "Di": 10}


def test_correcting_the_last_game_moves_the_queue_and_an_earlier_one_does_not(night):
    night.open().plays("wins box single")
    night.rules(c.CorrectResult(1, (c.MemberResult("Bob", TEAM),), "Misheard"))
    assert (night.order, night.balances["Ann"]) == ("Bob Cy Di Ann", 10)
    night.plays("wins team single")
    night.rules(c.VoidGame(1, "Faulty dice"))
    assert (night.order, night.balances["Bob"]) == ("Cy Di Ann Bob", -30)
    night.rules(c.VoidGame(2, "Faulty dice"))
    assert (night.order, night.balances) == ("Bob Cy Di Ann", {})


def test_correcting_only_the_winner_keeps_the_jacoby_rule_under_an_automatic_double(night):
    night.open(options="jacoby automatic-doubles 1").plays("roll 4 4", "wins box gammon")
    night.rules(c.CorrectResult(1, (c.MemberResult("Bob", TEAM, "gammon", 2),), "Wrong winner"))
    assert night.balances["Bob"] == 20


def test_a_correction_reaches_one_who_has_left_and_a_closed_chouette(night):
    night.open().plays("wins box single")
    night.says("leave Di", "close").open("Ed Flo Gus").says("close")
    night.rules(c.Reopen(1, paid=True, reason="Dispute"))
    night.rules(c.CorrectResult(1, (c.MemberResult("Di", TEAM),), "The box had dropped"))
    night.says("close")
    [payment] = night.chouette.settlings[-1].payments
    assert (payment.payer, payment.payee, payment.cents) == ("Ann", "Di", 20_00)


def test_payments_that_were_never_made_are_owed_again(night):
    owed = night.open().plays("wins box single")
    night.says("leave Di", "close").rules(c.Reopen(1, paid=False, reason="Closed by mistake"))
    night.rules(c.CancelSettling(1, "Left by mistake"))
    assert night.balances == owed


def test_any_rulings_end_in_the_money_of_dealing_it_right(night):
    right = night.open().plays(
        "double Cy", "take Cy", "double Ann Di", "drop Di", "wins team gammon"
    )
    accounts, order, luck = night.dealer.state.balances, night.order, random.Random(1)
    for _ in range(25):
        wrong = [
            c.MemberResult(
                name, luck.randint(0, 1), luck.choice(["single", "gammon"]), luck.choice([1, 8])
            )
            for name in ("Bob", "Cy", "Di")
        ]
        night.rules(c.CorrectResult(1, tuple(wrong), "Wrong"))
        if luck.random() < 0.3:
            night.rules(c.VoidGame(1, "Wrong"))
    played = c.MemberResult("Bob", TEAM, "gammon"), c.MemberResult("Cy", TEAM, "gammon", 2)
    night.rules(c.CorrectResult(1, (*played, c.MemberResult("Di", BOX)), "Right"))
    assert (night.balances, night.dealer.state.balances, night.order) == (right, accounts, order)


@pytest.mark.parametrize(
    ("ruling", "why"),
    [
        (c.VoidGame(3, "No"), "Game 3 is not on the score sheet"),
        (c.VoidGame(2, "No"), "already void"),
        (c.VoidGame(1, " "), "Give a reason"),
        (c.CorrectResult(1, (), "No"), "one result for each"),
        (c.CorrectResult(1, (c.MemberResult("Ann", BOX),), "No"), "Nobody called 'Ann'"),
        (c.CorrectResult(1, (c.MemberResult("Cy", BOX, cube=3),), "No"), "power of two"),
        (c.CorrectResult(2, (c.MemberResult("Cy", BOX),), "No"), "give a result for Di, Bob too"),
        (c.SetOrder(("Ann", "Cy", "Cy", "Bob"), "No"), "each of these in the order once"),
        (c.SetCube("Cy", Cube(2, BOX), "No"), "No game has started"),
        (c.CancelSettling(1, "No"), "not on the score sheet"),
        (c.Reopen(1, True, "No"), "still open"),
        (backgammon.SetPosition(LAST_CHECKER[9:-9] + ":1:1:1:00", "No"), "his own cube"),
    ],
)
def test_a_bad_ruling_is_refused(night, ruling, why):
    night.open().plays("wins box single")
    night.says("double Cy").rules(c.VoidGame(2, "Board upset"))
    with pytest.raises(Forbidden):
        night.dealer.does(ruling)
    with pytest.raises(Refused, match=why):
        night.rules(ruling)


def test_a_drop_that_is_entered_by_a_ruling_is_a_drop(night):
    night.open().says("double Cy", "take Cy")
    night.rules(c.CorrectResult(1, (c.MemberResult("Di", BOX),), "Not entered"))
    night.plays("wins team gammon")
    night.rules(
        c.CorrectResult(1, (c.MemberResult("Cy", BOX, cube=2, dropped=True),), "Not entered")
    )
    endings = {name: it.ending for name, it in night.chouette.sheet[0].results.items()}
    assert endings == {"Bob": "declared", "Cy": "drop", "Di": "drop"}
    with pytest.raises(Refused, match="A drop loses a single"):
        night.rules(
            c.CorrectResult(1, (c.MemberResult("Cy", BOX, "gammon", dropped=True),), "Slip")
        )


def test_a_corrected_stake_reaches_the_sheet_one_who_left_and_the_cubes_in_play(night):
    night.open().plays("wins box single")
    night.says("leave Di", "double Ann", "drop Cy", "take Bob")
    night.rules(c.CorrectStake(1_00, "Mistyped"))
    assert night.balances == {"Ann": -7, "Bob": -1, "Cy": -1, "Di": 9}
    night.rules(TAKE_BACK)
    assert night.plays("take Bob", "wins team gammon") == {"Ann": -3, "Cy": -1, "Bob": 4}


def test_players_undo_their_own_last_word_with_no_supervisor(night):
    before = night.open().says("double Cy", "take Cy").chouette.cubes
    night.says("wins team gammon").dealer.does(c.Undo())
    assert night.chouette.cubes == before
    with pytest.raises(Refused, match="nothing to undo"):
        night.dealer.does(c.Undo())
