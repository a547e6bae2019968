"""A table and the pit put each shift in the same gaming day, wherever either is read."""

from datetime import UTC, datetime, time

from controller.devices.faults import Fault
from controller.floor.commands import BuyIn
from controller.table.house import House
from simulators.clock import ScriptClock
from tests.cli import json_lines
from tests.fixtures import los_angeles
from tests.fixtures.promises import lost
from tests.postgres import sql
from tests.zones import LOS_ANGELES, TOKYO, in_zone

HOUR_S = 3600


def agreed_drops(pit, dealer):
    """Dollars by the day of the month."""
    with in_zone(TOKYO):
        pit.sync(dealer)
        run = "--from", "2000-01-01", "--to", "2099-01-01"
        [own] = json_lines("report", "--data", dealer.folder, *run)
        drops = {}
        for day in {shift["day"] for shift in own["shifts"]}:
            cents = sum(it["drop_cents"] for it in own["shifts"] if it["day"] == day)
            assert pit.line(dealer, "--day", day)["drop"] == cents
            drops[int(day[-2:])] = cents // 100
        return drops


def test_a_shift_past_the_cut_off_stays_in_its_day(pit):
    with in_zone(LOS_ANGELES):
        dealer = pit.table(clock=ScriptClock(datetime(2025, 3, 2, 5, 59, 59).astimezone()))
        dealer.does(BuyIn(100_00))
        dealer.clock.advance(1)
        dealer.does(BuyIn(200_00))
        dealer.play.new_shift()
        dealer.does(BuyIn(20_00))
    assert agreed_drops(pit, dealer) == {1: 300, 2: 20}
    assert pit.line(dealer, "--day", "2025-03-01", "--to", "today")["drop"] == 320_00
    assert pit.line(dealer, "--day", "today")["drop"] == 0


def test_the_day_does_not_go_back_in_a_repeated_hour(pit):
    with in_zone(LOS_ANGELES):
        dealer = pit.table(clock=ScriptClock(datetime(2025, 11, 2, 7, 45, tzinfo=UTC)))
        dealer.restart(House(day_starts=time(1, 30)))
        for dollars in 1, 10, 100, 1000:  # at 01:15, 01:45, then 01:15 and 01:45 again
            dealer.clock.advance(HOUR_S / 2)
            dealer.play.new_shift()
            dealer.does(BuyIn(dollars * 100))
    assert agreed_drops(pit, dealer) == {1: 1, 2: 1110}


def test_a_shift_that_opened_on_a_wrong_clock_moves_when_the_clock_is_set(pit):
    with in_zone(LOS_ANGELES):
        dealer = pit.table(clock=ScriptClock(datetime(2025, 3, 1, 22).astimezone()))
        dealer.play.new_shift(closed_for_s=-1000 * HOUR_S)
        dealer.does(BuyIn(100_00))
        assert agreed_drops(pit, dealer) == {1: 100}
        dealer.clock.step_wall(1048 * HOUR_S)
        dealer.clock.is_synced = lambda: True
        dealer.table.note(Fault.CLOCK_STEPPED, present=True)
        dealer.does(BuyIn(20_00))
    assert agreed_drops(pit, dealer) == {1: 0, 3: 120}


def check_answers_as_the_release_did(pit):
    for day, then in los_angeles.answers("pit report").items():
        now = pit.report("--day", day)
        del then["live"], then["simulated"]  # they repeated `totals`
        then["tables"][0]["last_contact"] = now["tables"][0]["last_contact"]
        assert list(lost(then, now)) == []


def test_the_releases_shifts_keep_their_days_before_and_after_their_zone_is_known(pit, tmp_path):
    pit.run("sync", "--data", los_angeles.copy_to(tmp_path / "old"))
    with in_zone(LOS_ANGELES):
        check_answers_as_the_release_did(pit)
    pit.run("restore", "--data", tmp_path / "new")
    los_angeles.start(tmp_path / "new")
    with in_zone(TOKYO):
        pit.run("sync", "--data", tmp_path / "new")
        check_answers_as_the_release_did(pit)
        sql(pit.url, "SELECT pit.book_again()")
        check_answers_as_the_release_did(pit)
