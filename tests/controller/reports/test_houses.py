"""Reports for a house that is not a US casino: no cage, no colleague, or other money."""

import csv

import pytest

from controller.floor import commands as floor
from controller.games.casino import commands as casino
from controller.table.house import House
from tests.cli import json_lines, jumpbar
from tests.dealer import FLOAT, SUPERVISOR, dealing


def report(dealer, *options):
    return json_lines("report", "--data", dealer.folder, *options)[0]


def spreadsheet(dealer, *options):
    printed = jumpbar("report", "--data", dealer.folder, "--csv", *options).stdout
    return {row[0]: row[1:] for row in csv.reader(printed.splitlines()) if row}


def win_and_cash_out(dealer):
    """Gives what the player won, in cents."""
    dealer.does(floor.BuyIn(500_00))
    dealer.bet(1, 10)
    won = sum(it.cents for it in dealer.round((4, 5), (5, 6)).results)
    dealer.does(floor.CashOut(500_00 + won))
    assert won > 0
    return won


@pytest.fixture
def solo(dealer):
    dealer.with_supervisor(floor.CloseShift(FLOAT))
    dealer.with_supervisor(floor.SetSolo())
    return dealer


def test_a_winner_who_cashes_out_costs_the_house_only_the_win(dealer):
    won = win_and_cash_out(dealer)
    dealer.does(floor.CashOut(25_00))
    dealer.with_supervisor(floor.CancelCashOut())
    dealer.with_supervisor(floor.CloseShift(FLOAT))
    found = report(dealer)
    money = [found["figures"][f"{it}_cents"] for it in ("drop", "cash_out", "win", "variance")]
    assert money == [500_00, 500_00 + won, -won, 0]
    assert [it["kind"] for it in found["entries"]].count("cash_out") == 2
    assert (found["solo"], "Signatures" in spreadsheet(dealer)) == (False, False)


def test_a_solo_night_says_so_and_claims_no_count(solo):
    solo.does(floor.OpenShift(), SUPERVISOR)
    won = win_and_cash_out(solo)
    solo.does(floor.CloseShift(), SUPERVISOR)
    found, cells = report(solo), spreadsheet(solo)
    assert (found["solo"], found["figures"]["win_cents"]) == (True, -won)
    assert cells["Signatures"] == ["Solo table: no second signature needed"]
    assert cells["Opener"] == cells["Closer"] == cells["Variance"] == ["Not counted"]
    both = spreadsheet(solo, "--day", found["day"])
    assert "in some shifts" in both["Signatures"][0]
    assert (both["1"][-1], both["2"][-1]) == ("0.00", "Not counted")


def test_a_float_that_is_counted_only_in_closes_by_the_books(solo):
    solo.does(floor.OpenShift(FLOAT), SUPERVISOR)
    solo.does(floor.BuyIn(500_00))
    solo.does(floor.CloseShift(), SUPERVISOR)
    cells = spreadsheet(solo)
    assert (cells["Closer, by the books"], cells["Variance"]) == (["99500.00"], ["Not counted"])


def test_amounts_are_written_in_the_journals_currency(tmp_path):
    with dealing(tmp_path, House(currency="EUR", locale="de_DE")) as dealer:
        dealer.does(floor.BuyIn(1_250_50))
    printed = jumpbar("report", "--data", tmp_path).stdout
    assert printed.count("1.250,50\N{NO-BREAK SPACE}€") == 4  # the answer, two tables and the log
    assert "$" not in printed
    assert spreadsheet(dealer)["Drop"] == ["1250.50"]


def test_a_named_player_has_time_stakes_and_results(dealer):
    dealer.does(casino.NameSeat(1, "Ann"))
    dealer.bet(1, 10)
    dealer.bet(2, 25)
    dealer.roll(4, 5)
    dealer.clock.advance(90)
    won = sum(it.cents for it in dealer.round((5, 6)).results if it.seat == 1)
    found = report(dealer)
    [ann] = found["players"]
    played = [ann[key] for key in ("name", "rounds", "seconds", "staked_cents", "actual_cents")]
    assert played == ["Ann", 1, 90, 20_00, won]
    share = found["figures"]["theoretical_win_cents"] * 10 / 35
    assert ann["theoretical_cents"] == pytest.approx(-share, abs=1)
    assert spreadsheet(dealer)["Ann"][:3] == ["0:01:30", "1", "20.00"]
