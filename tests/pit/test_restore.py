from controller.pit import restore
from jumpbar.settings import load_settings
from tests.cli import jumpbar, refusal
from tests.dealer import dealing
from tests.pit.pit import rows_of
from tests.pit.play import Play, house, own_totals
from tests.postgres import sql


def test_a_table_that_died_in_mid_round_is_restored_verifies_and_deals_on(
    pit, tmp_path, monkeypatch
):
    monkeypatch.setattr(restore, "BATCH_ROWS", 25)
    dead, url = pit.table(rounds=10), pit.run("enrol", f"{pit.database}_one")
    dead.play.ruling()
    dead.bet(4, 25)
    dead.key(6, 6)
    pit.sync(dead, url)
    pit.sync(pit.table("Table 2"))

    card = tmp_path / "new card"
    assert "Restored Table 1" in pit.run("restore", "--data", card, url=url)
    settings = load_settings(card / "jumpbar.toml")
    assert (settings.data, settings.house) == (card, dead.state.house)
    assert rows_of(card) == rows_of(dead.folder)
    assert jumpbar("verify", "--data", card).exit_code == 0

    with dealing(card, house("Table 1")) as dealer:
        assert dealer.state.games.casino.in_play == dead.state.games.casino.in_play
        assert dealer.state.tray_cents == dead.state.tray_cents
        play = Play(dealer, seed=2)
        play.finish()
        play.round()
        pit.sync(dealer, url)
        assert pit.has_all_of(dealer)
        assert own_totals(dealer).items() <= pit.line(dealer).items()
    assert jumpbar("verify", "--data", card).exit_code == 0


def test_the_owner_chooses_a_table_and_nothing_is_overwritten(pit, tmp_path):
    first, second = pit.table("Table 1"), pit.table("Table 2", rounds=1)
    pit.sync(first)
    pit.sync(second)
    command = ["pit", "restore", "--db", pit.url, "--data"]
    assert f"{first.state.table_id} (Table 1)" in refusal(*command, tmp_path / "a")
    assert "no table named 'Table 3'" in refusal(*command, tmp_path / "a", "--table", "Table 3")
    assert "overwrites nothing" in refusal(*command, first.folder, "--table", "Table 2")
    assert pit.has_all_of(first)
    for folder, wanted in (("a", "Table 2"), ("b", second.state.table_id)):
        pit.run("restore", "--data", tmp_path / folder, "--table", wanted)
        assert rows_of(tmp_path / folder) == rows_of(second.folder)


def test_a_copy_that_was_altered_at_the_pit_restores_nothing(pit, tmp_path):
    pit.sync(pit.table(rounds=2))
    sql(pit.url, "ALTER TABLE pit.journal DISABLE TRIGGER append_only")
    sql(pit.url, "UPDATE pit.journal SET actor = 'Dealer 2' WHERE seq = 7")
    said = refusal("pit", "restore", "--db", pit.url, "--data", tmp_path / "new")
    assert "unsound. Row 7 of the journal has been altered" in said
    assert list((tmp_path / "new").iterdir()) == []
