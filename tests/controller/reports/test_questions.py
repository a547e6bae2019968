"""What a manager asks of the reports, beyond one shift's money."""

from datetime import UTC, date, datetime, time
from itertools import product

import pytest
from msgspec.structs import replace

from controller.floor import commands as floor
from controller.floor.state import Role
from controller.games.backgammon import commands as bg
from controller.games.casino import commands as casino
from controller.games.casino.paytable import DEFAULT_TERMS
from controller.games.casino.stakes import Odds
from controller.games.chouette import commands as ch
from controller.records.by_time import played_at
from controller.records.export import write_reports
from controller.records.history import for_recall
from controller.refusal import Refused
from controller.table.house import House
from controller.table.messages import SwitchGame
from controller.table.order import Order
from controller.throw import ArmRoll, ConfirmRoll, KeyRoll, Reading, ReportThrow, Source, Throw
from simulators.clock import ScriptClock
from tests.cli import json_lines, jumpbar, refusal
from tests.dealer import DEALER, FLOAT, SUPERVISOR, dealing
from tests.zones import LOS_ANGELES, TOKYO, in_zone

DAY_S = 86_400
OTHER = "Dealer 2"


@pytest.fixture
def dealer(tmp_path):
    """A shift that opened at 22:00 local time on the 1st of March."""
    clock = ScriptClock(datetime(2025, 3, 2, 6, tzinfo=UTC))
    with in_zone(LOS_ANGELES), dealing(tmp_path / "table", clock=clock) as dealer:
        yield dealer


def report(dealer, *options):
    return json_lines("report", "--data", dealer.folder, *options)[0]


def logged(found, kind):
    return [it["detail"] for it in found["entries"] if it["kind"] == kind]


def close(dealer, short_dollars=0):
    dealer.with_supervisor(floor.CloseShift(FLOAT | {100: FLOAT[100] - short_dollars}))


def reopen(dealer, by=DEALER):
    dealer.does(floor.OpenShift(FLOAT, "Set A"), by, SUPERVISOR)


def lose_a_round(dealer):
    dealer.bet(1, 10)
    dealer.round((1, 2), (1, 2))


def test_a_report_reads_the_same_in_any_zone(dealer):
    lose_a_round(dealer)
    assert report(dealer)["shifts"][0]["opened_at"] == "2025-03-01T22:00:00-08:00"
    at_home = jumpbar("report", "--data", dealer.folder).stdout
    with in_zone(TOKYO):
        assert jumpbar("report", "--data", dealer.folder).stdout == at_home


def test_a_run_of_days_shows_each_closed_shifts_variance_while_one_is_open(dealer):
    for short_dollars in 5, 7:
        close(dealer, short_dollars)
        dealer.clock.advance(DAY_S)
        reopen(dealer)
    found = report(dealer, "--from", "2025-03-01", "--to", "today")
    assert [it["variance_cents"] for it in found["shifts"]] == [-5_00, -7_00, None]
    assert found["figures"]["variance_cents"] == found["figures"]["win_cents"] == -12_00
    assert len(report(dealer, "--from", "2025-03-02", "--to", "2025-03-02")["shifts"]) == 1


def test_today_is_the_tables_day(tmp_path):
    house = House(day_starts=time((datetime.now(UTC).hour + 4) % 24))  # half a day from now, there
    with in_zone(LOS_ANGELES), dealing(tmp_path, house, clock=ScriptClock(datetime.now(UTC))):
        pass
    with in_zone(TOKYO):
        assert jumpbar("report", "--data", tmp_path, "--day", "today").exit_code == 0


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--from", "Friday"], "--from is YYYY-MM-DD"),
        (["--from", "today", "--to", "2020-01-01"], "before it begins"),
        (["--from", "2020-01-01", "--to", "2020-02-01"], "No shift was opened"),
    ],
)
def test_a_bad_period_is_named(dealer, options, cause):
    assert cause in refusal("report", "--data", dealer.folder, *options)


def test_a_ruling_on_an_earlier_shift_is_charged_to_whoever_dealt_it(dealer):
    dealer.does(floor.EnrolStaff(OTHER, Role.DEALER), SUPERVISOR)
    lose_a_round(dealer)
    close(dealer)
    reopen(dealer, by=OTHER)
    dealer.does(casino.VoidRound(1, "Late bet"), OTHER, SUPERVISOR)
    found = report(dealer)
    assert [(it["dealer"], it["voids"]) for it in found["dealers"]] == [(DEALER, 1)]
    assert "$20" in logged(found, "void")[0]


