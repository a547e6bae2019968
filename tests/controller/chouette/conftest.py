import pytest

from controller.journal.reader import JournalReader
from controller.records.verify import verify
from tests.controller.chouette.night import Night
from tests.dealer import dealing


@pytest.fixture
def night(tmp_path):
    """Whatever a test does, the journal must then verify, and a restart must change nothing."""
    with dealing(tmp_path) as dealer:
        yield (night := Night(dealer))
        before = night.chouette
        dealer.restart()
        assert night.chouette == before
        with JournalReader(tmp_path) as journal:
            assert list(verify(journal))
