"""A large win on keyed dice is not paid on one person's word."""

import pytest

from controller.devices.ports import Button
from controller.floor.commands import CloseShift, EnrolStaff, OpenShift, SetSolo
from controller.floor.state import Role
from controller.games.casino.commands import CorrectRoll, Paid
from controller.games.game import Phase
from controller.refusal import Forbidden
from controller.runtime.buttons import SEEN_FOR_S, Buttons
from controller.table.house import House
from controller.throw import ArmRoll, ConfirmRoll, KeyRoll, NoRoll
from jumpbar.settings import load_settings
from tests.cli import json_lines
from tests.dealer import FLOAT, SUPERVISOR
from tests.dealer_ui.station import stationed


@pytest.fixture
def station(tmp_path):
    with stationed(tmp_path, house=House(large_cents=100_00)) as station:
        station.dealer.bet(1, 100)
        station.dealer.does(ArmRoll())
        yield station


def read(station, *faces):
    station.lands(*faces)
    station.dealer.does(ConfirmRoll())


def check_takes_a_supervisor(dealer):
    with pytest.raises(Forbidden, match="supervisor"):
        dealer.does(Paid())
    dealer.with_supervisor(Paid())


def test_dice_that_a_device_read_are_paid_by_the_dealer(station):
    for faces in (6, 6), (5, 6):
        read(station, *faces)
        station.dealer.does(Paid())
    assert station.dealer.state.balances["seat:1"] == 160_00


@pytest.mark.parametrize("keyed", [KeyRoll, CorrectRoll])
def test_one_keyed_roll_is_enough_even_across_a_restart(station, keyed):
    station.lands(2, 3)
    if keyed is CorrectRoll:
        station.dealer.does(ConfirmRoll())
    station.dealer.does(keyed((6, 6)))
    station.dealer.does(Paid())
    read(station, 5, 6)
    station.dealer.restart()
    check_takes_a_supervisor(station.dealer)


def test_a_keyed_roll_that_was_called_off_is_forgotten(station):
    station.dealer.does(KeyRoll((6, 6)))
    station.dealer.does(NoRoll("Cocked die", last=True))
    station.dealer.does(ArmRoll())
    test_dice_that_a_device_read_are_paid_by_the_dealer(station)


def test_wins_that_are_large_only_together_count(dealer):
    dealer.restart(House(large_cents=150_00))
    dealer.bet(1, 100)
    dealer.roll(6, 6)
    dealer.key(5, 6)
    check_takes_a_supervisor(dealer)


def test_the_api_names_who_may_sign(station):
    station.dealer.roll(6, 6)
    station.dealer.key(5, 6)
    client, paid = station.client(), station.envelope({"type": "paid"})
    assert "seat 1 wins $160" in client.get("/api/v1/state").json["casino"]["large"]
    assert client.post("/api/v1/commands", json=paid).json["approvers"] == [SUPERVISOR]
    signed = paid | {"approval": {"name": SUPERVISOR, "pin": "9999"}}
    assert client.post("/api/v1/commands", json=signed).status_code == 200


def test_the_panel_never_pays_it_even_for_a_supervisor(station, monkeypatch):
    dealer, panel = station.dealer, station.bench.panel
    dealer.roll(6, 6)
    dealer.does(KeyRoll((5, 6)), actor=SUPERVISOR)
    buttons = Buttons(dealer.table, panel)
    dealer.clock.advance(2 * SEEN_FOR_S)
    monkeypatch.setattr(panel, "poll", lambda: [Button.CONFIRM])
    buttons.turn()
    assert dealer.state.phase is Phase.PAY


def test_a_solo_table_takes_no_pin(dealer):
    for command in CloseShift(FLOAT), SetSolo(), EnrolStaff("Friend", Role.DEALER), OpenShift():
        dealer.with_supervisor(command)
    dealer.bet(1, 100, doubles=25)
    for _ in range(3):
        dealer.key(6, 6)
        dealer.does(Paid())
    assert dealer.state.balances["seat:1"] == 7660_00


def test_a_script_signs_for_itself(tmp_path):
    script = tmp_path / "script.txt"
    script.write_text("bet 1 100 doubles 25\n" + "roll 6 6\n" * 3)
    [line] = json_lines("play", script, "--dice", "manual")
    assert line["seats"]["1"]["doubles"] == 7500_00


@pytest.mark.parametrize(
    ("settings", "dollars"),
    [("format = 1", 1000), ("[casino.point2]\nmax = 250", 2500), ("[table]\nlarge = 300", 300)],
)
def test_it_is_ten_of_the_largest_stake_unless_set(dealer, tmp_path, settings, dollars):
    (path := tmp_path / "jumpbar.toml").write_text(settings)
    dealer.restart(load_settings(path).house)
    assert dealer.state.large_cents == dollars * 100
