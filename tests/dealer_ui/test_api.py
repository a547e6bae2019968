"""The JSON API, as a script or a screen uses it."""

import re

import pytest

from controller.games.casino.commands import Paid
from controller.journal.row import Damaged
from controller.throw import ArmRoll
from dealer_ui.web.app import MAX_REQUEST_BYTES
from tests.dealer import DEALER, SUPERVISOR
from tests.dealer_ui.station import PINS, stationed

BET = {"type": "place_bet", "seat": 1, "jump_cents": 1000, "out_cents": 1000}


@pytest.fixture
def station(tmp_path):
    with stationed(tmp_path / "table") as station:
        yield station


@pytest.fixture
def post(station):
    client = station.client()
    return lambda **body: client.post("/api/v1/commands", **body)


def test_a_command_answers_with_the_state_that_it_made(station, post):
    answer = post(json=station.envelope(BET))
    assert answer.json["seq"] == station.dealer.table.head.seq
    assert answer.json["state"] == station.client(None).get("/api/v1/state").json
    assert answer.json["state"]["casino"]["seats"][0]["bet"]["stake_cents"] == 1000


def test_a_repeated_id_gets_its_first_answer_and_acts_once(station, post):
    envelope = station.envelope(BET)
    first, again = post(json=envelope), post(json=envelope)
    assert again.status_code == 200
    assert again.json["seq"] == first.json["seq"] == station.dealer.table.head.seq


def test_a_tap_on_a_stale_screen_is_refused(station, post):
    stale = station.envelope({"type": "arm_roll"})
    station.dealer.bet(1, 10)
    assert post(json=stale).status_code == 409
    assert station.dealer.state.throw is None


@pytest.mark.parametrize(
    ("command", "status", "cause"),
    [
        (BET | {"out_cents": 500}, 422, "must be equal"),
        (BET | {"seat": 8}, 422, "no seat 8"),
        (BET | {"seat": 10**30}, 422, "no seat"),
        (BET | {"jump_cents": 10.5}, 400, "jump_cents"),
        (BET | {"dubles_cents": 100}, 400, "dubles_cents"),
        ({"type": "key_roll", "faces": [7, 1]}, 422, "not 7"),
        ({"type": "note_fault", "fault": "jam", "present": True}, 400, "note_fault"),
        ({"type": "release"}, 403, "supervisor"),
    ],
)
def test_a_bad_command_is_refused_in_words_and_changes_nothing(
    station, post, command, status, cause
):
    head = station.dealer.table.head
    answer = post(json=station.envelope(command))
    assert (answer.status_code, station.dealer.table.head) == (status, head)
    assert cause in answer.json["error"]


@pytest.mark.parametrize(
    ("data", "content_type", "status"),
    [
        (b"", "application/json", 400),
        (b'{"id": "\xff"}', "application/json", 400),
        (b"[" * 10_000, "application/json", 400),
        (b'{"id": "a", "command": {"type": "arm_roll"}}', "application/json", 400),
        (b" " * (MAX_REQUEST_BYTES + 1), "application/json", 413),
        (b"{}", "text/plain", 415),
    ],
    ids=["empty", "not-utf-8", "deep", "no-version", "large", "not-json"],
)
def test_a_bad_body_is_refused_in_words(post, data, content_type, status):
    answer = post(data=data, content_type=content_type)
    assert answer.status_code == status
    assert answer.json["error"]


def test_a_stranger_may_watch_but_not_command(station):
    stranger = station.client(None)
    assert stranger.get("/api/v1/state").status_code == 200
    assert stranger.post("/api/v1/commands", json=station.envelope(BET)).status_code == 401


def test_an_approval_travels_beside_its_command(station, post):
    post(json=station.envelope({"type": "hold"}))
    approval = {"approval": {"name": SUPERVISOR, "pin": PINS[SUPERVISOR]}}
    state = post(json=station.envelope({"type": "release"}) | approval).json["state"]
    assert (state["held"], state["dealer"]) == (None, DEALER)


@pytest.mark.parametrize("junk", [b"{", b'{"format": 1, "pins": {"\xff": {}}}'])
def test_the_health_check_says_when_nobody_can_sign_in(station, junk):
    client = station.client(None)
    assert client.get("/healthz").json["pins_readable"]
    (station.dealer.folder / "pins.json").write_bytes(junk)
    assert client.get("/healthz").json == {"halted": None, "pins_readable": False}


def test_a_halted_table_stays_up_and_says_why(station, post):
    station.dealer.table.stop_for(Damaged("Row 3 is not as it was written."))
    client = station.client(None)
    assert client.get("/healthz").json["halted"] == "journal-damaged"
    assert client.get("/api/v1/state").json["faults"][0]["halts"]
    assert post(json=station.envelope(BET)).status_code == 503


def test_the_state_never_tells_what_the_tray_holds(station):
    station.dealer.bet(1, 10)
    station.dealer.key(3, 5)
    station.dealer.does(Paid())
    text = station.client(None).get("/api/v1/state").text
    assert str(station.dealer.state.tray_cents) not in text
    assert "99,994" not in text


@pytest.mark.parametrize("path", ["/", "/display", "/static/dealer.js", "/api/v1/state", "/none"])
def test_every_answer_forbids_other_hosts_and_framing(station, path):
    with station.client(None).get(path) as answer:
        policy = answer.headers["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "frame-ancestors 'none'" in policy


def test_pictures_that_do_not_exist(station):
    station.dealer.bet(1, 10)
    station.dealer.does(ArmRoll())
    client = station.client(None)
    assert client.get("/pictures/live.jpg").status_code == 204
    assert client.get(f"/pictures/{'0' * 64}.jpg").status_code == 404
    assert client.get("/pictures/journal.jpg").status_code == 404


class TestOpenApi:
    @pytest.fixture
    def document(self, station):
        return station.client(None).get("/api/v1/openapi.json")

    def test_it_describes_exactly_the_routes(self, station, document):
        routes = {
            (re.sub(r"<(?:int:)?(\w+)>", r"{\1}", rule.rule), method.lower())
            for rule in station.app.url_map.iter_rules()
            for method in rule.methods - {"HEAD", "OPTIONS"}
            if rule.rule.startswith("/api/")
        }
        paths = document.json["paths"]
        assert routes == {(path, method) for path in paths for method in paths[path]}

    def test_every_reference_resolves(self, document):
        named = set(re.findall(r'"#/components/schemas/([^"]+)"', document.text))
        assert named == set(document.json["components"]["schemas"])

    def test_the_state_has_the_keys_described(self, station, document):
        described = document.json["components"]["schemas"]["State"]["properties"]
        assert set(station.client(None).get("/api/v1/state").json) == set(described)
