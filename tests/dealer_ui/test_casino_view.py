"""What both screens are told of the coming round, the seats and the dice."""

import pytest
from msgspec import json

from controller.devices.faults import Fault
from controller.games.casino.commands import LeaveSeat, NameSeat, UndoBet, VoidRound
from controller.runtime.loop import Devices
from controller.table.order import Order
from controller.throw import ArmRoll, NoRoll, ReportThrow, Throw
from dealer_ui.table.view import Viewer


@pytest.fixture
def view(dealer):
    return lambda part="casino": json.decode(Viewer(dealer.table, Devices(), []).latest()[1])[part]


@pytest.mark.parametrize(
    ("rolls", "need"),
    [
        ([], "Jump needs 2 and 2"),
        ([(3, 5)], "Out needs 5 and 3"),
        ([(1, 2)], "Out needs a double"),
        ([(1, 1)], "Out needs 7 and 7 in two rolls"),
        ([(1, 1), (1, 6)], "Out needs 6 and 1"),
        ([(6, 6), (6, 6)], "One more roll, for Doubles"),
    ],
)
def test_what_the_dice_must_do_is_something_that_they_can(dealer, view, rolls, need):
    dealer.bet(1, 10, doubles=1)
    dealer.does(ArmRoll())
    dealer.round(*rolls)
    assert view()["need"] == need


@pytest.mark.parametrize(
    ("points_won", "rolls", "hope"),
    [
        (0, [], "Any roll without a 1 wins Jump"),
        (2, [], "4 or more on both dice wins Jump"),
        (4, [], "Only double 6 wins Jump"),
        (0, [(3, 5)], "5–3 or better wins Out"),
        (0, [(6, 6)], "Any roll without a 1 wins Out"),
        (0, [(1, 2)], "Only a double keeps Out alive"),
        (3, [(2, 6)], "Only a double 3 or better keeps Out alive"),
        (0, [(1, 1)], "Two rolls to move each piece 7, for Out"),
        (4, [(6, 6)], "Two rolls to move each piece 6, for Out"),
        (0, [(1, 1), (1, 6)], "Any 6 wins Out"),
        (0, [(3, 3), (2, 5)], "Any die of 3 or more wins Out"),
        (0, [(6, 6), (1, 1)], "Any roll wins Out"),
        (0, [(6, 6), (6, 6)], "One more roll, for Doubles"),
        (3, [(2, 6), (2, 2)], "One more roll, for Doubles"),
    ],
)
def test_the_players_are_told_which_rolls_win(dealer, view, points_won, rolls, hope):
    for _ in range(points_won):
        dealer.bet(1, 10)
        dealer.round((6, 6), (6, 6))
    dealer.bet(1, 10, doubles=1)
    dealer.does(ArmRoll())
    dealer.round(*rolls)
    assert view()["hope"] == hope


def test_at_a_high_point_out_may_need_a_big_double_or_be_lost_already(dealer, view):
    for _ in range(3):
        dealer.bet(1, 10)
        dealer.round((6, 6), (6, 6))
    dealer.bet(1, 10)
    dealer.roll(2, 6)
    assert view()["need"] == "Out needs a double, 3s or better"
    dealer.roll(2, 2)
    assert view()["need"] == "Out cannot win"


def test_one_changed_seat_does_not_change_the_point_the_shooter_or_the_odds(dealer, view):
    dealer.bet(1, 10)
    dealer.bet(2, 10)
    dealer.round((5, 6), (5, 6))
    dealer.bet(2, 25)
    casino = view()
    assert (casino["point"], casino["shooter"], casino["odds"]["jump"]) == (2, 1, [2, 1])
    assert casino["may_repeat"]


@pytest.mark.parametrize("change", [LeaveSeat(1), NameSeat(1, "Bob")])
def test_a_newcomer_is_not_shown_the_last_players_result(dealer, view, change):
    dealer.does(NameSeat(1, "Ann"))
    dealer.bet(1, 10)
    dealer.round((5, 6), (5, 6))
    dealer.does(change)
    assert view()["seats"][0]["changed_hands"]
    dealer.does(UndoBet())
    assert not view()["seats"][0]["changed_hands"]


def test_no_roll_shows_until_that_roll_is_made_or_the_round_is_void(dealer, view):
    dealer.bet(1, 10)
    dealer.does(ArmRoll())
    for ends in lambda: dealer.roll(3, 5), lambda: dealer.with_supervisor(VoidRound(1, "Why")):
        dealer.does(NoRoll("Cocked die"))
        assert view("dice")["no_roll"]
        ends()
        assert not view("dice")["no_roll"]


def test_another_roll_is_offered_only_once_the_camera_is_back(dealer, view):
    dealer.bet(1, 10)
    dealer.does(ArmRoll())
    spoilt = Throw(dealer.state.throw.roll_id, fault=Fault.CAMERA_HUNG)
    dealer.table.submit(Order(ReportThrow(spoilt)))
    for hung in True, False:
        dealer.table.note(Fault.CAMERA_HUNG, present=hung)
        assert view("dice")["may_roll_again"] is not hung
