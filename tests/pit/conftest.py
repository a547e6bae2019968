from contextlib import ExitStack

import pytest

from tests.pit.pit import Pit
from tests.postgres import postgres, sql


@pytest.fixture(scope="session")
def server():
    with postgres("fsync=off") as server:
        yield server


@pytest.fixture
def pit(server, tmp_path):
    with ExitStack() as stack:
        pit = Pit(server, tmp_path, stack)
        yield pit
    # Its files are far quicker to remove before they have reached the disk.
    sql(server.url(), f"DROP DATABASE {pit.database} WITH (FORCE)")
