"""Under sudo, every command leaves a table's files to the table's user."""

import json
import os
import pwd
import tempfile
from pathlib import Path

import pytest

from tests.cli import jumpbar

pytestmark = pytest.mark.skipif(os.geteuid() != 0, reason="only root can act as another user")


@pytest.fixture
def table():
    with tempfile.TemporaryDirectory() as folder:  # only root may enter tmp_path
        os.chown(folder, pwd.getpwnam("nobody").pw_uid, -1)
        assert jumpbar("init", folder).exit_code == 0
        yield Path(folder)


def test_nothing_that_root_does_leaves_a_file_to_root(table, tmp_path):
    for command in (
        ("staff", "pin", "Supervisor", "--pin", "1234"),
        ("staff", "add", "Ann", "--pin", "1234"),
        ("backup", tmp_path / "backup"),
        ("restore", tmp_path / "backup", "--replace"),
        ("verify",),
    ):
        assert jumpbar(*command, "--data", table).exit_code == 0
        assert {path.owner() for path in table.rglob("*")} == {"nobody"}
    assert os.getresuid() == (0, 0, 0)


@pytest.mark.parametrize("named", ["table", "data"])
def test_a_restore_to_a_new_disk_leaves_the_files_to_the_table(table, tmp_path, monkeypatch, named):
    monkeypatch.setattr("jumpbar.cli._options.INSTALLED", table)
    jumpbar("backup", tmp_path / "backup", "--data", table)
    (table / "jumpbar.toml").write_text(f'[table]\ndata = "{tmp_path}/ssd"')
    folder = table if named == "table" else tmp_path / "ssd"
    assert jumpbar("restore", tmp_path / "backup", "--data", folder).exit_code == 0
    assert {path.owner() for path in tmp_path.glob("ssd/**/*")} == {"nobody"}


def test_a_file_that_root_writes_into_the_tables_folder_is_the_tables(table):
    assert jumpbar("print", "card", "-o", table / "card.pdf").exit_code == 0
    assert (table / "card.pdf").owner() == "nobody"


def test_the_doctor_meets_what_the_service_would_and_a_new_pin_mends_it(table):
    def files():
        said = jumpbar("doctor", "--config", table / "jumpbar.toml", "--json").stdout
        return next(it for it in map(json.loads, said.splitlines()) if it["part"] == "files")

    os.chown(table / "data" / "pins.json", 0, 0)
    assert files()["advice"] == f"sudo chown -R nobody: {table}/data"
    jumpbar("staff", "pin", "Supervisor", "--pin", "1234", "--data", table)
    assert files()["verdict"] == "ok"


def test_the_doctor_may_be_called_from_a_home_that_the_table_cannot_enter(
    table, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    (table / "jumpbar.toml").write_text("[panel]")
    examined = jumpbar("doctor", "--config", table / "jumpbar.toml", "--json")
    assert json.loads(examined.stdout.splitlines()[-1])["part"] == "dice"
    assert "Permission denied" not in examined.stderr
