import json
import shutil
import threading

import pytest

from controller.files.photos import Photos
from controller.floor.pins import PinBook
from controller.journal.reader import JournalReader
from jumpbar.settings import load_settings
from tests.cli import jumpbar, refusal
from tests.controller.journal.play import deal_to_row
from tests.controller.journal.tampering import cut_tail, run_sql
from tests.dealer import DEALER, dealing

PHOTO = b"a photograph"


@pytest.fixture
def backup(dealer, tmp_path):
    dealer.bet(1, 10)
    dealer.roll(4, 5)
    PinBook(dealer.folder, dealer.clock, cost=2).set(DEALER, "1111")
    Photos(dealer.folder).save(PHOTO)
    result = jumpbar("backup", "--data", dealer.folder, tmp_path / "backup")
    assert f"Head hash: {dealer.table.head.hash}" in result.stdout
    return tmp_path / "backup"


def everything_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_restored_table_has_its_pins_and_photographs_and_deals_on(backup, tmp_path):
    before, data = everything_in(backup), tmp_path / "new"
    assert "1 photographs" in jumpbar("restore", "--data", data, backup).stdout
    with dealing(data) as dealer:
        PinBook(data, dealer.clock).check(DEALER, "1111")
        assert dealer.roll(5, 6) == {(1, "out"): 1000}
    assert [path.read_bytes() for path in data.glob("photos/*/*")] == [PHOTO]
    assert {(each / "pins.json").stat().st_mode & 0o777 for each in (data, backup)} == {0o600}
    head = json.loads((backup / "backup.json").read_text())["head"]
    for folder in data, backup:
        assert jumpbar("verify", "--data", folder, "--head", head).exit_code == 0
    assert everything_in(backup) == before


def test_backups_taken_in_the_thick_of_play_all_verify(dealer, tmp_path):
    done = threading.Event()

    def play():
        while not done.wait(0.001):
            deal_to_row(dealer, dealer.table.head.seq + 1)

    player = threading.Thread(target=play)
    player.start()
    try:
        for number in range(3):
            dealer.table.wait_for_change(dealer.table.changes, 10)
            acknowledged, backup = dealer.table.head, tmp_path / str(number)
            assert jumpbar("backup", "--data", dealer.folder, backup).exit_code == 0
            assert jumpbar("verify", "--data", backup, "--head", acknowledged.hash).exit_code == 0
    finally:
        done.set()
        player.join()
    assert dealer.table.halt is None


def test_a_restore_keeps_the_journal_that_it_replaces(dealer, backup):
    dealer.roll(5, 6)
    later = dealer.table.head
    restore = "restore", "--data", dealer.folder, backup
    assert "already running" in refusal(*restore, "--replace")
    dealer.table.close()
    assert "--replace" in refusal(*restore)
    PinBook(dealer.folder, dealer.clock, cost=2).set(DEALER, "2222")
    for aside in "replaced-1", "replaced-2":
        assert aside in jumpbar(*restore, "--replace").stdout
    with JournalReader(dealer.folder / "replaced-1") as kept:
        assert kept.head() == later
    PinBook(dealer.folder, dealer.clock).check(DEALER, "2222")


def test_a_restore_mends_a_halted_table(dealer, backup):
    dealer.table.close()
    (dealer.folder / "journal.db").write_bytes(b"ruined")
    assert jumpbar("restore", "--data", dealer.folder, backup, "--replace").exit_code == 0
    dealer.restart()
    assert dealer.roll(5, 6) == {(1, "out"): 1000}
    assert (dealer.folder / "replaced-1/journal.db").read_bytes() == b"ruined"


def test_a_backup_overwrites_nothing(dealer, backup):
    for taken in backup, dealer.folder:
        assert "not empty" in refusal("backup", "--data", dealer.folder, taken)
    assert "another folder" in refusal("restore", "--data", backup, backup, "--replace")


