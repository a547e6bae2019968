import shutil
import sqlite3
from contextlib import closing

import pytest

from controller.devices.faults import Fault
from controller.games.casino.commands import VoidRound
from controller.journal.reader import JournalReader
from controller.journal.row import Row
from controller.refusal import Halted, Refused
from controller.runtime import verifier
from controller.table.table import SNAPSHOT_EVERY_ROWS
from tests.cli import jumpbar, refusal
from tests.controller.journal.play import deal_to_row
from tests.controller.journal.tampering import cut_tail, overwrite, run_sql
from tests.dealer import Dealer, dealing
from tests.dealer_ui.station import stationed

ROWS = SNAPSHOT_EVERY_ROWS + 20
OLD, RECENT = 9, ROWS - 5  # before and after the snapshot, from which a start checks
PAGE_BYTES = 4096


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    """The folder as a power cut leaves it, with its log, and as a clean stop does."""
    folder = tmp_path_factory.mktemp("sound")
    with dealing(folder / "stopped") as dealer:
        deal_to_row(dealer, ROWS - 10)
        dealer.restart()
        deal_to_row(dealer, ROWS)
        shutil.copytree(dealer.folder, folder / "cut-off", ignore=shutil.ignore_patterns("*-shm"))
    return folder


@pytest.fixture
def data(sound, tmp_path):
    return shutil.copytree(sound / "stopped", tmp_path / "table")


@pytest.fixture(autouse=True)
def restless_inspector(monkeypatch):
    monkeypatch.setattr(verifier, "REST_S", 0)


def inspect(table):
    with closing(verifier.BackgroundVerifier(table)) as it:
        it.start()
        assert it.finished.wait(60)


def contents(data):
    paths = [data / name for name in ("journal.db", "journal.db-wal", "journal.head")]
    return [path.read_bytes() if path.exists() else b"" for path in paths]


def assert_starts_halted_and_keeps_the_files(data):
    before = contents(data)
    with dealing(data) as dealer:
        dealer.table.try_to_resume()
        assert dealer.table.halt.fault is Fault.JOURNAL_DAMAGED
        with pytest.raises(Halted, match="stop play"):
            dealer.bet(1, 10)
    assert contents(data) == before


@pytest.mark.parametrize("column", Row._fields[1:])
@pytest.mark.parametrize("seq", [1, OLD, ROWS])
def test_any_column_of_any_row_altered(data, column, seq):
    altered = "1 - clock_synced" if column == "clock_synced" else f"{column} || ' '"
    run_sql(data, f"UPDATE journal SET {column} = {altered} WHERE seq = {seq}")
    assert f"Row {seq} of the journal has been altered" in refusal("verify", "--data", data)


@pytest.mark.parametrize(
    "sql",
    [
        "DELETE FROM journal WHERE seq = {seq}",
        "UPDATE journal SET seq = 9999 WHERE seq = {seq}",
        "UPDATE journal SET events = CAST(events AS BLOB) WHERE seq = {seq}",
        "UPDATE journal SET actor = CAST(x'ff1b5b' AS TEXT) WHERE seq = {seq}",
        "UPDATE journal SET seq = -seq WHERE seq IN ({seq}, {seq} + 1);"
        "UPDATE journal SET seq = 2 * {seq} + 1 + seq WHERE seq < 0",
    ],
    ids=["deleted", "moved", "retyped", "not text", "swapped"],
)
def test_a_recent_row_spoilt(data, sql):
    run_sql(data, *sql.format(seq=RECENT).split(";"))
    assert f"Row {RECENT} of the journal" in refusal("verify", "--data", data)
    assert_starts_halted_and_keeps_the_files(data)


def test_a_row_slipped_in_before_the_first(data):
    others = ", ".join(Row._fields[2:])
    run_sql(data, f"INSERT INTO journal SELECT 0, 'new', {others} FROM journal WHERE seq = {OLD}")
    assert "Row 0 of the journal" in refusal("verify", "--data", data)


def test_old_damage_is_found_in_the_background_and_a_restart_does_not_clear_it(data):
    run_sql(data, f"UPDATE journal SET actor = 'Dealer 2' WHERE seq = {OLD}")
    with dealing(data) as dealer:
        assert dealer.table.halt is None
        inspect(dealer.table)
        assert f"Row {OLD} " in dealer.table.halt.cause
        dealer.restart()
        assert f"Row {OLD} " in dealer.table.halt.cause
    assert_starts_halted_and_keeps_the_files(data)


def test_a_sound_journal_passes_the_background_check(data):
    with dealing(data) as dealer:
        inspect(dealer.table)
        assert dealer.table.halt is None


