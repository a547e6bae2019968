"""What a supervisor does with no shell. Nothing here may reach the real `systemctl`."""

import errno
import sys
import threading

import pytest

from controller.files import disk
from controller.floor.commands import BuyIn
from controller.games.backgammon import commands as bg
from controller.journal.row import Unwritable
from controller.refusal import Refused
from controller.runtime import stick
from controller.table.house import House
from controller.table.messages import ChangeHouse, SwitchGame
from controller.throw import KeyRoll
from dealer_ui.floor import machine as routes
from dealer_ui.web import address
from hardware.machine import LinuxMachine
from jumpbar.set_up import files_of
from jumpbar.settings import load_settings, template
from jumpbar.settings.file import SettingsFile
from simulators.bench import Setup
from simulators.machine import SimulatedMachine
from tests.cli import json_lines, jumpbar
from tests.controller.journal.tampering import run_sql
from tests.dealer import DEALER, SUPERVISOR
from tests.dealer_ui.station import PINS, stationed

URL = "/floor/machine"
APPROVAL = {"name": SUPERVISOR, "pin": PINS[SUPERVISOR]}
ALL = ["backup", "reports", "transcripts"]


@pytest.fixture
def station(tmp_path):
    with stationed(tmp_path / "table", Setup.MANUAL) as station:
        station.machine = SimulatedMachine(tmp_path)
        station.config = tmp_path / "jumpbar.toml"
        station.config.write_text(template())
        save = SettingsFile(station.config).save_host
        blueprint = routes.blueprint(
            station.dealer.table,
            station.auth,
            station.machine,
            save,
            lambda: files_of(station.config),
        )
        station.app.register_blueprint(blueprint)
        yield station


def start_copy(station, parts=ALL):
    body = {"stick": str(station.machine.stick), "parts": parts, "approval": APPROVAL}
    return station.client().post(f"{URL}/copy", json=body)


def outcome(station):
    for thread in threading.enumerate():
        if thread.name == "usb":
            thread.join()
    return station.client().get(URL).json["copy"]


def copy(station, parts=ALL):
    assert start_copy(station, parts).status_code == 200
    return outcome(station)


def on_record(station):
    [report] = json_lines("report", "--data", station.dealer.folder)
    return [(it["signed_by"], it["detail"]) for it in report["entries"] if it["kind"] == "upkeep"]


def test_a_copy_restores_is_on_the_record_and_costs_the_dealer_no_tap(station, tmp_path):
    station.dealer.does(BuyIn(100_00))
    version = station.dealer.state.version
    assert "1 report; no transcripts; a verified backup" in copy(station)["words"]
    [folder] = station.machine.stick.iterdir()
    assert jumpbar("restore", folder / "backup", "--data", tmp_path / "new").exit_code == 0
    assert (folder / "backup/set-up/jumpbar.toml").read_bytes() == station.config.read_bytes()
    [report] = (folder / "reports").iterdir()
    assert b"Buy in" in report.read_bytes()
    signed, ended = on_record(station)
    assert signed == ([DEALER, SUPERVISOR], "Copy to a USB stick: reports, transcripts, backup.")
    assert folder.name in ended[1]
    assert station.dealer.state.version == version


def test_each_sitting_that_was_played_gets_a_transcript(station):
    opening = bg.OpenSitting(10_00, mode="cube_and_result")
    game = KeyRoll((3, 1)), bg.DeclareResult(0, "gammon"), bg.ConfirmPaid()
    for command in SwitchGame("backgammon"), opening, bg.CloseSitting(), opening, *game:
        station.dealer.does(command)
    assert "1 transcript." in copy(station, ["transcripts"])["words"]
    [written] = station.machine.stick.glob("*/transcripts/*")
    exported = jumpbar("match", "export", "--data", station.dealer.folder).stdout
    assert (written.name, written.read_text()) == ("sitting-2.mat", exported)


def test_reports_alone_carry_no_pins_and_overwrite_nothing(station):
    for _ in range(2):
        copy(station, ["reports"])
    assert [it.name for it in station.machine.stick.glob("*/*")] == ["reports", "reports"]


@pytest.mark.parametrize(
    ("number", "cause"),
    [(errno.ENOSPC, "is full"), (errno.EROFS, "write-protected"), (errno.EIO, "pulled out")],
)
def test_a_stick_that_fails_is_named_and_holds_no_half_copy(station, monkeypatch, number, cause):
    def fail(_path):
        raise OSError(number, "It failed")

    monkeypatch.setattr(disk, "sync", fail)
    ended = copy(station)
    assert (ended["failed"], cause in ended["words"]) == (True, True)
    assert not any(station.machine.stick.iterdir())
    assert cause in on_record(station)[-1][1]


