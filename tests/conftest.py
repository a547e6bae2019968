import signal
import socket

import pytest
from hypothesis import HealthCheck, settings

from tests.dealer import dealing

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture
def dealer(tmp_path):
    with dealing(tmp_path / "table") as dealer:
        yield dealer


@pytest.fixture
def unused_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@pytest.fixture
def _own_signals():
    """For a test that runs a table in this process, where it takes over Ctrl-C."""
    handlers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}
    yield
    for number, handler in handlers.items():
        signal.signal(number, handler)
