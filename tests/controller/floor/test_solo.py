"""One person's table, cash-outs, and a change of the house rules."""

from contextlib import suppress

import pytest
from msgspec.structs import replace

from controller.floor import commands as floor
from controller.floor.state import TABLE, Role
from controller.journal.reader import JournalReader
from controller.records.verify import verify
from controller.refusal import Forbidden, Refused
from controller.table.messages import ChangeHouse
from controller.table.order import Order
from jumpbar.settings import load_settings
from tests.dealer import DEALER, FLOAT, SUPERVISOR


@pytest.fixture
def owner(dealer):
    dealer.with_supervisor(floor.CloseShift(FLOAT))
    dealer.with_supervisor(floor.SetSolo())
    return lambda command: dealer.does(command, actor=SUPERVISOR).events[0]


def verifies(dealer):
    with JournalReader(dealer.folder) as journal:
        return bool(list(verify(journal)))


def test_one_person_opens_and_closes_with_no_count_and_no_name_for_the_dice(dealer, owner):
    assert not owner(floor.OpenShift()).counted
    dealer.does(floor.BuyIn(500_00))
    dealer.bet(1, 10)
    assert not dealer.state.tray_is_low
    dealer.round((4, 5), (5, 6))
    dealer.does(floor.CashOut(400_00))
    with pytest.raises(Refused, match="without a count"):
        owner(floor.CloseShift(FLOAT))
    closed = owner(floor.CloseShift())
    assert (closed.variance_cents, closed.closer_cents, dealer.state.tray_cents) == (0, -116_00, 0)
    assert verifies(dealer)


def test_one_person_may_still_count(owner):
    assert owner(floor.OpenShift(FLOAT)).counted
    assert owner(floor.CloseShift(FLOAT | {100: 449})).variance_cents == -1_00


def test_a_staffed_table_stays_as_strict_until_two_people_say_otherwise(dealer):
    with pytest.raises(Refused, match="Count the tray"):
        dealer.with_supervisor(floor.CloseShift())
    with pytest.raises(Refused, match="Close the shift"):
        dealer.with_supervisor(floor.SetSolo())
    dealer.with_supervisor(floor.CloseShift(FLOAT))
    for command, cause in (floor.OpenShift(None, "A"), "Count"), (floor.OpenShift(FLOAT), "dice"):
        with pytest.raises(Refused, match=cause):
            dealer.with_supervisor(command)
    with pytest.raises(Forbidden, match="second person"):
        dealer.does(floor.SetSolo(), actor=SUPERVISOR)


def test_chips_that_are_cashed_out_are_no_variance(dealer):
    dealer.does(floor.BuyIn(500_00))
    dealer.bet(1, 10)
    dealer.round((4, 5), (5, 6))
    dealer.with_supervisor(floor.CashOut(5160_00))
    with pytest.raises(Forbidden):
        dealer.does(floor.CancelCashOut())
    dealer.with_supervisor(floor.CancelCashOut())
    with pytest.raises(Refused, match="no cash-out"):
        dealer.with_supervisor(floor.CancelCashOut())
    with pytest.raises(Refused, match=r"but \$516 can"):
        dealer.does(floor.CashOut(516_25))
    dealer.does(floor.CashOut(516_00))
    assert dealer.with_supervisor(floor.CloseShift(FLOAT)).events[0].variance_cents == 0
    assert verifies(dealer)


def test_a_change_of_settings_is_signed_and_says_what_changed(dealer, tmp_path):
    (path := tmp_path / "new.toml").write_text(
        "[casino]\nmin = 10\nmax = 100\nstep = 5\npoint5.jump = '35 to 1'\n"
        "[backgammon]\njacoby = true\ncommission_percent = 2.5"
    )
    change = ChangeHouse(load_settings(path).house)
    with pytest.raises(Forbidden):
        dealer.does(change)
    assert dealer.with_supervisor(change).events[0].changes == (
        "Casino min: $5 → $10",
        "Casino point 5 jump: 40 to 1 → 35 to 1",
        "Backgammon jacoby: off → on",
        "Backgammon commission: 0% → 2.5%",
    )
    with pytest.raises(Refused, match="counted out"):
        dealer.with_supervisor(ChangeHouse(replace(change.house, chips_cents=(50, 100))))
    dealer.bet(1, 10)
    with pytest.raises(Refused, match="between rounds"):
        dealer.with_supervisor(change)


def test_trial_bets_cannot_tell_trays_apart_that_differ_by_hundreds(dealer):
    def least_that_warns():
        for dollars in range(5, 105, 5):
            dealer.bet(1, dollars, doubles=dollars // 5)
            if dealer.state.tray_is_low:
                return dealer.state.exposure_cents
        raise AssertionError("No bet raised the warning.")

    dealer.does(floor.BuyIn(94_600_00))
    found = least_that_warns()
    dealer.does(floor.BuyIn(800_00))
    assert least_that_warns() == found < 5_400_00


def test_nor_can_refused_buy_ins(dealer):
    def most_that_passes():
        for dollars in range(150_000, 0, -500):
            with suppress(Refused):
                dealer.table.preview(Order(floor.BuyIn(dollars * 100)))
                return dollars * 100
        raise AssertionError("No buy-in passed.")

    found = most_that_passes()
    assert dealer.state.tray_cents <= found <= 1.25 * dealer.state.tray_cents
    dealer.does(floor.BuyIn(2_000_00))
    assert most_that_passes() == found


@pytest.mark.parametrize(
    ("first", "again"),
    [
        ("Jos\u00e9", "Jose\u0301"),
        ("Ann\u00a0Lee", "Ann Lee"),
        ("山田\u3000太郎", "山田 太郎"),
        ("علی\u200cمحمد", "\u200fعلی\u200cمحمد"),
    ],
)
def test_a_name_is_one_person_however_it_was_typed(dealer, first, again):
    for name in first, again:
        dealer.does(floor.EnrolStaff(name, Role.DEALER), actor=TABLE)
    assert len(dealer.state.floor.staff) == 3
    dealer.does(floor.RetireStaff(first), actor=TABLE)
    assert set(dealer.state.floor.staff) == {DEALER, SUPERVISOR}