def test_a_copy_has_a_name_that_fat_takes_and_only_once_it_is_whole(station, monkeypatch):
    station.dealer.does(ChangeHouse(House(table_name="Salón Niño: 桌 1")), SUPERVISOR)
    write, names_meanwhile = disk.write_durably, set()

    def look_and_write(*arguments):
        names_meanwhile.update(it.name for it in station.machine.stick.iterdir())
        write(*arguments)

    monkeypatch.setattr(disk, "write_durably", look_and_write)
    copy(station)
    [folder] = station.machine.stick.iterdir()
    assert folder.name.startswith("Jumpbar-Salon-Nino-1-20")
    assert names_meanwhile == {f"UNFINISHED-{folder.name}"}


def test_a_damaged_journal_is_not_copied(station):
    run_sql(station.dealer.folder, "UPDATE journal SET actor = '' WHERE seq = 2")
    assert "Row 2" in copy(station, ["backup"])["words"]
    assert not any(station.machine.stick.iterdir())


def test_what_is_certain_to_fail_is_refused_before_the_pin(station, monkeypatch):
    def refusal(folder):
        body = {"stick": str(folder), "parts": ALL}
        return station.client().post(f"{URL}/copy", json=body).json["error"]

    assert "not plugged in" in refusal(station.dealer.folder)
    monkeypatch.setattr(stick, "backup_bytes", lambda _: 10**18)
    assert "MB free" in refusal(station.machine.stick)


def test_a_copy_in_hand_bars_another_and_a_shutdown(station, monkeypatch):
    go_on = threading.Event()
    monkeypatch.setattr(disk, "sync", lambda _: go_on.wait())
    start_copy(station)
    try:
        assert start_copy(station).status_code == 422
        assert station.client(SUPERVISOR).post(f"{URL}/shut-down", json={}).status_code == 422
        station.dealer.does(BuyIn(100_00))
    finally:
        go_on.set()
    assert not outcome(station)["failed"]


def test_each_takes_a_supervisor(station):
    bodies = {
        "copy": {"stick": str(station.machine.stick), "parts": ALL},
        "network": {"open": True},
        "shut-down": {},
    }
    for name, status in (None, 401), (DEALER, 403):
        for route, body in bodies.items():
            assert station.client(name).post(f"{URL}/{route}", json=body).status_code == status
    assert (on_record(station), station.machine.is_shut_down) == ([], False)


def test_a_shutdown_is_recorded_first_and_a_halt_does_not_bar_it(station):
    client = station.client(SUPERVISOR)
    client.post(f"{URL}/shut-down", json={})
    assert (on_record(station), station.machine.is_shut_down) == (
        [([SUPERVISOR], "Shut down.")],
        True,
    )
    station.dealer.table.stop_for(Unwritable("The disk is full."))
    assert client.post(f"{URL}/shut-down", json={}).status_code == 200


def test_opening_the_network_lasts_and_keeps_the_files_comments(station, monkeypatch):
    # A second loopback address stands in for the network, which a test must not be open to.
    monkeypatch.setattr(address, "EVERY_NETWORK", "127.0.0.2")
    monkeypatch.setattr(address, "_is_this_machine", "127.0.0.1".__eq__)
    monkeypatch.setattr(address, "machine_addresses", lambda: ["192.0.2.7"])
    station.start()
    client, was = station.client(SUPERVISOR), station.config.read_text()

    opened = client.post(f"{URL}/network", json={"open": True}).json
    assert opened["urls"] == [f"http://192.0.2.7:{station.port}"]
    assert load_settings(station.config).screen.host == "127.0.0.2"
    assert "Opened to the network" in on_record(station)[0][1]

    afar = {"REMOTE_ADDR": "192.0.2.8"}
    refused = client.post(f"{URL}/network", json={"open": False}, environ_overrides=afar)
    assert "cut this screen off" in refused.json["error"]
    assert client.post(f"{URL}/network", json={"open": False}).json["urls"] == []
    assert station.config.read_text() == was


def test_a_folder_that_outlived_its_stick_is_not_one(tmp_path):
    (tmp_path / "usb-sda1").mkdir()
    assert LinuxMachine(tmp_path, power_off=["false"]).sticks() == []


def test_a_computer_that_will_not_shut_down_says_why(tmp_path):
    denied = [sys.executable, "-Sc", "raise SystemExit('Access denied')"]
    for command, cause in (denied, "Access denied"), ([tmp_path / "absent"], "No such file"):
        with pytest.raises(Refused, match=cause):
            LinuxMachine(tmp_path, power_off=command).shut_down()
