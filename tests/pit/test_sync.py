import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from controller.journal.reader import JournalReader
from controller.pit import uploader
from controller.pit.link import connect
from tests.cli import jumpbar, refusal
from tests.dealer import dealing
from tests.pit.pit import copy_of, rows_of, tamper
from tests.pit.play import own_totals
from tests.postgres import PASSWORD, sql


def test_an_empty_database_needs_no_other_step_and_each_row_is_sent_once(pit):
    dealer = pit.table(rounds=3)
    assert f"Sent {dealer.table.head.seq} rows" in pit.sync(dealer)
    assert "Sent 0 rows" in pit.sync(dealer)
    dealer.bet(1, 10)
    assert "Sent 1 rows" in pit.sync(dealer)
    assert pit.has_all_of(dealer)


def test_syncs_that_race_for_an_empty_database_and_for_each_batch_all_succeed(pit, monkeypatch):
    monkeypatch.setattr(uploader, "SYNC_BATCH_ROWS", 7)
    first, second = pit.table("Table 1", rounds=20), pit.table("Table 2", rounds=5)

    def sync(dealer):
        with connect(pit.url) as db, JournalReader(dealer.folder) as journal:
            return uploader.sync(db, journal)[1]

    with ThreadPoolExecutor(5) as threads:
        sent = sum(threads.map(sync, [first, first, first, second, second]))
    assert sent == first.table.head.seq + second.table.head.seq
    for dealer in (first, second):
        assert pit.has_all_of(dealer)
        assert own_totals(dealer).items() <= pit.line(dealer).items()


@pytest.mark.parametrize(
    ("statement", "rechain", "cause"),
    [
        ("DELETE FROM journal WHERE seq > 10", False, "cut or rewritten"),
        ("UPDATE journal SET actor = 'Dealer 2' WHERE seq = 6", True, "cut or rewritten"),
        ("UPDATE journal SET actor = 'Dealer 2' WHERE seq = 6", False, "Row 6 of the journal has"),
        ("DELETE FROM journal WHERE seq < 4", False, "lacks the first row"),
        ("DELETE FROM journal WHERE seq = 6", False, "Row 6 of the journal is missing"),
        (
            "UPDATE journal SET actor = 'Dealer 2' WHERE seq = (SELECT max(seq) - 1 FROM journal)",
            False,
            "has been altered",
        ),
    ],
    ids=["cut", "rewritten", "altered", "beheaded", "holed", "altered before it was sent"],
)
def test_a_changed_history_raises_the_alarm_and_leaves_the_copy_alone(
    pit, statement, rechain, cause
):
    dealer = pit.table(rounds=3)
    pit.sync(dealer)
    kept, totals = pit.rows(dealer), own_totals(dealer)
    dealer.play.round()
    dealer.table.close()
    tamper(dealer.folder, statement, rechain=rechain)

    assert cause in refusal("pit", "sync", "--data", dealer.folder, "--db", pit.url)
    assert pit.rows(dealer) == kept
    line = pit.line(dealer)
    assert totals.items() <= line.items()
    assert cause in line["alarm"]["cause"]
    assert line["alarm"]["mended"] is None
    assert "History differs" in pit.run("report")


def test_an_old_card_that_deals_past_the_pit_is_caught_and_the_true_one_mends_it(pit, tmp_path):
    dealer = pit.table(rounds=1)
    old_card = copy_of(dealer, tmp_path / "old")
    dealer.play.round()
    pit.sync(dealer)
    with dealing(old_card) as other:
        while other.table.head.seq <= dealer.table.head.seq:
            other.bet(1, 10)
    assert "cut or rewritten" in refusal("pit", "sync", "--data", old_card, "--db", pit.url)

    pit.sync(dealer)
    assert pit.rows(dealer) == rows_of(dealer.folder)
    assert pit.line(dealer)["alarm"]["mended"]
    assert "History differed, and agrees again" in pit.run("report")


def test_a_newer_schema_is_refused_by_every_command(pit, tmp_path):
    dealer = pit.table()
    pit.sync(dealer)
    sql(pit.url, "UPDATE pit.version SET version = 2")
    for arguments in (
        ["sync", "--data", dealer.folder],
        ["restore", "--data", tmp_path / "new"],
        ["report"],
        ["serve"],
        ["enrol", "table_1"],
    ):
        assert "version 2, from a newer Jumpbar" in refusal("pit", *arguments, "--db", pit.url)


def test_a_database_that_could_not_hold_every_name_is_refused(pit, server):
    dealer = pit.table("Стол 1")
    latin, raw = (
        server.url(server.new_database(f"ENCODING '{encoding}' TEMPLATE template0"))
        for encoding in ("LATIN1", "SQL_ASCII")
    )
    assert "encoding is LATIN1" in refusal("pit", "sync", "--data", dealer.folder, "--db", latin)
    pit.sync(dealer, raw)
    assert pit.report(url=raw)["tables"][0]["name"] == "Стол 1"


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("postgresql://postgres:sesame@127.0.0.1:{port}/postgres", "authentication failed"),
        ("postgresql://postgres:sesame@127.0.0.1:{port}/postgres?colour=red", "cannot be read"),
        ("postgresql://postgres:open@sesame@127.0.0.1:{port}/postgres", "%40"),
        ("postgresql://postgres:sesame/open@127.0.0.1:{port}/postgres", "%2F"),
        ("postgresql://postgres:sesame%zz@127.0.0.1:{port}/postgres", "%25"),
        ("postgresql://127.0.0.1:sesame", "cannot be read"),
        ("postgresql://postgres:sesame@127.0..1:{port}/postgres", "cannot be read"),
        ("postgres//postgres:sesame@127.0.0.1:{port}/postgres", "cannot be read"),
        ("host=127.0.0.1 port={port} user=postgres password=sesame", "authentication failed"),
        ("host=127.0.0.1 port={port} password=open sesame", "cannot be read"),
        (f"postgresql://postgres:{PASSWORD}@127.0.0.1:{{port}}/{PASSWORD}", "does not exist"),
        (f"postgresql://postgres:{PASSWORD}@127.0.0.1:{{port}}/postgres", "holds no pit yet"),
    ],
)
def test_a_bad_url_names_the_cause_and_never_the_password(server, url, cause):
    said = refusal("pit", "report", "--db", url.format(port=server.port))
    assert cause in said
    assert "sesame" not in said
    assert PASSWORD not in said


def test_a_folder_with_no_journal_is_named(pit, tmp_path):
    assert "no journal at" in refusal("pit", "sync", "--data", tmp_path, "--db", pit.url)


def test_without_psycopg_help_works_and_a_command_says_what_to_install():
    script = (
        "import sys; sys.modules['psycopg'] = None; from jumpbar.cli import main;"
        "main(['pit', '--help'], standalone_mode=False); main(['pit', 'report', '--db', 'x'])"
    )
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert result.returncode == 1
    assert "restore" in result.stdout
    assert result.stderr.startswith("Error: The pit needs psycopg. Install the pit extra")


def test_the_url_may_come_from_the_environment(pit, monkeypatch):
    monkeypatch.setenv("JUMPBAR_PIT_URL", pit.url)
    dealer = pit.table()
    assert jumpbar("pit", "sync", "--data", dealer.folder).exit_code == 0
    assert pit.has_all_of(dealer)
