import pytest

from tests.dealer_ui.refereed import refereed


@pytest.fixture
def bare(tmp_path):
    """A refereed table at which nobody has sat yet."""
    with refereed(tmp_path) as station:
        yield station
