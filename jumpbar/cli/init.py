"""`jumpbar init`."""

import secrets
from contextlib import closing
from pathlib import Path

import click

from controller.floor.commands import EnrolStaff, SetSolo
from controller.floor.pins import PinBook, check_digits
from controller.floor.state import Role
from controller.journal.files import JOURNAL_FILE
from controller.journal.writer import Journal
from controller.messages import MAX_NAME_CHARS, check_text
from controller.records.history import state_in
from controller.refusal import Refused
from controller.table.order import Order
from controller.table.table import Table
from hardware.clock import SystemClock
from jumpbar.cli import _options
from jumpbar.settings import FILE_NAME, load_settings
from jumpbar.settings.file import create


@click.command()
@click.argument("folder", metavar="DIR", type=_options.FOLDER)
@click.option("--supervisor", default="Supervisor", show_default=True, help="The first one's name.")
@click.option("--pin", help="Their four digits. Left out, a random PIN is made and shown once.")
@click.option("--solo", is_flag=True, help="A table for one person: no second signature or count.")
@click.option("--on-screen", is_flag=True, help="Enrol nobody: first run is at the touch screen.")
def command(folder: Path, supervisor: str, pin: str | None, solo: bool, on_screen: bool) -> None:
    """Set up a live table in DIR: commented settings, a journal, and a first supervisor.

    Settings that are already there are kept, and a table that has staff is left alone.
    """
    if on_screen and pin is not None:
        raise Refused("With --on-screen the first supervisor chooses a PIN there: leave --pin out.")
    name = check_text(supervisor, "the supervisor's name", MAX_NAME_CHARS)
    chosen = f"{secrets.randbelow(10_000):04}" if pin is None else pin
    check_digits(chosen)
    config = folder / FILE_NAME
    if not config.exists():
        create(config)
    settings, clock = load_settings(config), SystemClock()
    if (settings.data / JOURNAL_FILE).exists() and state_in(settings.data).floor.staff:
        raise Refused(f"{folder} is already a table. `jumpbar staff` changes its people.")
    with closing(Table(Journal(settings.data), clock, settings.house, simulated=False)) as table:
        table.check_running()
        if solo != table.state.floor.solo:
            table.submit(Order(SetSolo(solo)))
        if not on_screen:
            # The PIN comes first: stopped between the two, `init` can simply be run again.
            PinBook(settings.data, clock).set(name, chosen)
            table.submit(Order(EnrolStaff(name, Role.SUPERVISOR)))
    if on_screen:
        click.echo("The first person at the table's own screen sets it up and supervises it.")
    elif pin is None:
        click.echo(f"{name}'s PIN is {chosen}. Note it now: it is not shown again.")
    click.echo(f"Start it, and choose its devices on the screen: jumpbar run --config {config}")
