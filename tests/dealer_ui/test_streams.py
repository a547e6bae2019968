"""Event streams on the real server: every screen hears, and none can shut the dealer out."""

import json
import socket
import time
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest

from controller.refusal import Refused
from dealer_ui.table import streams
from dealer_ui.web.server import MAX_CONNECTIONS, MAX_DEALER_STREAMS, serve
from tests.dealer import DEALER
from tests.dealer_ui.station import PINS, stationed

PATIENCE_S = 30


@pytest.fixture
def station(tmp_path, monkeypatch):
    monkeypatch.setattr(streams, "HEARTBEAT_S", 0.1)
    with stationed(tmp_path / "table") as station:
        station.start()
        yield station


@pytest.fixture
def ask(station):
    with ExitStack() as connections:

        def ask(path, body=None, **headers):
            connection = HTTPConnection("127.0.0.1", station.port, timeout=PATIENCE_S)
            connections.enter_context(closing(connection))
            headers["Content-Type"] = "application/json"
            connection.request("POST" if body else "GET", path, body and json.dumps(body), headers)
            return connections.enter_context(connection.getresponse())

        yield ask


def next_event(stream):
    name, data, _ = (stream.readline().decode().strip() for _ in range(3))
    return name.removeprefix("event: "), json.loads(data.removeprefix("data: "))


def next_state(stream):
    while (event := next_event(stream))[0] != "state":
        pass
    return event[1]


def test_a_stream_gives_the_state_then_beats_until_it_changes(station, ask):
    stream = ask("/api/v1/events")
    first = next_state(stream)
    assert next_event(stream) == ("beat", {})
    station.dealer.bet(1, 10)
    assert next_state(stream)["version"] == first["version"] + 1


def test_a_full_house_of_displays_leaves_the_dealer_his_screen_and_his_commands(station, ask):
    displays = [ask("/api/v1/events") for _ in range(streams.MAX_WATCHER_STREAMS)]
    assert len(displays) >= 20
    refused = ask("/api/v1/events")
    assert refused.status == 503
    assert "Too many screens" in json.load(refused)["error"]

    dealers = [ask("/api/v1/events?screen=dealer") for _ in range(streams.MAX_DEALER_STREAMS)]
    for stream in displays + dealers:
        assert next_state(stream)["held"] is None
    session = ask("/api/v1/session", {"name": DEALER, "pin": PINS[DEALER]})
    cookie = session.headers["Set-Cookie"].partition(";")[0]
    assert ask("/api/v1/commands", station.envelope({"type": "hold"}), Cookie=cookie).status == 200
    for stream in displays + dealers:
        assert next_state(stream)["held"]


def test_a_closed_screen_gives_up_its_place(ask):
    for _ in range(streams.MAX_DEALER_STREAMS):
        ask("/api/v1/events?screen=dealer").close()
    deadline_s = time.monotonic() + PATIENCE_S
    while ask("/api/v1/events?screen=dealer").status != 200:
        assert time.monotonic() < deadline_s
        time.sleep(0.1)


def test_stopping_ends_the_streams_and_frees_the_port(station, ask):
    stream = ask("/api/v1/events")
    run = next_state(stream)["run"]
    station.restart()
    assert next_state(ask("/api/v1/events"))["run"] != run


def test_a_port_in_use_is_refused_in_words(station):
    refusal = pytest.raises(Refused, match=f"Cannot listen on 127.0.0.1, port {station.port}")
    with refusal, serve(station.app, "127.0.0.1", station.port):
        pass


def test_a_lone_player_display_does_not_stand_back(station, ask, monkeypatch):
    monkeypatch.setattr(streams, "WATCHER_LAG_S", 2 * PATIENCE_S)
    display = ask("/api/v1/events")
    next_state(display)
    station.dealer.bet(1, 10)
    assert next_state(display)["version"] == station.dealer.state.version


def test_a_crowd_that_never_finishes_asking_makes_way_for_the_dealer(station, ask):
    stream = ask("/api/v1/events?screen=dealer")
    version = next_state(stream)["version"]
    with ExitStack() as crowd:
        for _ in range(MAX_CONNECTIONS + 20):
            slow = socket.create_connection(("127.0.0.1", station.port), PATIENCE_S)
            crowd.enter_context(slow).sendall(b"GET / HTTP/1.1\r\nX")
        assert ask("/api/v1/session", {"name": DEALER, "pin": PINS[DEALER]}).status == 200
        station.dealer.bet(1, 10)
        assert next_state(stream)["version"] == version + 1


def test_screens_on_the_network_cannot_take_the_kiosks_stream(station):
    def stream(address):
        local = {"REMOTE_ADDR": address}
        return station.client(None).get("/api/v1/events?screen=dealer", environ_base=local)

    answers = [stream("192.0.2.7") for _ in range(MAX_DEALER_STREAMS + 1)] + [stream("127.0.0.1")]
    assert [answer.status_code for answer in answers[-3:]] == [200, 503, 200]
    for answer in answers:
        answer.close()
