import socket
from contextlib import ExitStack

import pytest
from flask import Flask

from controller.refusal import Refused
from dealer_ui.web import address
from dealer_ui.web.server import serve


@pytest.mark.parametrize(
    ("listening", "reached"),
    [
        ("127.0.0.1", []),
        ("::1", []),
        ("localhost", []),
        ("0.0.0.0", ["192.0.2.7"]),
        ("192.0.2.9", ["192.0.2.9"]),
        ("table-1.local", ["table-1.local"]),
    ],
)
def test_only_an_address_that_is_listened_on_is_given(monkeypatch, listening, reached):
    monkeypatch.setattr(address, "machine_addresses", lambda: ["192.0.2.7"])
    assert address.reachable_at(listening) == reached


def test_each_address_found_is_this_machines_own():
    for found in address.machine_addresses():
        with socket.socket(type=socket.SOCK_DGRAM) as own:
            own.bind((found, 0))
            assert not own.getsockname()[0].startswith("127.")


def test_the_url_has_the_port_that_is_served(monkeypatch):
    app = Flask(__name__)
    with serve(app, "127.0.0.1", 0) as port, app.app_context():
        assert address.network_urls() == []
        monkeypatch.setattr(address, "reachable_at", lambda _: ["192.0.2.7"])
        assert address.network_urls() == [f"http://192.0.2.7:{port}"]


def answers(host, port):
    try:
        with socket.create_connection((host, port), timeout=30) as link:
            link.sendall(b"GET / HTTP/1.0\r\n\r\n")
            return link.recv(5) == b"HTTP/"
    except ConnectionRefusedError:
        return False


def test_a_server_moves_while_it_runs_and_hangs_up_on_the_old_address():
    app, first, second = Flask(__name__), "127.0.0.1", "127.0.0.2"
    with serve(app, first, 0) as port, app.app_context(), ExitStack() as stack:
        old = stack.enter_context(socket.create_connection((first, port), timeout=30))
        assert answers(first, port)
        with address.listening_on(second):
            assert (answers(first, port), answers(second, port)) == (False, True)
        assert old.recv(1) == b""

        stack.enter_context(socket.create_server((first, port)))
        with pytest.raises(Refused, match="in use"), address.listening_on(first):
            pass
        with pytest.raises(Refused, match="read-only"), address.listening_on("127.0.0.3"):
            raise Refused("The settings are read-only.")
        assert (address.listening_host(), answers(second, port)) == (second, True)
