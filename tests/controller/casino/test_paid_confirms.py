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
