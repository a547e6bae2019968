"""Each `revision-N/` holds a pit as a release left it (`pg_dump --inserts`), and its totals."""

import json
from pathlib import Path

import pytest

from controller.journal.row import Row
from controller.money import ledger
from controller.pit import schema
from tests.cli import json_lines, refusal
from tests.dealer import dealing
from tests.pit.pit import rows_of
from tests.pit.play import Play, house, own_totals
from tests.postgres import sql

OLD = Path(__file__).parent / "revision-1"
TOTALS = json.loads((OLD / "report.json").read_text())
JOURNAL = f"SELECT table_id, {', '.join(Row._fields)} FROM pit.journal ORDER BY seq"


@pytest.fixture
def old(pit):
    sql(pit.url, (OLD / "dump.sql").read_text())
    return pit


def test_it_keeps_its_rows_managers_and_totals_and_takes_the_tables_days(old, tmp_path):
    kept = [sql(old.url, query) for query in (JOURNAL, "TABLE pit.managers")]
    for _ in range(2):
        assert old.run("upgrade").endswith(f"revision {schema.REVISION}.")
    assert [sql(old.url, query) for query in (JOURNAL, "TABLE pit.managers")] == kept
    assert (TOTALS | {"games": 1, "currency": "USD"}).items() <= old.report()["totals"][0].items()

    old.run("restore", "--data", tmp_path / "table")
    for shift in 1, 2:
        [own] = json_lines("report", "--data", tmp_path / "table", "--shift", shift)
        found = old.report("--day", own["day"])["totals"][0]
        assert found["win"] == own["figures"]["win_cents"]
        assert found["rounds"] == own["figures"]["rounds"]


def test_revision_2_keeps_its_rows_and_totals(pit):
    folder = OLD.with_name("revision-2")
    sql(pit.url, (folder / "dump.sql").read_text())
    kept = sql(pit.url, JOURNAL)
    assert pit.run("upgrade").endswith(f"revision {schema.REVISION}.")
    assert sql(pit.url, JOURNAL) == kept
    assert pit.report()["totals"] == json.loads((folder / "totals.json").read_text())


def test_a_table_that_knows_only_revision_1_goes_on_forwarding(old, tmp_path):
    old.run("restore", "--data", tmp_path / "table")
    held = len(rows_of(tmp_path / "table"))
    with dealing(tmp_path / "table", house("Table 1"), simulated=False) as dealer:
        play, table_id = Play(dealer, seed=1), dealer.state.table_id
        play.round()
        play.backgammon()
    url = old.run("enrol", f"{old.database}_one", "--table", table_id)
    assert sql(url, "SELECT max(version) FROM pit.version") == [(1,)]
    for row in rows_of(dealer.folder)[held:]:
        sql(url, f"INSERT INTO pit.journal VALUES ({', '.join(['%s'] * 12)})", [table_id, *row])
    assert (own_totals(dealer) | {"games": 2}).items() <= old.report()["totals"][0].items()


def test_only_the_owner_migrates_and_an_older_pit_is_called_older(old, server):
    role = f"{old.database}_page"
    sql(old.url, f"CREATE ROLE {role} LOGIN PASSWORD 'sesame'")
    sql(old.url, f"GRANT USAGE ON SCHEMA pit TO {role}")
    sql(old.url, f"GRANT SELECT ON pit.version, pit.tables, pit.takings TO {role}")
    url = server.url(old.database, role, "sesame")
    assert "older than this Jumpbar's" in refusal("pit", "report", "--db", url)
    assert old.report() == old.report(url=url)
    sql(old.url, "UPDATE pit.version SET version = 0")
    assert "older" in refusal("pit", "report", "--db", url)


def test_a_change_to_what_accounts_mean_comes_with_a_revision():
    in_win = sorted(name for name, meaning in ledger.MEANINGS.items() if meaning in ledger.WIN)
    assert (schema.REVISION, len(ledger.MEANINGS), ledger.OTHERWISE, in_win) == (
        2,
        9,
        "bets",
        ["player:", "seat:", "variance", "written_off"],
    )
