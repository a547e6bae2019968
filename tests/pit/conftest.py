from contextlib import ExitStack

import pytest

from tests.pit.pit import Pit
from tests.postgres import postgres


@pytest.fixture(scope="session")
def server():
    with postgres("fsync=off") as server:
        yield server


@pytest.fixture
def pit(server, tmp_path):
    with ExitStack() as stack:
        yield Pit(server, tmp_path, stack)
