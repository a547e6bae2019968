"""The roster, the counts, and everything that moves chips in or out of the tray."""

import pytest

from controller.floor import commands as floor
from controller.floor.state import TABLE, Role
from controller.games.casino.commands import VoidRound
from controller.refusal import Forbidden, Refused
from tests.dealer import DEALER, FLOAT, SUPERVISOR

OPENER_CENTS = 100_000_00


def test_a_count_is_signed_by_two_different_people_of_whom_one_supervises(dealer):
    dealer.does(floor.EnrolStaff("Dealer 2", Role.DEALER), actor=SUPERVISOR)
    for actor, witness in [(SUPERVISOR, None), (SUPERVISOR, SUPERVISOR), (DEALER, "Dealer 2")]:
        with pytest.raises(Forbidden):
            dealer.does(floor.CloseShift(FLOAT), actor, witness)
    dealer.does(floor.CloseShift(FLOAT), SUPERVISOR, DEALER)
    assert not dealer.state.floor.shift_open


@pytest.mark.parametrize(("green_chips", "variance_cents"), [(316, 0), (315, -25_00), (318, 50_00)])
def test_the_closing_count_records_the_variance(dealer, green_chips, variance_cents):
    dealer.does(floor.BuyIn(100_00))
    closed = dealer.with_supervisor(floor.CloseShift(FLOAT | {2_500: green_chips})).events[0]
    assert (closed.variance_cents, dealer.state.tray_cents) == (variance_cents, 0)


def test_a_shift_does_not_close_over_unfinished_business(dealer):
    def refusal():
        with pytest.raises(Refused) as refused:
            dealer.with_supervisor(floor.CloseShift(FLOAT))
        return str(refused.value)

    dealer.bet(1, 10)
    assert "bets down" in refusal()
    dealer.roll(4, 5)
    assert "game in play" in refusal()
    dealer.with_supervisor(VoidRound(1, "Late bet"))
    assert "open differences" in refusal()


def test_a_slip_is_used_once_however_it_is_written_and_in_whichever_shift(dealer):
    dealer.with_supervisor(floor.Fill("0042", {2_500: 40}))
    dealer.with_supervisor(floor.Credit("a7", {10_000: 3}))
    assert dealer.state.tray_cents == OPENER_CENTS + 1_000_00 - 300_00
    dealer.with_supervisor(floor.CloseShift(FLOAT))
    dealer.with_supervisor(floor.OpenShift(FLOAT, "Set B"))
    dealer.restart()
    for again in floor.Credit(" 42 ", {100: 1}), floor.Fill("A7", {100: 1}):
        with pytest.raises(Refused, match="has been used"):
            dealer.with_supervisor(again)


def test_a_fill_waits_for_the_round_to_end(dealer):
    dealer.bet(1, 10)
    dealer.roll(4, 5)
    with pytest.raises(Refused, match="between rounds"):
        dealer.with_supervisor(floor.Fill("1", {100: 1}))


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (floor.BuyIn(0), r"more than \$0"),
        (floor.BuyIn(-100), r"more than \$0"),
        (floor.BuyIn(10_25), "cannot be made up"),
        (floor.BuyIn(200_000_00), "ask for a fill"),
        (floor.CancelBuyIn(), "no buy-in"),
        (floor.Fill("1", {}), "Count the chips"),
        (floor.Fill("1", {700: 1}), r"no \$7 chip"),
        (floor.Fill("1", {100: -1}), "Count 0 to"),
        (floor.Fill(" ", {100: 1}), "slip's number"),
        (floor.Credit("1", {50_000: 201}), "does not hold"),
        (floor.OpenShift(FLOAT, "Set B"), "still open"),
        (floor.ChangeDice("Set A"), "the one in play"),
        (floor.KeepDice("Sound"), "no alarm"),
        (floor.Release(), "not held"),
        (floor.EnrolStaff("DEALER 1", Role.DEALER), "is taken"),
        (floor.EnrolStaff(TABLE, Role.DEALER), "is taken"),
        (floor.EnrolStaff("Two\nlines", Role.DEALER), "printable"),
        (floor.EnrolStaff(SUPERVISOR, Role.DEALER), "only supervisor"),
        (floor.RetireStaff(SUPERVISOR), "only supervisor"),
        (floor.RetireStaff("Nobody"), "not on the roster"),
    ],
)
def test_a_mistake_is_refused_by_its_cause_and_changes_nothing(dealer, command, cause):
    before = dealer.state
    with pytest.raises(Refused, match=cause):
        dealer.with_supervisor(command)
    assert dealer.state == before


