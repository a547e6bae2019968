"""What the screens are told: the call, the pieces, what each seat is due, and the warnings."""

import pytest
from msgspec import json

from controller.devices.faults import Fault
from controller.floor.commands import Credit
from controller.games.casino.commands import Paid
from controller.runtime.loop import Devices
from controller.table.order import Order
from controller.throw import ArmRoll, ReportThrow, Throw
from dealer_ui.table.view import Viewer


@pytest.fixture
def view(dealer):
    return lambda: json.decode(Viewer(dealer.table, Devices(), []).latest()[1])


def reach_point(dealer, point):
    while dealer.state.games.casino.turn.point < point:
        dealer.bet(1, 5)
        dealer.round((6, 6), (6, 6))


@pytest.mark.parametrize(
    ("point", "rolls", "call"),
    [
        (1, [(3, 5)], ["Jump wins, pay three to five"]),
        (1, [(1, 5)], ["Jump loses"]),
        (1, [(3, 5), (5, 6)], ["Out wins, pay even money", "Doubles loses"]),
        (1, [(2, 2), (1, 2)], ["Third roll"]),
        (3, [(6, 6), (4, 5)], ["Out wins, pay five to two"]),
        (5, [(6, 6)], ["Jump wins, pay forty to one"]),
        (5, [(1, 1), (1, 1), (1, 1)], ["Out loses", "Doubles wins, pay three hundred to one"]),
    ],
)
def test_the_dealers_call(dealer, view, point, rolls, call):
    reach_point(dealer, point)
    dealer.bet(1, 10, doubles=5)
    dealer.round(*rolls[:-1])
    dealer.key(*rolls[-1])
    assert view()["casino"]["call"] == call


def test_the_pieces_show_the_pips_to_the_bar_in_play(dealer, view):
    def needs():
        return [piece["needs"] for piece in view()["casino"]["pieces"]]

    dealer.bet(1, 10)
    assert needs() == [2, 2]
    dealer.roll(3, 5)
    assert needs() == [3, 5]
    dealer.key(2, 6)
    assert needs() == [1, 0]


def test_a_seat_that_wins_and_loses_is_paid_and_taken_apart(dealer, view):
    dealer.bet(2, 25, doubles=13)
    dealer.round((1, 1), (2, 2))
    dealer.key(1, 2)
    assert view()["casino"]["seats"][1]["due"] == {
        "results": {"out": -2500, "doubles": 3900},
        "pay_cents": 3900,
        "pay_chips": [[2500, 1], [500, 2], [100, 4]],
        "take_cents": 2500,
    }


def test_what_keyed_dice_would_mean(dealer, view):
    def meanings():
        return view()["dice"]["key_commands"]

    dealer.bet(1, 10)
    assert meanings() == []
    dealer.does(ArmRoll())
    assert meanings() == ["key_roll"]
    dealer.key(2, 2)
    assert meanings() == ["correct_roll"]
    dealer.restart()
    assert meanings() == []  # it may have been paid, so it is the supervisor's to correct
    dealer.does(Paid())
    dealer.key(1, 2)
    assert meanings() == ["key_roll", "correct_roll"]


def test_a_tray_that_could_not_cover_the_bets_is_a_warning(dealer, view):
    dealer.with_supervisor(Credit("1", {50_000: 100, 10_000: 400, 2_500: 320}))
    dealer.bet(1, 100, doubles=25)
    [warning] = view()["faults"]
    assert (warning["code"], warning["halts"]) == ("tray-low", False)
    assert "$7,660" in warning["advice"]


def test_an_overdrawn_tray_is_a_warning_before_any_bet(dealer, view):
    dealer.with_supervisor(Credit("1", {50_000: 100, 10_000: 400, 2_500: 320}))
    dealer.bet(1, 100, doubles=25)
    dealer.round((6, 6), (6, 6), (6, 6))
    [warning] = view()["faults"]
    assert warning["advice"] == "The tray has paid out more than it held: call for a fill."


def test_a_devices_advice_ends_when_it_is_back_though_its_roll_is_still_spoilt(dealer, view):
    table = dealer.table
    dealer.bet(1, 10)
    dealer.does(ArmRoll())
    table.note(Fault.CAMERA_HUNG, present=True)
    table.submit(Order(ReportThrow(Throw(table.state.throw.roll_id, fault=Fault.CAMERA_HUNG))))

    def advice():
        return [each["advice"] for each in view()["faults"]]

    assert advice() == [Fault.CAMERA_HUNG.advice]
    table.note(Fault.CAMERA_HUNG, present=False)
    table.note(Fault.CAMERA_UNPLUGGED, present=True)
    assert advice() == [Fault.CAMERA_UNPLUGGED.advice]
    assert not view()["dice"]["may_roll_again"]
    table.note(Fault.CAMERA_UNPLUGGED, present=False)
    assert advice() == ["The camera is back, but it missed this roll: key the dice or roll again."]
    assert view()["dice"]["may_roll_again"]

    dealer.does(ArmRoll())
    table.submit(Order(ReportThrow(Throw(table.state.throw.roll_id, fault=Fault.COCKED))))
    table.note(Fault.SHAKER_SILENT, present=True)
    assert advice() == [Fault.SHAKER_SILENT.advice, Fault.COCKED.advice]
    assert not view()["dice"]["may_roll_again"]