def test_a_backup_to_a_stick_that_is_not_there_is_refused(dealer, tmp_path, monkeypatch):
    monkeypatch.setattr("controller.records.backup.STICKS", tmp_path)
    said = refusal("backup", tmp_path / "usb" / "monday", "--data", dealer.folder)
    assert f"Nothing is mounted at {tmp_path}/usb" in said
    assert not (tmp_path / "usb").exists()


def test_a_damaged_journal_is_not_backed_up(dealer, tmp_path):
    dealer.table.close()
    run_sql(dealer.folder, "UPDATE journal SET actor = 'Dealer 2' WHERE seq = 3")
    assert "Row 3 " in refusal("backup", "--data", dealer.folder, tmp_path / "backup")
    assert not everything_in(tmp_path / "backup")


@pytest.mark.parametrize(
    ("spoil", "why"),
    [
        (lambda backup: cut_tail(backup, 5), "cut or rewritten"),
        (lambda backup: run_sql(backup, "UPDATE journal SET at = '' WHERE seq = 2"), "Row 2 "),
        (lambda backup: (backup / "backup.json").unlink(), "not a finished backup"),
        (lambda backup: (backup / "backup.json").write_bytes(b"\xff{"), "cannot be read"),
        (lambda backup: (backup / "backup.json").write_text('{"format": 2}'), "newer Jumpbar"),
        (lambda backup: (backup / "journal.db").unlink(), "no journal"),
    ],
)
def test_a_spoilt_backup_changes_nothing(dealer, backup, spoil, why):
    dealer.table.close()
    before = everything_in(dealer.folder)
    spoil(backup)
    assert why in refusal("restore", "--data", dealer.folder, backup, "--replace")
    assert everything_in(dealer.folder) == before


def test_a_damaged_photograph_is_reported_and_the_rest_restored(backup, tmp_path):
    next(backup.glob("photos/*/*")).write_bytes(b"smudged")
    result = jumpbar("restore", "--data", tmp_path / "new", backup)
    assert "1 of its photographs are missing or damaged" in result.stdout


def test_a_restore_onto_a_new_card_brings_the_pins_and_finds_the_data_folder(tmp_path):
    with dealing(tmp_path / "old", simulated=False) as dealer:
        PinBook(dealer.folder, dealer.clock, cost=2).set(DEALER, "1111")
        jumpbar("backup", "--data", dealer.folder, tmp_path / "backup")
    jumpbar("init", tmp_path / "new", "--pin", "9999")
    jumpbar("restore", "--data", tmp_path / "new", tmp_path / "backup", "--replace")
    PinBook(tmp_path / "new/data", dealer.clock).check(DEALER, "1111")
    assert dealer.table.head.hash in jumpbar("verify", "--data", tmp_path / "new/data").stdout


def test_nothing_simulated_takes_a_live_tables_place(backup, tmp_path):
    live, script = tmp_path / "live", tmp_path / "script.txt"
    jumpbar("init", live)
    script.write_text("bet 1 10")
    assert "simulated table's" in refusal("restore", "--data", live, backup, "--replace")
    assert "live table's" in refusal("play", script, "--dice", "manual", "--data", live)
    assert not (live / "journal.db").exists()


@pytest.mark.parametrize("junk", [b"", b'{"format": 1, "pins": {"Dea', b"\xff\xfe\0", b"[" * 5000])
def test_a_verified_backup_restores_though_the_pins_are_damaged(dealer, tmp_path, junk):
    (dealer.folder / "pins.json").write_bytes(junk)
    made = jumpbar("backup", "--data", dealer.folder, tmp_path / "backup")
    assert (made.exit_code, "The PINs are not in it" in made.stderr) == (0, True)
    restored = jumpbar("restore", tmp_path / "backup", "--data", tmp_path / "new")
    assert (restored.exit_code, "PIN" in restored.output) == (0, True)


SETTINGS = """# Our table
[table]
currency = "EUR"
locale = "de_DE"
logo = "Salón.svg"
data = "books"
[casino.point5]
jump = "30 to 1"
[backgammon]
commission_percent = 5
[camera]
rig = "rigs/tray.json"
[board_camera]
source = 1
rig = "../board.json"
"""
FILES = {"Salón.svg": b"<svg/>", "rigs/tray.json": b"tray", "../board.json": b"board"}


