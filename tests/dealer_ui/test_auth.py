"""Who may do what over HTTP: strangers, other sites, dealers, and a second PIN."""

import pytest

from controller.floor.commands import BuyIn, CloseShift, Hold, TakeTable
from controller.floor.pins import PinBook
from controller.floor.state import TABLE
from controller.journal.reader import JournalReader
from controller.journal.row import Unwritable
from controller.refusal import Refused
from dealer_ui.web.auth import Auth
from dealer_ui.web.sessions import MAX_SESSIONS_EACH
from simulators.bench import Setup
from tests.dealer import DEALER, FLOAT, SUPERVISOR, dealing
from tests.dealer_ui.station import PINS, stationed

HOLD = {"type": "hold"}
FILL = {"type": "fill", "slip": "1", "count": {"100": 1}}
APPROVAL = {"name": SUPERVISOR, "pin": PINS[SUPERVISOR]}


@pytest.fixture
def station(tmp_path):
    with stationed(tmp_path, Setup.MANUAL) as station:
        yield station


def send(station, client, command, headers=None, **extra):
    return client.post("/api/v1/commands", json=station.envelope(command) | extra, headers=headers)


def sign_in(station, name, pin):
    client = station.client(None)
    return client, client.post("/api/v1/session", json={"name": name, "pin": pin})


@pytest.mark.parametrize("path", ["/api/v1/commands", "/floor/staff", "/floor/report"])
@pytest.mark.parametrize("body", ["", "{", '{"command": {"type": "hold"}}'])
def test_a_stranger_is_told_only_to_sign_in(station, path, body):
    answer = station.client(None).post(path, data=body, content_type="application/json")
    assert (answer.status_code, answer.json) == (401, {"error": "Sign in first."})


@pytest.mark.parametrize("path", ["dice", "cash", "closing", "recall", "rounds/1", "report.csv"])
def test_a_stranger_reads_no_records(station, path):
    assert station.client(None).get(f"/floor/{path}").status_code == 401


@pytest.mark.parametrize(("name", "pin"), [(DEALER, "0000"), ("Nobody", "1111"), (TABLE, "")])
def test_a_wrong_name_or_pin_opens_no_session(station, name, pin):
    client, answer = sign_in(station, name, pin)
    assert (answer.status_code, send(station, client, HOLD).status_code) == (403, 401)


def test_a_session_is_out_of_reach_of_scripts_and_never_times_out(station):
    client, answer = sign_in(station, DEALER, PINS[DEALER])
    assert "HttpOnly" in answer.headers["Set-Cookie"]
    assert "SameSite=Strict" in answer.headers["Set-Cookie"]
    station.dealer.clock.advance(10 * 86_400)
    assert send(station, client, HOLD).status_code == 200
    client.post("/floor/sign-out")
    assert send(station, client, HOLD).status_code == 401


def test_one_persons_oldest_session_makes_way_and_nobody_elses(station):
    supervisor = station.client(SUPERVISOR)
    clients = [station.client() for _ in range(MAX_SESSIONS_EACH + 1)]
    codes = [it.get("/floor/dice").status_code for it in (clients[0], clients[1], supervisor)]
    assert codes == [401, 200, 200]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Origin": "http://localhost"}, 200),
        ({"Origin": "http://elsewhere.example"}, 403),
        ({"Origin": "http://localhost:8001"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Sec-Fetch-Site": "same-site", "Sec-Fetch-Mode": "navigate"}, 403),
    ],
)
def test_a_command_from_another_site_is_refused(station, headers, status):
    assert send(station, station.client(), HOLD, headers).status_code == status


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("LOCALHOST:8000", 200),
        ("192.0.2.7:8000", 200),
        ("[::1]:8000", 200),
        ("elsewhere.example", 403),
        ("localhost.elsewhere.example", 403),
        ("127.0.0.1.elsewhere.example", 403),
    ],
)
def test_the_table_answers_only_to_its_own_names(station, host, status):
    assert station.client(None).get("/api/v1/state", headers={"Host": host}).status_code == status


