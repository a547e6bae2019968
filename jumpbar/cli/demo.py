"""`jumpbar demo`."""

import logging
from pathlib import Path

import click

from controller.floor.pins import PinBook
from dealer_ui import calibration
from dealer_ui.floor import machine
from dealer_ui.table.app import create_app
from dealer_ui.web.auth import Auth
from hardware.camera.calibrator import Calibrator
from jumpbar.cli import _options
from jumpbar.service import log_to_stderr, run_table
from jumpbar.settings import load_settings
from jumpbar.simulated import DEALER, SUPERVISOR, SimulatedTable
from simulators.bench import Bench, Setup
from simulators.clock import SteppableClock
from simulators.machine import SimulatedMachine
from simulators.page import simulator_page

DEMO_PINS = {DEALER: "1111", SUPERVISOR: "9999"}


@click.command()
@click.option(
    "--port",
    type=click.IntRange(0, 65_535),
    default=8080,
    show_default=True,
    help="0 takes a free one.",
)
@_options.simulated_data
@click.option("--seed", type=int, help="Throw the same dice every time.")
@_options.dice
@_options.config
def command(port: int, data: Path | None, seed: int | None, dice: str, config: Path | None) -> None:
    """Run the whole table on simulated hardware, with a shift already open.

    It listens on this machine only. The sign-in screen shows the demo's PINs.
    """
    log_to_stderr(logging.WARNING)
    house, clock = load_settings(config).house, SteppableClock()
    with (
        _options.folder_or_scratch(data) as folder,
        Bench(Setup(dice), clock, seed) as bench,
        SimulatedTable(folder, house, bench, clock) as simulated,
    ):
        table, pins = simulated.table, PinBook(folder, clock)
        if not table.halt:  # a journal too damaged to read may be a live table's
            simulated.open_shift()
            for name, pin in DEMO_PINS.items():
                pins.set(name, pin)
        auth = Auth(table, pins, shown_pins=DEMO_PINS)
        app = create_app(table, simulated.devices, auth, [simulator_page(bench)])
        app.register_blueprint(machine.blueprint(table, auth, SimulatedMachine(folder)))
        if bench.camera:
            calibrator = Calibrator(bench.camera, folder / "rig.json")
            routes = calibration.blueprint(table, auth, calibrator, bench.world.throw)
            app.register_blueprint(routes)
        bench.start()
        run_table(table, simulated.turn, app, ("127.0.0.1", port), _announce)


def _announce(url: str) -> None:
    click.echo(f"Dealer's screen   {url}/")
    click.echo(f"Player display    {url}/display")
    click.echo(f"Simulator         {url}/simulator")
    click.echo(f"Sign in as {DEALER} with PIN {DEMO_PINS[DEALER]}. Ctrl-C stops the demo.")
