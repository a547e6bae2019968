"""Shift and gaming-day reports, against figures worked out by hand."""

import csv
import io
import sqlite3
from contextlib import closing
from datetime import UTC, date, datetime
from datetime import time as time_of_day

import pytest

from controller.devices.faults import Fault
from controller.floor import commands as floor
from controller.floor.state import TABLE, Role
from controller.games.backgammon import commands as backgammon
from controller.games.backgammon.terms import HouseRules
from controller.games.casino import commands as casino
from controller.journal.reader import JournalReader
from controller.journal.row import Damaged
from controller.records.reports.cells import as_csv
from controller.records.reports.report import day_report, shift_report
from controller.records.reports.sections import sections
from controller.records.reports.shifts import Shifts
from controller.refusal import Refused
from controller.table.house import House
from controller.table.messages import SwitchGame
from controller.throw import ArmRoll, KeyRoll, NoRoll
from simulators.clock import ScriptClock
from tests.cli import jumpbar
from tests.dealer import DEALER, FLOAT, SUPERVISOR, dealing
from tests.zones import in_zone

HOUR_S = 3600


@pytest.fixture(autouse=True)
def eight_hours_behind_utc():
    with in_zone("PST8"):
        yield


@pytest.fixture
def dealer(tmp_path):
    """A shift that opened at 22:00 local time on the 1st of March."""
    clock = ScriptClock(datetime(2030, 3, 2, 6, tzinfo=UTC))
    house = House(backgammon=HouseRules(commission_basis_points=500))
    with dealing(tmp_path, house, clock=clock) as dealer:
        yield dealer


def report_on(dealer, period=None):
    with JournalReader(dealer.folder) as journal:
        report = day_report if isinstance(period, date) else shift_report
        return report(journal, Shifts().of(journal), period)


def days_of(dealer):
    with JournalReader(dealer.folder) as journal:
        return [shift.day.day for shift in Shifts().of(journal)]


def irregularities(report):
    return [
        (it.dealer, it.rolls, it.voids, it.corrections, it.no_rolls, it.manual_rolls)
        for it in report.dealers
    ]


def change_shift(dealer):
    dealer.with_supervisor(floor.CloseShift(FLOAT))
    dealer.with_supervisor(floor.OpenShift(FLOAT, "Set A"))


def test_win_and_hold_follow_from_the_counts(dealer):
    dealer.does(floor.BuyIn(500_00))
    dealer.does(floor.BuyIn(1_000_00))
    dealer.with_supervisor(floor.CancelBuyIn())
    dealer.with_supervisor(floor.Fill("1", {10_000: 10}))
    dealer.with_supervisor(floor.Credit("2", {10_000: 2}))
    dealer.bet(1, 100)
    dealer.round((1, 2), (1, 2))  # Jump and Out both lose: $200 to the house
    dealer.with_supervisor(floor.CloseShift(FLOAT | {10_000: 405, 2_500: 319}))

    report = report_on(dealer)
    figures = report.figures
    assert (figures.opener_cents, figures.closer_cents) == (100_000_00, 100_475_00)
    assert (figures.drop_cents, figures.fills_cents, figures.credits_cents) == (
        500_00,
        1_000_00,
        200_00,
    )
    assert (figures.actual_win_cents, figures.variance_cents) == (200_00, -25_00)
    assert (figures.win_cents, figures.hold_percent) == (175_00, 35.0)
    # At point 1 Jump returns 1/9 and Out -4595/23328.
    assert figures.theoretical_win_cents == round(100_00 * (4595 / 23328 - 1 / 9))
    assert (report.head_row, report.head_hash) == dealer.table.head


def test_two_quiet_rounds_open_on_their_win_and_show_no_zero(dealer):
    for _ in range(2):
        dealer.bet(1, 100)
        dealer.round((1, 2), (1, 2))
    dealer.with_supervisor(floor.CloseShift(FLOAT | {10_000: 404}))
    printed = jumpbar("report", "--data", dealer.folder).stdout
    assert printed.splitlines()[:4] == [
        "Win, in a SIMULATION: $400",
        " 2 rounds",
        " The tray balances",
        " Nothing needs attention",
    ]
    assert not {"0", "$0", "n/a"} & set(printed.split())