def test_a_second_pin_becomes_the_witness_and_never_reaches_the_journal(station):
    client = station.client()
    asked = send(station, client, FILL)
    assert (asked.status_code, asked.json["approvers"]) == (403, [SUPERVISOR])
    for wrong in APPROVAL | {"pin": "0000"}, {"name": DEALER, "pin": PINS[DEALER]}:
        assert send(station, client, FILL, approval=wrong).status_code == 403

    seq = send(station, client, FILL, approval=APPROVAL).json["seq"]
    with JournalReader(station.dealer.folder) as journal:
        row = journal.row(seq)
    assert (row.actor, row.witness) == (DEALER, SUPERVISOR)
    assert PINS[SUPERVISOR] not in row.command + row.events


def test_a_supervisor_cannot_sign_twice(station):
    answer = send(station, station.client(SUPERVISOR), FILL, approval=APPROVAL)
    assert (answer.status_code, answer.json["approvers"]) == (403, [DEALER])


def test_guessing_at_an_approval_locks_that_pin_out(station):
    client = station.client()
    for _ in range(5):
        send(station, client, FILL, approval=APPROVAL | {"pin": "0000"})
    assert "Too many" in send(station, client, FILL, approval=APPROVAL).json["error"]


def test_retiring_someone_ends_their_session_and_their_pin_for_good(station):
    dealer, supervisor = station.client(), station.client(SUPERVISOR)
    send(station, supervisor, {"type": "retire_staff", "name": DEALER})
    send(station, supervisor, {"type": "enrol_staff", "name": DEALER, "role": "dealer"})
    assert send(station, dealer, HOLD).status_code == 401
    assert sign_in(station, DEALER, PINS[DEALER])[1].status_code == 403


def test_only_a_supervisor_gives_a_pin_and_the_old_one_is_then_useless(station):
    dealer = station.client()
    enrolment = {"name": SUPERVISOR, "role": "supervisor", "pin": "1234"}
    assert dealer.post("/floor/staff", json=enrolment).status_code == 403
    assert sign_in(station, SUPERVISOR, "1234")[1].status_code == 403

    enrolment = {"name": DEALER, "role": "dealer", "pin": "1234"}
    supervisor = station.client(SUPERVISOR)
    assert supervisor.post("/floor/staff", json=enrolment).json["approvers"] == [SUPERVISOR]
    signed = enrolment | {"approval": APPROVAL}
    assert supervisor.post("/floor/staff", json=signed).status_code == 200
    assert send(station, dealer, HOLD).status_code == 401
    assert sign_in(station, DEALER, "1234")[1].status_code == 200


def test_a_lock_out_leaves_a_session_the_round_in_play_and_nothing_more(station):
    client = station.client(SUPERVISOR)
    station.dealer.bet(1, 10)
    station.dealer.roll(4, 5)
    for _ in range(5):
        sign_in(station, SUPERVISOR, "0000")
    void = {"type": "void_round", "round": 1, "reason": "Late bet"}
    new_pin = {"name": SUPERVISOR, "role": "supervisor", "pin": "1234"}
    refused = [
        send(station, client, {"type": "cash_out", "cents": 20_00}),
        send(station, client, {"type": "buy_in", "cents": 20_00}),
        send(station, client, void),
        send(station, client, void, approval=APPROVAL),
        send(station, client, FILL, approval={"name": DEALER, "pin": PINS[DEALER]}),
        client.post("/floor/report", json={}),
        client.get("/floor/report.csv"),
        client.post("/floor/staff", json=new_pin),
        client.post("/floor/staff", json=new_pin | {"approval": APPROVAL}),
        client.post("/floor/staff", json=new_pin | {"name": "Accomplice"}),
    ]
    assert {answer.status_code for answer in refused} == {403}
    for command in {"type": "key_roll", "faces": [5, 6]}, {"type": "paid"}:
        assert send(station, client, command).status_code == 200

    station.dealer.clock.advance(3600)
    assert send(station, client, void).status_code == 403  # waiting proves nothing
    assert send(station, client, void, approval=APPROVAL).status_code == 200
    assert client.get("/floor/report.csv").text.count(f"{SUPERVISOR} was locked out") == 1


