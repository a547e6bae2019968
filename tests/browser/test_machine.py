"""A USB stick and shutting down, by touch."""

import shutil

from playwright.sync_api import expect

from dealer_ui.floor import machine as routes
from simulators.machine import SimulatedMachine
from tests.dealer import SUPERVISOR
from tests.dealer_ui.station import PINS


def test_a_supervisor_copies_to_a_stick_and_shuts_down(open_screen, station, tmp_path):
    machine = SimulatedMachine(tmp_path)
    blueprint = routes.blueprint(station.dealer.table, station.auth, machine, lambda _: None)
    station.app.register_blueprint(blueprint)
    shutil.rmtree(machine.stick)
    screen = open_screen()
    screen.tap("Menu", "Table")
    screen.sees("Plug in a stick")
    expect(screen.page.get_by_role("button", name="Backup")).to_be_disabled()

    machine.stick.mkdir()
    screen.tap("All three")
    screen.sees("Copy to the USB stick: backup, reports, transcripts")
    screen.tap(*PINS[SUPERVISOR])
    screen.sees("a verified backup")
    screen.check_layout()
    screen.check_accessibility()
    assert list(machine.stick.glob("*/backup/backup.json"))

    screen.tap("Shut down")
    screen.sees("The shift stays open.")
    screen.check_layout()
    screen.tap("Shut down", *PINS[SUPERVISOR])
    screen.sees("Shutting down")
    assert machine.is_shut_down
