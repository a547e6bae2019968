import ast
import re
import sys
from functools import cache

import pytest
from msgspec.structs import replace

from controller.floor import evolve as floor
from controller.games.backgammon import stakes
from controller.games.casino import layout, odds
from controller.games.casino.stakes import Odds
from controller.journal.reader import JournalReader
from controller.table.table import Table
from jumpbar.settings.file import SettingsFile
from tests.cli import jumpbar, refusal
from tests.needs import ROOT


@pytest.mark.long
def test_a_short_soak_balances_through_every_kind_of_trouble():
    result = jumpbar("soak", "--seed", 2, "--rounds", 80)
    assert re.match(r"80 rounds and \d+ games in \d+ shifts .* balance to the cent", result.output)
    for trouble in "faults", "restarts", "double taps", "stale", "clock steps", "voids", "rulings":
        assert trouble in result.output


@pytest.mark.long
def test_a_solo_party_table_balances_in_a_currency_without_cents():
    result = jumpbar("soak", "--seed", 1, "--rounds", 50, "--venue", "party", "--dice", "manual")
    for seen in "balance to the cent", "cash-outs", "shifts not counted":
        assert seen in result.output


def wins_are_rounded_up(self, stake_cents, round_down_to_cents=0):
    exact = self.ratio * stake_cents
    return exact + -exact % (round_down_to_cents or 1)


def test_wrong_rounding_is_caught(monkeypatch):
    monkeypatch.setattr(Odds, "win_cents", wins_are_rounded_up)
    options = "--venue", "party", "--dice", "manual", "--game", "casino"
    assert "The payout on" in refusal("soak", "--seed", 1, *options)


@pytest.mark.long
def test_a_seed_deals_the_same_shifts_every_time(tmp_path):
    def deal(name, seed):
        jumpbar("soak", "--seed", seed, "--rounds", 3, "--data", tmp_path / name)
        with JournalReader(tmp_path / name) as journal:
            unnamed = re.compile(r'"roll_id":"\w+"')
            return [(row.at, unnamed.sub("", row.command)) for row in journal.rows()]

    assert deal("first", 2) == deal("again", 2) != deal("other", 3)
    assert "not empty" in refusal("soak", "--seed", 2, "--data", tmp_path / "first")


def out_is_a_pip_too_near(monkeypatch):
    monkeypatch.setattr(layout, "pips_to_out", lambda point: point + 6)
    monkeypatch.setattr(odds, "_endings", cache(odds._endings.__wrapped__))  # spare the real cache


def commission_is_never_taken(monkeypatch):
    monkeypatch.setattr(stakes, "_commission", lambda terms, win_cents: 0)


def the_float_is_booked_to_the_drop(monkeypatch):
    monkeypatch.setattr(floor, "CAGE", floor.DROP)


def a_restore_forgets_the_rules(monkeypatch):
    monkeypatch.setattr(SettingsFile, "save_house", lambda it, house: None)


def a_stale_screen_is_obeyed(monkeypatch):
    submit = Table.submit
    monkeypatch.setattr(Table, "submit", lambda it, order: submit(it, replace(order, version=None)))


@pytest.mark.parametrize(
    ("plant", "game", "caught"),
    [
        (out_is_a_pip_too_near, "casino", "The payout on"),
        (commission_is_never_taken, "backgammon", "payment"),
        (the_float_is_booked_to_the_drop, "casino", "Account cage"),
        (a_restore_forgets_the_rules, "backgammon", "restored rules"),
        (a_stale_screen_is_obeyed, "casino", "stale screen"),
    ],
)
def test_a_planted_bug_is_caught_and_replays_from_its_seed(monkeypatch, plant, game, caught):
    plant(monkeypatch)
    failure = refusal("soak", "--seed", 1, "--rounds", 10, "--dice", "manual", "--game", game)
    assert caught in failure
    assert refusal(*failure.partition("Replay it with: jumpbar ")[2].split()) == failure


def test_the_auditor_imports_only_the_standard_library():
    imported = set()
    for path in [ROOT / "jumpbar/soak/books.py", *ROOT.glob("jumpbar/soak/*/auditor.py")]:
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                imported.add(getattr(node, "module", node.names[0].name))
    assert imported
    assert imported <= sys.stdlib_module_names
