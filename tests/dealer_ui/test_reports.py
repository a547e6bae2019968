import pytest

from controller.floor.commands import CloseShift, OpenShift
from simulators.bench import Setup
from tests.dealer import FLOAT, SUPERVISOR
from tests.dealer_ui.station import stationed

BROWSER = {"Accept": "text/html,image/avif,*/*;q=0.8,application/signed-exchange;v=b3;q=0.7"}


@pytest.fixture
def station(tmp_path):
    with stationed(tmp_path, Setup.MANUAL) as station:
        yield station


def test_print_with_no_session_says_what_to_do(station):
    for link in "/floor/report.html", "/floor/report.csv":
        page = station.client(None).get(link, headers=BROWSER)
        assert (page.status_code, page.mimetype) == (401, "text/html")
        assert "Sign in as a supervisor" in page.text


def test_whoever_deals_the_open_shift_sees_only_the_closed_ones_money(station):
    dealer = station.dealer
    dealer.with_supervisor(CloseShift(FLOAT | {100: FLOAT[100] - 5}))
    dealer.does(OpenShift(FLOAT, "Set A"), SUPERVISOR, "Dealer 1")
    shown = station.client(SUPERVISOR).post("/floor/report", json={"day": "today"}).json
    tables = {it["title"]: it["rows"] for it in shown["sections"]}
    assert ("Tray" in tables, shown["answer"]["win"]) == (False, "")
    assert shown["answer"]["attention"] == ["The tray was short by $5, in shift 1"]
    assert [row[-2:] for row in tables["Shifts"]] == [["-$5", "-$5"], ["n/a", "n/a"]]


def test_no_report_is_shown_from_a_journal_that_has_lost_rows(station):
    client = station.client(SUPERVISOR)
    (station.dealer.folder / "journal.head").write_text(f"{999:012} {'0' * 64}\n")
    assert client.post("/floor/report", json={}).status_code == 503
    assert client.get("/floor/report.csv").status_code == 503
