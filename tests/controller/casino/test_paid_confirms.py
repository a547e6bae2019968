"""A house that lets Paid confirm the reading."""

import pytest
from msgspec.structs import replace

from controller.floor.commands import Hold
from controller.games.casino.commands import CorrectRoll, Paid, RepeatBets
from controller.games.casino.paytable import DEFAULT_TERMS
from controller.games.game import Phase
from controller.journal.reader import JournalReader
from controller.records.verify import verify
from controller.table.house import House
from controller.throw import ArmRoll, NoRoll
from tests.cli import json_lines
from tests.dealer_ui.station import stationed


@pytest.fixture
def station(tmp_path):
    house = House(casino=replace(DEFAULT_TERMS, paid_confirms=True))
    with stationed(tmp_path, house=house) as station:
        station.dealer.bet(1, 10)
        station.dealer.does(ArmRoll())
        yield station
        with JournalReader(tmp_path) as journal:
            assert list(verify(journal))[-1][1] == station.dealer.state


def lands(station, *faces):
    station.bench.world.choose(faces)
    station.run_until(lambda state: state.phase is not Phase.ROLLING)
    return [each.cents for each in station.dealer.state.games.casino.payout]


def test_the_payout_shows_at_once_and_can_be_mended_until_it_is_paid(station):
    dealer = station.dealer
    assert lands(station, 3, 5) == [600]
    dealer.does(NoRoll("Cocked die"))
    dealer.does(ArmRoll())
    assert lands(station, 1, 5) == [-1000]
    dealer.does(CorrectRoll((2, 5)))
    dealer.does(Paid())
    assert lands(station, 1, 2) == [-1000]
    dealer.does(Paid())
    assert dealer.state.balances["seat:1"] == -400
    dealer.does(RepeatBets(roll=True))
    assert lands(station, 3, 5) == [2000]


def test_a_spoilt_throw_settles_nothing(station):
    station.bench.strike("no-shake")
    assert (lands(station, 3, 5), station.dealer.state.phase) == ([], Phase.SPOILT)


def test_a_reading_that_comes_during_a_hold_waits_for_confirm(station):
    station.dealer.does(Hold())
    assert (lands(station, 3, 5), station.dealer.state.phase) == ([], Phase.CONFIRM)


@pytest.mark.parametrize("mend", [CorrectRoll((1, 5)), NoRoll("Cocked die")])
def test_a_restart_does_not_confirm_a_reading(station, mend):
    dealer = station.dealer
    assert lands(station, 3, 5) == [600]
    dealer.restart()
    assert dealer.state.games.casino.payout_unconfirmed
    dealer.does(mend)
    assert dealer.state.balances["seat:1"] == (-1000 if isinstance(mend, CorrectRoll) else 0)


def test_a_script_pays_on_the_reading(tmp_path):
    (config := tmp_path / "jumpbar.toml").write_text("[casino]\npaid_confirms = true")
    (script := tmp_path / "script.txt").write_text("bet 1 10\nroll 3 5\nroll 1 2")
    json_lines("play", script, "--config", config, "--data", tmp_path / "data")
    [dealer] = json_lines("report", "--data", tmp_path / "data")[0]["dealers"]
    assert (dealer["rounds"], dealer["no_rolls"], dealer["manual_rolls"]) == (1, 0, 0)
