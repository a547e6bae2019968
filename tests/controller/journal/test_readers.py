"""Whatever reads money out of a journal refuses one that has lost or changed a row."""

import shutil

import pytest

from controller.floor.commands import BuyIn
from controller.games.casino.game import CASINO
from controller.journal.reader import JournalReader
from controller.journal.row import FORMAT_VERSION
from controller.records import history
from tests.cli import jumpbar, refusal
from tests.controller.journal.tampering import run_sql
from tests.dealer import dealing
from tests.fixtures.make import FIXTURES, HOUSE


@pytest.fixture
def killed(tmp_path):
    """The files as a kill leaves them, with the newest rows in the log."""
    old = shutil.copytree(FIXTURES / "format-1", tmp_path / "table")
    with dealing(old, HOUSE) as dealer:
        for _ in range(5):
            dealer.does(BuyIn(100_00))
        return shutil.copytree(old, tmp_path / "killed")


def cut_the_log(folder):
    log = folder / "journal.db-wal"
    log.write_bytes(log.read_bytes()[: log.stat().st_size // 2])


DAMAGE = {
    "a cut log": cut_the_log,
    "a lost log": lambda folder: (folder / "journal.db-wal").unlink(),
    "a lost row": lambda folder: run_sql(folder, "DELETE FROM journal WHERE seq = 2"),
    "a changed row": lambda folder: run_sql(folder, "UPDATE journal SET actor = '' WHERE seq = 2"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_every_command_refuses_it_and_recall_shows_what_is_left(killed, tmp_path, damage):
    DAMAGE[damage](killed)
    commands = ["verify"], ["report"], ["rounds"], ["match", "export"], ["backup", tmp_path / "b"]
    for command in commands:
        assert "journal" in refusal(*command, "--data", killed), command
    with history.for_recall(killed) as journal:
        assert history.recall(journal, CASINO, 1)


def test_a_format_1_journal_is_marked_only_by_a_writer_and_its_backup_restores(tmp_path):
    def format_of(folder):
        with JournalReader(folder) as journal:
            return journal.format()

    old, restored = shutil.copytree(FIXTURES / "format-1", tmp_path / "old"), tmp_path / "new"
    for command in ["verify"], ["report"], ["backup", tmp_path / "backup"]:
        assert jumpbar(*command, "--data", old).exit_code == 0
    assert jumpbar("restore", tmp_path / "backup", "--data", restored).exit_code == 0
    assert [format_of(it) for it in (old, tmp_path / "backup", restored)] == [1, 1, 1]
    with dealing(restored, HOUSE):
        assert format_of(restored) == FORMAT_VERSION == 3