@pytest.fixture
def whole(tmp_path):
    """The rules of a euro table that has been backed up, and then lost."""
    table = tmp_path / "old/table"
    (table / "rigs").mkdir(parents=True)
    for name, content in (FILES | {"jumpbar.toml": SETTINGS.encode()}).items():
        (table / name).write_bytes(content)
    house = load_settings(table / "jumpbar.toml").house
    with dealing(table / "books", house, simulated=False):
        assert not jumpbar("backup", "--data", table / "books", tmp_path / "backup").stderr
    shutil.rmtree(table.parent)
    return house


@pytest.mark.parametrize("data", ["card", "card/data", "bare"])
def test_a_backup_brings_the_whole_table_back(whole, tmp_path, data):
    jumpbar("init", tmp_path / "card")
    before = (tmp_path / "card/jumpbar.toml").read_bytes()
    said = jumpbar("restore", "--data", tmp_path / data, tmp_path / "backup", "--replace").stdout
    config = tmp_path / data[:4] / "jumpbar.toml"
    now = load_settings(config)
    named = now.house.logo, now.camera.rig, now.board_camera.rig
    assert [(now.folder / name).read_bytes() for name in named] == list(FILES.values())
    assert (now.house, config.read_bytes()[:11]) == (whole, b"# Our table")
    with dealing(now.data, now.house, simulated=False) as dealer:
        assert (dealer.state.house, dealer.state.floor.shifts) == (whole, 1)
    assert not (tmp_path / "board.json").exists()
    assert all(path.name.isascii() for path in (tmp_path / "backup").rglob("*"))
    if data != "bare":
        assert "30 to 1" in said
        assert (tmp_path / "card/jumpbar.toml.replaced-1").read_bytes() == before


def test_with_damaged_settings_the_rules_come_from_the_journal(whole, tmp_path):
    (tmp_path / "backup/set-up/jumpbar.toml").write_text(SETTINGS[:20])
    said = jumpbar("restore", "--data", tmp_path / "new", tmp_path / "backup").stdout
    assert "left out: jumpbar.toml" in said
    assert load_settings(tmp_path / "new/jumpbar.toml").house == whole
    assert (tmp_path / "new/Salón.svg").exists()


def test_a_restored_table_deals_a_script_by_its_own_rules(tmp_path):
    (config := tmp_path / "euros.toml").write_text('[table]\ncurrency = "EUR"\n[casino]\nmax = 200')
    (script := tmp_path / "script.txt").write_text("bet 1 150\nroll 1 2\nroll 1 2")
    play = "play", script, "--dice", "manual", "--data"
    jumpbar(*play, tmp_path / "old", "--config", config)
    jumpbar("backup", "--data", tmp_path / "old", tmp_path / "backup")
    jumpbar("restore", "--data", tmp_path / "new", tmp_path / "backup")
    assert "take Out €150" in jumpbar(*play, tmp_path / "new").stdout


def test_a_restore_that_failed_leaves_no_new_table_to_run(backup, tmp_path):
    (config := tmp_path / "card.toml").write_text('[table]\ndata = "card"')
    cut_tail(backup, 1)
    refusal("restore", "--data", tmp_path / "card", backup)
    assert "There is no table in" in refusal("run", "--config", config, "--rehearse")


def test_a_restore_does_not_warn_about_its_own_draft(tmp_path, caplog):
    (config := tmp_path / "odd.toml").write_text("[casino]\nmax = 47\nstep = 5")
    with dealing(tmp_path / "old", load_settings(config).house):
        jumpbar("backup", "--data", tmp_path / "old", tmp_path / "backup")
    assert "short of $47" in caplog.text
    caplog.clear()
    jumpbar("restore", "--data", tmp_path / "new", tmp_path / "backup")
    assert not caplog.text