def test_a_supervisor_cancels_the_last_buy_in_once(dealer):
    dealer.does(floor.BuyIn(100_00))
    dealer.does(floor.BuyIn(1_000_00))
    with pytest.raises(Forbidden):
        dealer.does(floor.CancelBuyIn())
    dealer.with_supervisor(floor.CancelBuyIn())
    assert dealer.state.tray_cents == OPENER_CENTS - 100_00
    with pytest.raises(Refused, match="no buy-in"):
        dealer.with_supervisor(floor.CancelBuyIn())


def test_a_hold_stops_play_through_a_restart_until_a_supervisor_releases_it(dealer):
    dealer.does(floor.Hold())
    dealer.restart()
    with pytest.raises(Refused, match="held"):
        dealer.bet(1, 10)
    with pytest.raises(Forbidden):
        dealer.does(floor.Release())
    dealer.with_supervisor(floor.Release())
    dealer.bet(1, 10)


def test_the_tamper_switch_can_hold_a_closed_table(dealer):
    dealer.with_supervisor(floor.CloseShift(FLOAT))
    dealer.does(floor.Hold("The cabinet was opened"), actor=TABLE)
    assert dealer.state.floor.hold


def test_the_tray_is_low_when_it_could_not_cover_the_bets(dealer):
    dealer.with_supervisor(floor.Credit("1", FLOAT | {10_000: 399}))
    dealer.bet(1, 10)
    assert not dealer.state.tray_is_low
    dealer.bet(2, 100)
    assert dealer.state.tray_is_low


def test_a_wager_that_is_settled_no_longer_threatens_the_tray(dealer):
    dealer.bet(1, 100)
    assert dealer.state.exposure_cents == 160_00
    dealer.roll(4, 5)
    assert dealer.state.exposure_cents == 100_00


def test_a_second_hold_does_not_hide_the_first(dealer):
    for reason in "The cabinet was opened.", "Dispute", "Dispute":
        dealer.does(floor.Hold(reason))
    assert dealer.state.floor.hold == "The cabinet was opened. Dispute"


@pytest.mark.parametrize(
    ("book", "cancel", "sign"),
    [(floor.BuyIn, floor.CancelBuyIn, -1), (floor.CashOut, floor.CancelCashOut, 1)],
)
def test_any_cash_of_the_shift_is_cancelled_once_and_none_of_another(dealer, book, cancel, sign):
    for dollars in 100, 20, 300:
        dealer.does(book(dollars * 100))
    dealer.restart()
    for number in 1, 3:
        dealer.with_supervisor(cancel(number))
    assert dealer.state.tray_cents == OPENER_CENTS + sign * 20_00
    for number in 1, 0, -1, 4, None:
        with pytest.raises(Refused, match="There is no"):
            dealer.with_supervisor(cancel(number))
    dealer.with_supervisor(floor.CloseShift(FLOAT))
    dealer.with_supervisor(floor.OpenShift(FLOAT, "Set A"))
    with pytest.raises(Refused, match="There is no"):
        dealer.with_supervisor(cancel(2))


def test_a_large_cash_out_takes_a_supervisor(dealer):
    dealer.does(floor.CashOut(999_00))
    with pytest.raises(Forbidden, match="supervisor"):
        dealer.does(floor.CashOut(1_000_00))
    dealer.with_supervisor(floor.CashOut(1_000_00))
