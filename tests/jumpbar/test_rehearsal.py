"""`jumpbar run --rehearse`, by which an upgrade tries itself on a copy of the table."""

import shutil

import pytest

from controller.journal.reader import JournalReader
from dealer_ui.table import pages
from jumpbar import rehearsal
from tests.cli import jumpbar, refusal
from tests.controller.journal.tampering import run_sql
from tests.fixtures.release import FIXTURES

pytestmark = pytest.mark.usefixtures("_own_signals")


@pytest.fixture
def table(tmp_path, monkeypatch):
    monkeypatch.setattr(rehearsal, "DEALING_S", 0.05)
    shutil.copytree(FIXTURES / "a6e7780/table/data", tmp_path / "data")
    (tmp_path / "jumpbar.toml").write_text('[camera]\nsource = "ribbon"\n[shaker]\n[panel]')
    return tmp_path


def rehearse(table):
    return "run", "--config", table / "jumpbar.toml", "--rehearse"


def test_a_rehearsal_leaves_the_journal_as_the_release_can_open_it(table):
    def stored():
        with JournalReader(table / "data") as journal:
            return journal.format(), journal.head(), sorted(table.rglob("*"))

    before = stored()
    assert jumpbar(*rehearse(table)).stdout == "A copy of the table deals.\n"
    assert stored() == before


def test_a_copy_that_halts_fails(table):
    run_sql(table / "data", "DELETE FROM snapshot", "UPDATE journal SET actor = 'X' WHERE seq = 9")
    assert "halts, with the fault journal-damaged" in refusal(*rehearse(table))


def test_a_copy_whose_screen_is_broken_fails(table, monkeypatch):
    monkeypatch.setattr(pages, "render_template", None)
    assert "does not serve /:" in refusal(*rehearse(table))


def test_a_rig_that_cannot_be_loaded_fails(table):
    (table / "rig.json").write_text("{")
    assert "rig.json" in refusal(*rehearse(table))