def test_a_name_signs_in_however_its_accents_are_encoded(station):
    enrolment = {"name": "Jose\u0301", "role": "dealer", "pin": "1234"}
    station.client(SUPERVISOR).post("/floor/staff", json=enrolment)
    for typed in "Jos\u00e9", "Jose\u0301":
        assert sign_in(station, typed, "1234")[1].json["name"] == "Jos\u00e9"


def test_a_live_table_never_shows_a_pin(tmp_path):
    with dealing(tmp_path, simulated=False) as dealer, pytest.raises(Refused, match="live"):
        Auth(dealer.table, PinBook(tmp_path, dealer.clock), shown_pins=PINS)


def test_nobody_who_deals_can_learn_the_tray_before_the_count(station):
    station.dealer.does(BuyIn(700_00))
    dealer, supervisor = station.client(), station.client(SUPERVISOR)
    for path in "/api/v1/state", "/floor/closing", "/floor/report.html", "/floor/report.csv":
        assert "9930000" not in dealer.get(path).text.replace(",", "").replace(".", "")
    assert dealer.get("/floor/report.csv").status_code == 403
    assert dealer.post("/floor/report", json={}).status_code == 403
    assert '"Drop",700.00' in supervisor.get("/floor/report.csv").text

    station.dealer.does(TakeTable(), actor=SUPERVISOR)
    assert "Drop" not in supervisor.get("/floor/report.csv").text
    station.dealer.with_supervisor(CloseShift(FLOAT))
    assert '"Variance",700.00' in supervisor.get("/floor/report.csv").text


@pytest.mark.parametrize("query", ["shift=0", "shift=x", "day=2030-02-31", "day=2001-01-01", "a=1"])
def test_a_report_that_cannot_be_made_says_why(station, query):
    answer = station.client(SUPERVISOR).get(f"/floor/report.html?{query}")
    assert answer.status_code == 422
    assert "No report" in answer.text


def test_recall_works_on_a_table_that_started_on_a_damaged_journal(station):
    for _ in range(2):
        station.dealer.bet(1, 10)
        station.dealer.round((1, 2), (3, 4))
    station.dealer.does(Hold())
    (station.dealer.folder / "journal.head").write_text(f"{999:012} {'0' * 64}\n")
    station.restart()

    stranger = station.client(None)
    assert station.dealer.table.halt
    assert stranger.get("/floor/recall").json["numbers"]["round"] == 2
    assert stranger.get("/floor/rounds/2").json["steps"][-1]["rolls"] == [[1, 2], [3, 4]]
    from_afar = {"REMOTE_ADDR": "192.0.2.9"}
    assert stranger.get("/floor/rounds/2", environ_base=from_afar).status_code == 401


def test_a_halt_for_a_full_disk_opens_nothing_to_a_stranger(station):
    station.dealer.table.stop_for(Unwritable("The disk is full."))
    assert station.client(None).get("/floor/recall").status_code == 401
    assert station.client().get("/floor/recall").status_code == 200


def test_a_screen_that_was_left_signed_in_makes_no_supervisor(station):
    client = station.client(SUPERVISOR)
    promotion = {"type": "enrol_staff", "name": DEALER, "role": "supervisor"}
    newcomer = {"name": "Accomplice", "role": "supervisor", "pin": "1234"}
    assert send(station, client, promotion).json["approvers"] == [SUPERVISOR]
    assert client.post("/floor/staff", json=newcomer).json["approvers"] == [SUPERVISOR]
    assert send(station, client, promotion, approval=APPROVAL).status_code == 200