def test_a_void_comes_out_of_the_stakes_and_a_write_off_out_of_the_win(dealer):
    dealer.bet(1, 10)
    dealer.round((4, 5), (5, 6))  # pays $6 and $10
    dealer.with_supervisor(casino.VoidRound(1, "Late bet"))
    dealer.with_supervisor(dealer.resolving(1, 1, "written_off"))
    dealer.with_supervisor(floor.CloseShift(FLOAT | {100: 434}))

    figures = report_on(dealer).figures
    assert (figures.staked_cents, figures.actual_win_cents) == (0, 0)
    assert (figures.theoretical_win_cents, figures.variance_cents) == (0, 0)
    assert (figures.written_off_cents, figures.win_cents) == (16_00, -16_00)


def test_a_later_correction_is_booked_to_the_shift_that_made_it(dealer):
    dealer.bet(1, 10)
    dealer.round((4, 5), (5, 6))
    change_shift(dealer)
    first = report_on(dealer, 1)
    dealer.with_supervisor(casino.CorrectRound(1, ((4, 5), (1, 2)), "Misread"))
    assert report_on(dealer, 1) == first
    assert report_on(dealer, 2).figures.actual_win_cents == 20_00


def test_commission_is_counted_net_of_voided_games(dealer):
    dealer.does(SwitchGame("backgammon"))
    dealer.does(backgammon.OpenSitting(100_00, mode="cube_and_result"))
    for level in "single", "gammon":
        dealer.does(KeyRoll((3, 1)))
        dealer.does(backgammon.DeclareResult(0, level))
        dealer.does(backgammon.ConfirmPaid())
    dealer.with_supervisor(backgammon.VoidGame(1, "Board upset"))
    dealer.does(backgammon.ConfirmPaid())
    dealer.with_supervisor(floor.CloseShift(FLOAT | {500: 302}))

    report = report_on(dealer)
    assert (report.figures.commission_cents, report.figures.win_cents) == (10_00, 10_00)
    assert irregularities(report) == [(DEALER, 2, 1, 0, 0, 2)]


def test_irregularities_count_against_whoever_dealt_them(dealer):
    dealer.does(floor.EnrolStaff("Dealer 2", Role.DEALER), actor=TABLE)
    dealer.bet(1, 10)
    dealer.key(1, 2)
    dealer.does(casino.CorrectRoll((4, 5)))
    dealer.does(casino.Paid())
    dealer.roll(5, 6)
    for command in casino.RepeatBets(), ArmRoll(), NoRoll("Short throw"):
        dealer.does(command, actor="Dealer 2")
    dealer.does(casino.VoidRound(1, "Late bet"), actor="Dealer 2", witness=SUPERVISOR)

    report = report_on(dealer)
    assert irregularities(report) == [(DEALER, 2, 1, 1, 0, 2), ("Dealer 2", 0, 0, 0, 1, 0)]
    void = report.entries[-1]
    assert (void.dealer, void.signed_by) == (DEALER, ("Dealer 2", SUPERVISOR))


def test_cash_counts_against_whoever_took_it_and_variance_against_whoever_worked(dealer):
    for name in "Dealer 2", "Dealer 3":
        dealer.does(floor.EnrolStaff(name, Role.DEALER), actor=TABLE)
    dealer.with_supervisor(floor.CloseShift(FLOAT))
    dealer.does(floor.OpenShift(FLOAT, "Set A"), SUPERVISOR, DEALER)
    for command in floor.BuyIn(500_00), floor.BuyIn(100_00), floor.CashOut(20_00):
        dealer.does(command)
    dealer.does(floor.TakeTable(), "Dealer 2")
    dealer.does(floor.CashOut(50_00), "Dealer 3")
    for command in floor.CancelBuyIn(1), floor.CancelCashOut(2):
        dealer.does(command, "Dealer 2", SUPERVISOR)
    dealer.does(floor.CloseShift(FLOAT), SUPERVISOR, DEALER)

    report = report_on(dealer)
    assert [
        (it.dealer, it.corrections, it.drop_cents, it.cash_out_cents, it.variance_cents)
        for it in report.dealers
    ] == [
        (DEALER, 1, 100_00, 20_00, 80_00),
        ("Dealer 2", 0, 0, 0, 80_00),
        ("Dealer 3", 1, 0, 0, 80_00),
    ]
    assert report.shifts[0].dealers == (DEALER, "Dealer 2", "Dealer 3")
    assert [it.dealer for it in report.entries if it.kind == "correction"] == [DEALER, "Dealer 3"]


