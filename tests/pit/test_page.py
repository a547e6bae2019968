import subprocess
import sys
from datetime import date, time, timedelta
from urllib.request import ProxyHandler, build_opener

import pytest

from controller.floor.commands import BuyIn, Hold
from controller.money.currency import Currency
from controller.pit import totals
from controller.pit.link import connect
from controller.pit.totals import ChartPoint, PitPeriod
from controller.refusal import Forbidden
from dealer_ui.pit import sessions
from dealer_ui.pit.app import create_app
from dealer_ui.pit.chart import chart
from simulators.clock import ScriptClock
from tests.cli import jumpbar, refusal
from tests.postgres import PASSWORD, sql

MANAGER = {"name": "Manager 1", "password": "open sesame"}
DAY = PitPeriod.of_days(date(2025, 3, 1), date(2025, 3, 1), time(6))


def add_manager(pit, password=MANAGER["password"]):
    pit.run("manager", MANAGER["name"], stdin=f"{password}\n{password}\n")


@pytest.fixture
def client(pit):
    add_manager(pit)
    return create_app(pit.run("enrol", f"{pit.database}_page", "--watcher"), time(6)).test_client()


def test_nothing_shows_before_signing_in_or_after_signing_out(pit, client):
    pit.sync(pit.table("Corner"))
    assert client.get("/").location == "/sign-in"
    for wrong in ({"password": "guess"}, {"name": "Nobody"}, {"name": "\0", "password": ""}):
        assert client.post("/sign-in", data=MANAGER | wrong).status_code == 403
    foreign = {"Origin": "http://localhost:1"}
    assert client.post("/sign-in", data=MANAGER, headers=foreign).status_code == 403
    assert "Corner" in client.post("/sign-in", data=MANAGER, follow_redirects=True).text
    client.post("/sign-out")
    assert client.get("/").location == "/sign-in"


def test_the_command_serves_until_it_is_told_to_stop(pit):
    add_manager(pit)
    command = [sys.executable, "-m", "jumpbar", "pit", "serve", "--db", pit.url, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as serving:
        try:
            address = serving.stdout.readline().split()[-1]
            with build_opener(ProxyHandler({})).open(address) as page:
                assert page.url == f"{address}sign-in"
        finally:
            serving.terminate()
    assert serving.returncode == 0


def test_a_new_password_or_a_removal_ends_the_session(pit, client):
    client.post("/sign-in", data=MANAGER)
    add_manager(pit, "another password")
    assert client.get("/").location == "/sign-in"
    client.post("/sign-in", data=MANAGER | {"password": "another password"})
    assert "No table has called yet" in client.get("/").text
    pit.run("manager", "Manager 1", "--remove")
    assert client.get("/").location == "/sign-in"
    assert "no manager named" in refusal("pit", "manager", "Manager 1", "--remove", "--db", pit.url)
    short = jumpbar("pit", "manager", "Manager 1", "--db", pit.url, stdin="1234\n1234\n")
    assert "8 to 200 characters" in short.stderr


def test_guessing_locks_a_name_for_a_while_and_sessions_end():
    clock = ScriptClock()
    entrance = sessions.ManagerSessions(clock.monotonic)
    managers = {"Manager 1": sessions.hash_password("open sesame")}
    for password in [*["guess"] * sessions.MAX_FAILURES, "open sesame"]:
        with pytest.raises(Forbidden):
            entrance.sign_in("Manager 1", password, managers)
    clock.advance(sessions.FIRST_LOCK_S)
    token = entrance.sign_in("Manager 1", "open sesame", managers)
    assert entrance.who(token, managers) == "Manager 1"
    clock.advance(sessions.SESSION_S)
    assert entrance.who(token, managers) is None


def test_the_page_shows_a_days_figures_and_keeps_text_as_text(pit, client):
    dealer = pit.table("<b>Corner</b>", clock=ScriptClock(DAY.since))
    dealer.does(BuyIn(1_200_00))
    dealer.does(Hold("<script>"))
    pit.sync(dealer)
    sql(pit.url, "UPDATE pit.tables SET last_contact = now() - interval '5 minutes'")
    client.post("/sign-in", data=MANAGER)

    page = client.get("/?day=2025-03-01").text
    for words in ("&lt;b&gt;Corner", "&lt;script&gt;", "$1,200", "5 min ago", "No contact"):
        assert words in page
    assert "SIMULATION" in page
    assert "$1,200" not in client.get("/").text
    assert [client.get(f"/?day={day}").status_code for day in ("soon", "0001-01-01")] == [422, 422]


def test_a_database_that_is_away_is_said_to_be_without_its_password(pit, server):
    add_manager(pit)
    client = create_app(pit.url, time(6)).test_client()
    client.post("/sign-in", data=MANAGER)
    sql(server.url(), f"ALTER DATABASE {pit.database} ALLOW_CONNECTIONS false")
    for response in (client.get("/"), client.post("/sign-in", data=MANAGER)):
        assert response.status_code == 503
        assert PASSWORD not in response.text
    sql(server.url(), f"ALTER DATABASE {pit.database} ALLOW_CONNECTIONS true")
    assert client.get("/").status_code == 200


def test_the_chart_runs_from_nothing_to_the_days_totals(pit):
    dealer = pit.table(rounds=25, clock=ScriptClock(DAY.since))
    pit.sync(dealer)
    with connect(pit.url) as db:
        [sums] = totals.report(db, DAY).totals
        course, live = totals.course(db, DAY, sums), totals.PitTotals(simulated=False)
        assert {moment.win for moment in totals.course(db, DAY, live)} == {0}
    assert sums.drop
    assert (course[0], course[-1]) == ((DAY.since, 0, 0), (DAY.until, sums.drop, sums.win))


def test_the_chart_has_round_levels_and_room_for_a_loss():
    noon = ChartPoint(DAY.since + timedelta(hours=6), drop=900_00, win=-250_00)
    drawn = chart([ChartPoint(DAY.since, 0, 0), noon], DAY, Currency())
    assert [label for _, label in drawn.levels] == ["$1,000", "$500", "$0"]
    assert drawn.win_points == "0.0,80.0 25.0,100.0"
    assert chart([], DAY, Currency()).levels == [(0, "$10"), (100, "$0")]


def test_the_days_csv_is_for_managers_only(pit, client):
    dealer = pit.table("=Corner", clock=ScriptClock(DAY.since))
    dealer.does(BuyIn(1_200_00))
    pit.sync(dealer)
    assert client.get("/report.csv").location == "/sign-in"
    client.post("/sign-in", data=MANAGER)
    sheet = client.get("/report.csv?day=2025-03-01&to=2025-03-02").data
    assert b'"\'=Corner"' in sheet
    assert b",1200.00," in sheet
    printed = pit.run("report", "--from", "2025-03-01", "--to", "2025-03-02", "--csv")
    assert printed.splitlines() == sheet.decode().splitlines()