def test_no_ruling_is_made_on_an_altered_round_that_the_check_has_yet_to_reach(data):
    richer = """replace(events, '"cents":', '"cents":1')"""
    run_sql(data, f"UPDATE journal SET events = {richer} WHERE subject = 'round:1'")
    with dealing(data) as dealer, pytest.raises(Halted, match="has been altered"):
        dealer.with_supervisor(VoidRound(1, "Irregular"))


def test_a_cut_tail_is_shown_up_by_the_head_file(data):
    run_sql(data, f"DELETE FROM journal WHERE seq > {RECENT}")
    assert f"once held row {ROWS}" in refusal("verify", "--data", data)
    assert_starts_halted_and_keeps_the_files(data)


def test_a_neatly_cut_tail_is_shown_up_only_by_a_head_hash_kept_elsewhere(data):
    with JournalReader(data) as journal:
        head, older = journal.head().hash, journal.row(OLD).hash
    cut_tail(data, RECENT)
    assert jumpbar("verify", "--data", data).exit_code == 0
    assert jumpbar("verify", "--data", data, "--head", older[:12].upper()).exit_code == 0
    assert f"ends at row {RECENT}" in refusal("verify", "--data", data, "--head", head)
    assert "hexadecimal" in refusal("verify", "--data", data, "--head", "abc")


def test_every_page_damaged_in_turn(data):
    path = data / "journal.db"
    whole = path.read_bytes()
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("PRAGMA freelist_count").fetchone() == (0,)
    said = []
    for at in range(0, len(whole), PAGE_BYTES):
        path.write_bytes(whole)
        overwrite(path, at, b"\xa5" * PAGE_BYTES)
        said.append(refusal("verify", "--data", data))
    assert sum("Row " in each for each in said) > len(said) / 2, "Most pages hold rows"


@pytest.mark.parametrize("spoil", ["cut", "garbled", "deleted", "without its file"])
def test_a_spoilt_log(sound, tmp_path, spoil):
    data = shutil.copytree(sound / "cut-off", tmp_path / "table")
    log = data / "journal.db-wal"
    half = log.stat().st_size // 2
    if spoil == "cut":
        log.write_bytes(log.read_bytes()[:half])
    elif spoil == "garbled":
        overwrite(log, half, b"\xa5" * 64)
    else:
        (log if spoil == "deleted" else data / "journal.db").unlink()
    assert_starts_halted_and_keeps_the_files(data)
    assert "once held" in refusal("verify", "--data", data)


@pytest.mark.parametrize("junk", [b"", b"Not a database. " * 100])
def test_a_file_that_is_not_a_database_is_kept_and_the_screen_says_so(data, junk):
    (data / "journal.db").write_bytes(junk)
    assert "journal.db" in refusal("verify", "--data", data)
    with stationed(data) as station:
        screen = station.client(name=None)
        assert screen.get("/").status_code == 200
        [notice] = screen.get("/api/v1/state").json["faults"]
    assert (notice["code"], notice["halts"]) == ("journal-damaged", True)
    assert (data / "journal.db").read_bytes() == junk


def test_some_other_database_is_left_alone(tmp_path):
    run_sql(tmp_path, "CREATE TABLE recipes (name)")
    assert "no such table: journal" in refusal("verify", "--data", tmp_path)
    assert_starts_halted_and_keeps_the_files(tmp_path)


def test_a_newer_format_is_refused_untouched(data):
    run_sql(data, "PRAGMA user_version = 99")
    before = contents(data)
    assert "newer Jumpbar" in refusal("verify", "--data", data)
    with pytest.raises(Refused, match="newer Jumpbar"):
        Dealer(data)
    assert contents(data) == before


@pytest.mark.parametrize("name", ["journal.db", "journal.db-wal", "journal.db-shm", "journal.head"])
def test_no_bet_is_taken_once_a_file_has_been_deleted(dealer, name):
    (dealer.folder / name).unlink()
    with pytest.raises(Halted, match="removed or replaced"):
        dealer.bet(1, 10)
    assert dealer.table.halt


def test_a_kill_after_the_log_was_deleted_loses_nothing_acknowledged(dealer, tmp_path):
    acknowledged = dealer.bet(1, 10).seq
    (dealer.folder / "journal.db-wal").unlink()
    with pytest.raises(Halted):
        dealer.bet(2, 10)
    killed = shutil.copytree(dealer.folder, tmp_path / "killed")
    assert f"over {acknowledged} rows" in jumpbar("verify", "--data", killed).stdout
