"""`jumpbar run`."""

import logging
from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

import click

from controller.floor.pins import PinBook
from controller.journal.files import holds_journal
from controller.journal.writer import Journal
from controller.refusal import Refused
from controller.table.table import Table
from dealer_ui import floor
from dealer_ui.floor import devices, machine
from dealer_ui.table.app import create_app
from dealer_ui.web.auth import Auth
from hardware.clock import SystemClock
from hardware.machine import LinuxMachine
from jumpbar.cli import _options
from jumpbar.device_jobs import DeviceJobs
from jumpbar.live_devices import LiveDevices, check_live
from jumpbar.practice import Practice
from jumpbar.rehearsal import rehearse
from jumpbar.retry_start import run_with_retries
from jumpbar.service import log_to_stderr, run_table
from jumpbar.set_up import files_of
from jumpbar.settings import Settings, load_settings
from jumpbar.settings.file import SettingsFile


@click.command()
@click.option(
    "--config", type=click.Path(path_type=Path), required=True, help="The file that `init` wrote."
)
@click.option("--stay-up", "stays", is_flag=True, help="If it cannot start, say why on its screen.")
@click.option(
    "--rehearse",
    "rehearses",
    is_flag=True,
    help="Only try a copy of the table, with no devices, and exit 0 if it deals.",
)
def command(config: Path, stays: bool, rehearses: bool) -> None:
    """Run a live table on its real devices. It never falls back to a simulator."""
    log_to_stderr(logging.WARNING if rehearses else logging.INFO)
    if rehearses or not stays:
        _options.FILE.convert(config, None, None)
    if rehearses:
        rehearse(_live_settings(config), partial(_deal, SettingsFile(config)))
        click.echo("A copy of the table deals.")
    elif stays:
        run_with_retries(config, lambda: _run(config), lambda url: click.echo(f"Waiting at {url}/"))
    else:
        _run(config)


def _run(config: Path) -> None:
    settings_file = SettingsFile(config, LinuxMachine().sticks)
    settings_file.finish_saving()
    _deal(settings_file, _live_settings(config), partial(_started, settings_file))


def _live_settings(config: Path) -> Settings:
    settings = load_settings(config)
    # A mistyped or unmounted folder must not quietly become a new table.
    if not holds_journal(settings.data):
        raise Refused(
            f"There is no table in {settings.data}. Check table.data in {config}, and that its "
            f"disk is mounted. For a new table, run `jumpbar init {config.parent}`."
        )
    check_live(settings, config)
    return settings


def _deal(settings_file: SettingsFile, settings: Settings, announce: Callable[[str], None]) -> None:
    clock = SystemClock()
    with ExitStack() as stack:
        table = Table(Journal(settings.data), clock, settings.house, simulated=False)
        stack.callback(table.close)
        auth = Auth(table, PinBook(settings.data, clock), hosts=settings.screen.hosts)
        live = stack.enter_context(closing(LiveDevices(table, auth, settings)))
        app = create_app(table, live.devices, auth)
        stack.enter_context(closing(Practice(app, lambda: table.state.house)))
        computer = LinuxMachine()
        floor.install_settings(app, table, auth, settings_file)
        save_host, set_up = settings_file.save_host, partial(files_of, settings_file.path)
        app.register_blueprint(machine.blueprint(table, auth, computer, save_host, set_up))
        jobs = stack.enter_context(closing(DeviceJobs(live, settings_file)))
        app.register_blueprint(devices.blueprint(table, auth, jobs))
        live.serve_in(app)
        if settings.pit:
            from controller.pit.forwarder import Forwarder  # needs the pit extra

            stack.enter_context(closing(Forwarder(table, settings.pit.url))).start()
        address = settings.screen.host, settings.screen.port
        run_table(table, live.turn, app, address, announce)


def _started(settings_file: SettingsFile, url: str) -> None:
    settings_file.keep_copy()
    click.echo(f"Dealing at {url}/")
