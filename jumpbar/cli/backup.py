"""`jumpbar backup`."""

from functools import partial
from pathlib import Path

import click

from controller.floor.pins import PINS_FILE
from controller.records.backup import back_up
from hardware.clock import SystemClock
from jumpbar.cli import _options
from jumpbar.cli._progress import with_progress
from jumpbar.set_up import files_of
from jumpbar.settings import load_settings


@click.command()
@click.argument("backup", type=_options.FOLDER)
@_options.data
@_options.table_config
def command(backup: Path, data: Path, config: Path | None) -> None:
    """Copy a whole table into BACKUP, a new or empty folder.

    That is its journal, PINs, photographs, settings, logo and rig files.
    The table may be playing. The copy is verified, and a damaged journal is refused.
    """
    if config:
        load_settings(config)
    set_up = files_of(config or _options.settings_of(data))
    label = back_up(data, backup, SystemClock(), set_up, partial(with_progress, doing="Verifying"))
    click.echo(
        f"Backed up {label.table_name} to {backup}, and verified it: "
        f"{label.rows:,} rows and {label.photos:,} photographs."
    )
    if not label.set_up:
        click.echo("No settings were found: give --config to back up its devices too.", err=True)
    if label.pins_damaged:
        click.echo(
            f"The PINs are not in it: {data / PINS_FILE} cannot be read. "
            "Remove that file, and give new PINs with `jumpbar staff pin`.",
            err=True,
        )
    click.echo(f"Head hash: {label.head}")