def test_a_shift_across_the_cut_off_belongs_to_the_day_in_which_it_opened(dealer):
    dealer.does(floor.BuyIn(100_00))
    dealer.clock.advance(8 * HOUR_S - 1)
    change_shift(dealer)  # 05:59:59
    dealer.clock.advance(HOUR_S)
    dealer.does(floor.BuyIn(20_00))
    change_shift(dealer)
    assert days_of(dealer) == [1, 1, 2]
    assert report_on(dealer, date(2030, 3, 1)).figures.drop_cents == 120_00
    with pytest.raises(Refused, match="No shift was opened"):
        report_on(dealer, date(2030, 3, 3))


@pytest.mark.parametrize("step_s", [-50 * HOUR_S, 50 * HOUR_S])
def test_a_clock_step_in_a_shift_moves_no_money(dealer, step_s):
    dealer.clock.step_wall(step_s)
    dealer.table.note(Fault.CLOCK_STEPPED, present=True)
    dealer.does(floor.BuyIn(100_00))
    report = report_on(dealer, date(2030, 3, 1))
    assert report.figures.drop_cents == 100_00
    assert report.entries[-2].detail == "The clock jumped."
    assert report.shifts[0].dealers == (DEALER,)


def test_a_table_that_wakes_in_the_past_is_not_reported_there(dealer):
    dealer.with_supervisor(floor.CloseShift(FLOAT))
    dealer.clock.step_wall(-1000 * HOUR_S)
    dealer.with_supervisor(floor.OpenShift(FLOAT, "Set A"))
    assert days_of(dealer) == [1, 1]

    dealer.clock.step_wall(1048 * HOUR_S)
    dealer.clock.is_synced = lambda: True
    dealer.table.note(Fault.CLOCK_STEPPED, present=True)
    assert days_of(dealer) == [1, 3]


def test_a_new_cut_off_leaves_past_shifts_where_they_were(dealer):
    remembered = Shifts()
    dealer.restart(House(day_starts=time_of_day(23)))
    for _ in range(2):
        change_shift(dealer)
        with JournalReader(dealer.folder) as journal:
            assert remembered.of(journal) == Shifts().of(journal)
    assert days_of(dealer) == [1, 28, 28]


def test_a_report_is_never_made_from_altered_rows(dealer):
    dealer.does(floor.BuyIn(100_00))
    with closing(sqlite3.connect(dealer.folder / "journal.db")) as db, db:
        db.execute("DROP TRIGGER journal_no_update")
        db.execute("UPDATE journal SET events = replace(events, '10000', '20000') WHERE seq > 4")
    with pytest.raises(Damaged, match=r"Row 5 .* altered"):
        report_on(dealer)


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", '=A1,"B"'])
def test_a_name_stays_text_in_a_spreadsheet_while_a_loss_stays_a_number(dealer, name):
    dealer.does(floor.EnrolStaff(name, Role.DEALER), actor=TABLE)
    for command in casino.PlaceBet(1, 10_00, 10_00), ArmRoll(), KeyRoll((4, 5)), floor.Hold(name):
        dealer.does(command, actor=name)
    text = as_csv(sections(report_on(dealer))).decode("utf-8-sig")
    rows = list(csv.reader(io.StringIO(text), quoting=csv.QUOTE_NONNUMERIC))

    assert ["Win", -6.0] in rows
    assert [f"'{name}", 1, 0, 0, 0, 1] in rows
    words = [cell for row in rows for cell in row if isinstance(cell, str)]
    assert not [cell for cell in words if cell.startswith(tuple("=+-@"))]
