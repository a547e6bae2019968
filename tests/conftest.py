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
