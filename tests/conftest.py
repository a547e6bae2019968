import socket

import pytest
from hypothesis import HealthCheck, settings

from controller.currency import Currency, use_currency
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


@pytest.fixture(autouse=True)
def _usual_currency():
    use_currency(Currency())
