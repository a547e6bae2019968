"""Mistakes are mended by adding to the record."""

from typing import get_args

import pytest

from controller.games.backgammon import commands as c
from controller.games.backgammon.board import START
from controller.games.backgammon.commands import Command
from controller.games.backgammon.state import Cube, in_progress
from controller.games.backgammon.terms import HouseRules
from controller.games.backgammon.turns import wants_roll
from controller.refusal import Refused
from tests.controller.backgammon.dealer import BLACK, WHITE, Dealer


def test_only_rulings_need_a_supervisor():
    supervised = {kind for kind in get_args(Command) if kind.supervised}
    results = {c.VoidGame, c.CorrectResult, c.CorrectSettlement, c.CorrectStake, c.ReopenSitting}
    assert supervised == {c.TakeBack, c.ThrowAgain, c.SetPosition, c.AdjustClock, *results}


def test_the_dealer_corrects_a_misread_roll_until_it_is_played():
    dealer = Dealer(automatic_doubles=1).roll(3, 3).do(c.CorrectRoll((3, 5)))
    assert (dealer.game.turn, dealer.game.dice, dealer.game.cube) == (BLACK, (3, 5), Cube(1))
    with pytest.raises(Refused, match="A supervisor can take it back"):
        dealer.do(c.Play("8/3 6/3"), c.CorrectRoll((3, 6)))


def test_a_supervisor_takes_back_everything_since_the_last_roll():
    dealer = Dealer().opened().do(c.Double(), c.Drop(), c.TakeBack("Misread", (4, 2)))
    assert (dealer.game.board, dealer.game.dice, dealer.game.result) == (START, (4, 2), None)
    assert "42: ???" in dealer.mat()
    assert "Doubles" not in dealer.mat()


def test_a_ruling_needs_a_reason():
    with pytest.raises(Refused, match="Give a reason"):
        Dealer().opened().do(c.TakeBack(" "))


def test_setting_the_position_keeps_the_cube_and_the_roll():
    dealer = Dealer().opened().do(c.Double(), c.Take()).roll(6, 5)
    dealer.set_up({6: 15}, {13: 15}, turn=BLACK)
    assert (dealer.game.cube, dealer.game.dice) == (Cube(2, WHITE), (6, 5))
    assert dealer.game.board[BLACK][13] == 15


@pytest.mark.parametrize(
    ("position", "why"),
    [
        ("XGID=-A------------------------:0:0:1:00", "already over"),
        ("XGID=-A----------------------a-:7:1:1:00", "from 1 to 64"),
        ("XGID=-A----------------------a-:0:1:1:00", "has no owner"),
    ],
)
def test_an_impossible_position_is_refused(position, why):
    with pytest.raises(Refused, match=why):
        Dealer().do(c.SetPosition(position, "Test"))


def test_a_void_game_pays_nothing_and_keeps_its_number():
    dealer = Dealer().opened().resign(WHITE).do(c.VoidGame(1, "Board upset"))
    assert set(dealer.balances().values()) == {0}
    assert dealer.opened().game.number == 2


def test_a_result_is_overruled_before_it_is_paid():
    dealer = Dealer().opened().resign(WHITE).do(c.CorrectResult(1, BLACK, "gammon", 2, "Misheard"))
    assert dealer.pay() == (-40, 40)


def test_a_paid_result_is_corrected_by_each_players_difference():
    dealer = Dealer(20, HouseRules(commission_basis_points=500))
    assert dealer.opened().resign(WHITE).pay() == (-20, 19)
    dealer.do(c.CorrectResult(1, WHITE, "gammon", 1, "Wrong winner"))
    assert dealer.sitting.difference_cents == (58_00, -59_00)
    assert dealer.balances() == {"player:0": 38_00, "player:1": -40_00, "tray": 2_00}
    assert in_progress(dealer.sitting)
    assert not wants_roll(dealer.sitting)
    dealer.do(c.ConfirmPaid(), c.VoidGame(1, "Wrong dice"), c.ConfirmPaid())
    assert set(dealer.balances().values()) == {0}


def test_correcting_the_last_game_of_a_match_reopens_it():
    dealer = Dealer(match_length=3)
    dealer.opened().resign(WHITE).pay()
    assert dealer.opened().resign(WHITE, "gammon").pay() == (-10, 10)
    with pytest.raises(Refused, match="Later games"):
        dealer.do(c.VoidGame(1, "Test"))
    dealer.do(c.CorrectResult(2, BLACK, "single", 1, "One was off"), c.ConfirmPaid())
    assert (dealer.sitting.score, dealer.sitting.net_cents) == ((0, 2), (0, 0))
    assert dealer.opened().game.crawford


def test_a_corrected_stake_reaches_paid_games_and_the_one_on_show_but_no_settlement():
    house = HouseRules(commission_basis_points=1000)
    dealer = Dealer(100, house, settlements=True)
    dealer.opened().resign(BLACK, "gammon").pay()
    dealer.opened().do(c.OfferSettlement(WHITE, 5_00), c.Accept()).pay()
    dealer.opened().do(c.Double(), c.Drop(), c.CorrectStake(10_00, "Mistyped"))
    assert dealer.sitting.difference_cents == (-162_00, 180_00)
    assert dealer.do(c.ConfirmPaid()).pay() == (-10, 9)
    assert dealer.balances() == {"player:0": 3_00, "player:1": -6_50, "tray": 3_50}
    assert dealer.round_trips()


def test_a_match_that_was_entered_for_no_money_gets_its_stake_once():
    dealer = Dealer(0, match_length=3)
    for level in "single", "gammon":
        dealer.opened().resign(BLACK, level).pay()
    assert dealer.do(c.CorrectStake(50_00, "Left out")).sitting.net_cents == (50_00, -50_00)
    for cents, why in (50_00, "as it stands"), (50_25, "cannot be paid"), (10**6, "stake here"):
        with pytest.raises(Refused, match=why):
            dealer.do(c.CorrectStake(cents, "Mistyped"))


@pytest.mark.parametrize(
    "words",
    [
        [c.Double()],
        [c.Double(), c.Take()],
        [c.Double(), c.Drop()],
        [c.Double(), c.Beaver()],
        [c.Double(), c.Beaver(), c.Drop()],
        [c.Resign(BLACK, "gammon"), c.Accept()],
        [c.Resign(BLACK, "gammon"), c.Decline()],
    ],
)
def test_a_player_undoes_his_last_word_and_only_that(words):
    wrong, right = (Dealer().opened().do(*words[:-1]) for _ in range(2))
    wrong.do(words[-1], c.Undo())
    assert (wrong.game, wrong.mat()) == (right.game, right.mat())
    with pytest.raises(Refused, match="nothing to undo"):
        wrong.do(c.Undo())


def test_a_wrong_gammon_is_undone_until_it_is_recorded_and_a_take_until_the_roll():
    dealer = Dealer(mode="cube_and_result").do(c.DeclareResult(WHITE, "gammon"), c.Undo())
    assert dealer.game is None
    assert dealer.do(c.DeclareResult(WHITE, "single")).pay() == (10, -10)
    assert "Wins 1 point" in dealer.mat()
    for late in dealer, Dealer().opened().do(c.Double(), c.Take()).roll(2, 1):
        with pytest.raises(Refused, match="nothing to undo"):
            late.do(c.Undo())


def test_a_supervisors_result_is_not_a_players_to_undo():
    dealer = Dealer(settlements=True).opened().resign(BLACK)
    with pytest.raises(Refused, match="nothing to undo"):
        dealer.do(c.CorrectSettlement(1, BLACK, 5_00, "Misheard"), c.Undo())
