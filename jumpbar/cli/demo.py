"""`jumpbar demo`."""

import logging
import signal
import threading
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from urllib.parse import urlsplit

import click
from click.core import ParameterSource
from flask import Flask

from controller.floor.pins import PinBook
from controller.games.backgammon.commands import OpenSitting
from controller.games.backgammon.game import BACKGAMMON
from controller.refusal import Refused
from controller.runtime.teacher import Teacher
from controller.table.house import House
from controller.table.messages import SwitchGame
from controller.table.order import Order
from controller.table.table import Table
from dealer_ui import floor
from dealer_ui.floor import machine
from dealer_ui.table.app import create_app
from dealer_ui.table.pages import camera_for_overlay
from dealer_ui.web.auth import Auth
from hardware.camera.learner import Learner
from jumpbar.cli import _options
from jumpbar.cli._demo_devices import RIG_FILE, Wishes, fit_cameras, wishes, with_shaker
from jumpbar.live_devices import Cameras
from jumpbar.practice import Practice
from jumpbar.service import log_to_stderr, run_table
from jumpbar.settings import load_settings
from jumpbar.settings.file import ScratchSettings
from jumpbar.simulated import DEALER, SUPERVISOR, SimulatedTable
from simulators.bench import Bench
from simulators.camera import OverheadCamera
from simulators.clock import SteppableClock
from simulators.machine import SimulatedMachine
from simulators.page import simulator_page

DEMO_PINS = {DEALER: "1111", SUPERVISOR: "9999"}
ANSWER_FIRST_S = 0.2


@click.command()
@_options.port(8080)
@_options.simulated_data
@click.option("--seed", type=int, help="Throw the same dice every time.")
@_options.dice
@click.option(
    "--camera",
    "source",
    metavar="SOURCE",
    help="Read real dice: a webcam's number or path, `ribbon`, a stream, or a video file. "
    "With --referee, this camera is over a backgammon board; with --bets, the betting spots.",
)
@click.option("--shaker", metavar="PORT", help="Use a real shaker on this serial port.")
@click.option("--referee", is_flag=True, help="Open a game of backgammon that a camera referees.")
@click.option("--bets", is_flag=True, help="Seat players whose chips a camera reads.")
@_options.config
def command(
    port: int,
    data: Path | None,
    seed: int | None,
    dice: str,
    source: str | None,
    shaker: str | None,
    referee: bool,
    bets: bool,
    config: Path | None,
) -> None:
    """Run the whole table on simulated hardware, with a shift already open.

    It listens on this machine only. The sign-in screen shows the demo's PINs. A camera that
    --camera or the settings name is really used, and the table is still marked as a demo.

    \b
    Examples:
      jumpbar demo --camera 0             real dice under a webcam
      jumpbar demo --shaker COM3          your shaker shakes; the rest is simulated
      jumpbar demo --bets                 simulated players' chips under the bet camera
      jumpbar demo --referee              two simulated players at backgammon
      jumpbar demo --referee --camera 0   your own board under a webcam
    """
    log_to_stderr(logging.WARNING)
    settings = load_settings(config)
    chosen = click.get_current_context().get_parameter_source("dice") != ParameterSource.DEFAULT
    wished = wishes(settings, dice if chosen else None, source, referee=referee, bets=bets)
    wished = with_shaker(wished, settings, shaker, dice if chosen else None)
    while again_at := _run(wished, settings.house, config, data, seed, port):
        # A new scratch folder, so that starting afresh destroys nothing that was to be kept.
        data, port = None, again_at


def _run(
    wished: Wishes,
    house: House,
    config: Path | None,
    data: Path | None,
    seed: int | None,
    port: int,
) -> int | None:
    """Gives the port to start afresh on, if that is why it has stopped."""
    clock, afresh = SteppableClock(), threading.Event()

    def announce(url: str) -> None:
        nonlocal port
        port = urlsplit(url).port or port
        _announce(url)

    def start_afresh() -> None:
        if not afresh.is_set():
            afresh.set()
            threading.Timer(ANSWER_FIRST_S, signal.raise_signal, [signal.SIGTERM]).start()

    with ExitStack() as stack:
        folder = stack.enter_context(_options.folder_or_scratch(data))
        bench = stack.enter_context(Bench(wished.setup, clock, seed))
        if wished.shaker:
            bench.fit_shaker(wished.shaker)
        fit_cameras(bench, wished, house, folder, clock)
        simulated = stack.enter_context(SimulatedTable(folder, house, bench, clock))
        table, pins = simulated.table, PinBook(folder, clock)
        if not table.halt:  # a journal too damaged to read may be a live table's
            simulated.open_shift()
            for name, pin in DEMO_PINS.items():
                pins.set(name, pin)
            if wished.referee:
                _open_sitting(table)
        app = _app(simulated, auth := Auth(table, pins, shown_pins=DEMO_PINS), start_afresh)
        floor.install_settings(app, table, auth, ScratchSettings(config))
        stack.enter_context(closing(Practice(app, lambda: table.state.house)))
        if bench.camera:
            stack.enter_context(closing(Teacher(table, Learner(bench.camera)))).start()
        _start_players(bench, table)
        bench.start()
        run_table(table, simulated.turn, app, ("127.0.0.1", port), announce)
    return port if afresh.is_set() else None


def _start_players(bench: Bench, table: Table) -> None:
    if bench.board:
        bench.board.play_on(lambda: table.state)
    if bench.felt:
        bench.felt.play_on()


def _open_sitting(table: Table) -> None:
    """Unless the journal that is being carried on with is in the middle of something."""
    stake_cents = BACKGAMMON.terms(table.state.house).min_stake_cents
    with suppress(Refused):
        if table.state.playing.follower is None:
            table.submit(Order(SwitchGame(BACKGAMMON.name), DEALER))
        table.submit(Order(OpenSitting(stake_cents), DEALER))


def _app(simulated: SimulatedTable, auth: Auth, start_afresh: Callable[[], None]) -> Flask:
    table, devices, bench = simulated.table, simulated.devices, simulated.bench
    app = create_app(table, devices, auth, [simulator_page(bench, start_afresh)])
    app.register_blueprint(machine.blueprint(table, auth, SimulatedMachine(table.folder)))
    cameras = Cameras(bench.camera, bench.board_camera, bench.bet_camera)
    throw = bench.world.throw if isinstance(bench.camera, OverheadCamera) else None
    for routes in cameras.routes(table, auth, devices, table.folder / RIG_FILE, throw):
        app.register_blueprint(routes)
    if bench.board_camera:
        app.register_blueprint(camera_for_overlay(bench.board_camera.picture))
    return app


def _announce(url: str) -> None:
    click.echo(f"Dealer's screen   {url}/")
    click.echo(f"Player display    {url}/display")
    click.echo(f"Simulator         {url}/simulator")
    click.echo(f"Practice          {url}/practice")
    click.echo(f"Sign in as {DEALER} with PIN {DEMO_PINS[DEALER]}. Ctrl-C stops the demo.")