@pytest.mark.parametrize(
    ("game", "opening", "play", "ruling"),
    [
        (
            "backgammon",
            bg.OpenSitting(10_00, mode="cube_and_result"),
            [KeyRoll((3, 1)), bg.DeclareResult(0, "single"), bg.ConfirmPaid()],
            bg.VoidGame(2, "Irregular"),
        ),
        (
            "chouette",
            ch.Open(10_00, ("Ann", "Bob", "Cy"), mode="cube_and_result"),
            [ch.DeclareResult(0, "single"), ch.Record()],
            ch.VoidGame(2, "Irregular"),
        ),
    ],
)
def test_a_ruling_on_a_game_is_charged_to_whoever_dealt_it(dealer, game, opening, play, ruling):
    dealer.does(floor.EnrolStaff(OTHER, Role.DEALER), SUPERVISOR)
    dealer.does(SwitchGame(game))
    dealer.does(opening)
    for name, command in product([DEALER, OTHER, DEALER], play):
        dealer.does(command, name)
    dealer.with_supervisor(ruling)
    assert [it["dealer"] for it in report(dealer)["dealers"] if it["voids"]] == [OTHER]


def test_rounds_an_hour_leave_out_the_time_between_shifts(dealer):
    for _ in range(4):
        dealer.clock.advance(90)
        lose_a_round(dealer)
    close(dealer)
    dealer.clock.advance(3600)
    reopen(dealer)
    [line] = report(dealer, "--day", "2025-03-01")["dealers"]
    assert (line["rounds"], line["seconds"], line["rounds_an_hour"]) == (4, 360, 40)


def test_each_dealer_is_shown_the_variance_of_the_shifts_that_they_dealt(dealer):
    dealer.does(floor.EnrolStaff(OTHER, Role.DEALER), SUPERVISOR)
    lose_a_round(dealer)
    assert report(dealer)["dealers"][0]["variance_cents"] is None
    close(dealer, short_dollars=5)
    reopen(dealer, by=OTHER)
    dealer.does(casino.PlaceBet(1, 10_00, 10_00), OTHER)
    for command in ArmRoll(), KeyRoll((1, 2)):
        dealer.does(command, OTHER)
    dealer.does(casino.Paid())
    dealer.roll(1, 2)
    close(dealer, short_dollars=7)
    lines = report(dealer, "--day", "2025-03-01")["dealers"]
    # Neither count found the $20 that its round took.
    assert {it["dealer"]: it["variance_cents"] for it in lines} == {DEALER: -52_00, OTHER: -27_00}


def test_the_log_has_buy_ins_and_what_changed_between_shifts(dealer):
    dealer.does(floor.BuyIn(500_00))
    close(dealer)
    closed = report(dealer)
    dealer.does(floor.EnrolStaff(OTHER, Role.DEALER), SUPERVISOR)
    assert OTHER in logged(report(dealer), "staff")[-1]
    first, *rest = DEFAULT_TERMS.points
    first = replace(first, out=Odds(4, 5), limits=replace(first.limits, min_cents=10_00))
    dealer.restart(House(casino=replace(DEFAULT_TERMS, points=(first, *rest))))
    reopen(dealer)

    assert logged(closed, "buy_in") == ["$500."]
    assert report(dealer, "--shift", 1) == closed
    assert OTHER in logged(report(dealer), "staff")[0]
    assert logged(report(dealer), "settings") == [
        "Casino point 1 out: 1 to 1 → 4 to 5; Casino point 1 min: $5 → $10."
    ]


def test_keyed_rolls_are_listed_only_where_there_is_a_reader(dealer):
    lose_a_round(dealer)
    assert logged(report(dealer), "manual_roll") == []
    assert "Rolls keyed: 2" in logged(report(dealer), "dice")[-1]
    dealer.bet(1, 10)
    dealer.does(ArmRoll())
    read = Throw(dealer.state.throw.roll_id, (Reading(Source.CAMERA, (1, 2)),))
    dealer.table.submit(Order(ReportThrow(read)))
    for command in ConfirmRoll(), casino.Paid(), KeyRoll((1, 2)):
        dealer.does(command)
    assert len(logged(report(dealer), "manual_roll")) == 3


def test_recall_finds_the_round_at_a_time_on_the_tables_clock(dealer):
    for _ in range(4):  # at 22:00, 23:00, 00:00 and 01:00
        lose_a_round(dealer)
        dealer.clock.advance(3600)
    with in_zone(TOKYO), for_recall(dealer.folder) as journal:
        times = time(22), time(23, 59), time(0), time(1, 30), time(12)
        assert [played_at(journal, it).number for it in times[:4]] == [1, 2, 3, 4]
        with pytest.raises(Refused, match="Nothing had been played by 12:00"):
            played_at(journal, times[4])


def test_recall_finds_the_round_on_an_earlier_day(dealer):
    for _ in range(5):  # at 22:00, from the 1st to the 5th
        lose_a_round(dealer)
        dealer.clock.advance(DAY_S)
    with for_recall(dealer.folder) as journal:
        asked = [(time(22), 2), (time(21, 59), 4), (time(9), 20)]
        assert [played_at(journal, at, date(2025, 3, day)).number for at, day in asked] == [2, 3, 5]


def test_exported_reports_keep_an_open_shifts_money_hidden(dealer, tmp_path):
    close(dealer)
    dealer.clock.advance(DAY_S)
    reopen(dealer)
    closed, still_open = (it.read_bytes() for it in write_reports(dealer.folder, tmp_path / "usb"))
    assert (b'"Opener"' in closed, b'"Opener"' in still_open) == (True, False)
