import pytest

from tests.simulators.stand import Stand


@pytest.fixture
def stand():
    """Makes benches, and clears them away afterwards."""
    made = []

    def make(setup):
        made.append(Stand(setup))
        return made[-1]

    yield make
    for one in made:
        one.bench.close()
