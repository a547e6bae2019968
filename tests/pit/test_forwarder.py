import logging
import sqlite3
from contextlib import closing

import psycopg
import pytest

from controller.devices.faults import Fault
from controller.pit import forwarder
from controller.table.messages import FaultNoted
from controller.table.replay import events_of
from tests.pit.pit import BRISK, eventually, rows_of, tamper
from tests.pit.play import own_totals
from tests.postgres import PASSWORD, sql

OTHERS = "FROM pg_stat_activity WHERE datname = current_database() AND application_name = 'jumpbar'"


def faults_noted(dealer):
    events = (event for row in rows_of(dealer.folder) for event in events_of(row))
    return [(event.fault, event.present) for event in events if isinstance(event, FaultNoted)]


@pytest.mark.long
def test_twenty_tables_play_through_restarts_and_dropped_connections(
    pit, server, caplog, monkeypatch
):
    monkeypatch.setattr(forwarder, "BATCH_ROWS", 10)
    caplog.set_level(logging.DEBUG, "controller")
    dealers = [pit.table(f"Table {number}") for number in range(1, 21)]
    urls = [pit.run("enrol", f"{pit.database}_{number}") for number in range(20)]
    for dealer, url in zip(dealers, urls, strict=True):
        pit.forward(dealer, url, BRISK._replace(look_s=0.1, longest_retry_s=1))

    def play(what):
        for dealer in dealers:
            getattr(dealer.play, what)()

    def drop_connections():
        eventually(lambda: sql(pit.url, f"SELECT count(*) {OTHERS}")[0][0] >= 15)
        play("round")
        assert sql(pit.url, f"SELECT pg_terminate_backend(pid) {OTHERS}")

    for crash in (False, True):
        drop_connections()
        play("round")
        play("ruling")
        server.stop(crash=crash)
        try:
            eventually(lambda: all(Fault.PIT_UNREACHABLE in each.state.faults for each in dealers))
            play("round")
            play("backgammon" if crash else "new_shift")
        finally:
            server.start()
    drop_connections()
    play("round")

    for dealer in dealers:
        eventually(lambda dealer=dealer: not dealer.state.faults and pit.has_all_of(dealer))
    lines = {line["table"]: line for line in pit.report()["tables"]}
    assert len(lines) == 20
    for dealer in dealers:
        expected = own_totals(dealer) | {"simulated": True, "alarm": None}
        assert expected.items() <= lines[dealer.state.table_id].items()
    assert "cannot be reached" in caplog.text
    for url in urls:
        assert psycopg.conninfo.conninfo_to_dict(url)["password"] not in caplog.text


def test_play_goes_on_while_the_database_is_stuck(pit):
    dealer = pit.table()
    pit.forward(dealer, pace=BRISK._replace(patience_s=0.5))
    eventually(lambda: pit.has_all_of(dealer))
    with psycopg.connect(pit.url) as blocker:
        blocker.execute("LOCK pit.journal")
        waiting = f"SELECT pid {OTHERS} AND wait_event_type = 'Lock'"
        eventually(lambda: sql(pit.url, waiting))
        dealer.play.round()
        eventually(lambda: Fault.PIT_UNREACHABLE in dealer.state.faults)
        dealer.play.round()
    eventually(lambda: not dealer.state.faults and pit.has_all_of(dealer))
    assert pit.line(dealer)["rounds"] == 2


def test_a_short_outage_does_not_trouble_the_dealer(pit):
    dealer = pit.table()
    pit.forward(dealer, pace=BRISK._replace(grace_s=60))
    eventually(lambda: pit.has_all_of(dealer))
    assert sql(pit.url, f"SELECT pg_terminate_backend(pid) {OTHERS}")
    dealer.play.round()
    eventually(lambda: pit.has_all_of(dealer))
    assert faults_noted(dealer) == []


def test_an_idle_table_keeps_in_contact_and_reports_its_faults(pit):
    dealer = pit.table()
    pit.sync(dealer)
    pit.forward(dealer)
    dealer.table.note(Fault.JAM, present=True)
    eventually(lambda: pit.line(dealer)["faults"] == ["jam"])
    sql(pit.url, "UPDATE pit.tables SET last_contact = now() - interval '1 hour'")
    eventually(lambda: not pit.line(dealer)["silent"])


def test_closing_sends_the_last_rows(pit):
    dealer = pit.table()
    sending = pit.forward(dealer, pace=BRISK._replace(look_s=60, last_call_s=60))
    eventually(lambda: pit.has_all_of(dealer))
    dealer.play.round()
    sending.close()
    assert pit.has_all_of(dealer)


def test_a_cut_journal_alarms_both_dealer_and_pit_and_play_goes_on(pit, caplog):
    dealer = pit.table(rounds=3)
    pit.sync(dealer)
    kept = pit.rows(dealer)
    dealer.table.close()
    tamper(dealer.folder, "DELETE FROM journal WHERE seq > 4")
    dealer.restart()
    pit.forward(dealer)
    eventually(lambda: dealer.state.faults == (Fault.PIT_DIVERGED,))
    for _ in range(5):
        dealer.play.round()
    assert "cut or rewritten" in pit.line(dealer)["alarm"]["cause"]
    assert pit.rows(dealer) == kept
    assert faults_noted(dealer) == [(Fault.PIT_DIVERGED, True)]
    assert PASSWORD not in caplog.text


def test_an_old_row_that_rots_raises_the_alarm_and_new_rows_still_leave(pit):
    dealer = pit.table(rounds=3)
    pit.sync(dealer)
    with closing(sqlite3.connect(dealer.folder / "journal.db")) as db:
        db.executescript(
            "DROP TRIGGER journal_no_update; UPDATE journal SET actor = '?' WHERE seq = 6"
        )
    pit.forward(dealer)
    eventually(lambda: Fault.PIT_DIVERGED in dealer.state.faults)
    dealer.play.round()
    eventually(lambda: pit.line(dealer)["rounds"] == 4)
    assert "Row 6" in pit.line(dealer)["alarm"]["cause"]
    assert pit.line(dealer)["alarm"]["mended"] is None


def test_a_table_that_starts_halted_says_so_under_its_own_name(pit):
    dealer = pit.table("Corner", rounds=1)
    pit.sync(dealer)
    dealer.table.close()
    tamper(dealer.folder, "UPDATE journal SET actor = '?' WHERE seq = 6")
    dealer.restart()
    pit.forward(dealer)
    eventually(lambda: pit.report()["tables"][0]["faults"] == ["journal-damaged"])
    assert pit.report()["tables"][0]["name"] == "Corner"
