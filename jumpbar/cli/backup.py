"""`jumpbar backup`."""

from functools import partial
from pathlib import Path

import click

from controller.floor.pins import PINS_FILE
from controller.records.backup import back_up
from hardware.clock import SystemClock
from jumpbar.cli import _options
from jumpbar.cli._progress import with_progress


@click.command()
@click.argument("backup", type=_options.FOLDER)
@_options.data
def command(backup: Path, data: Path) -> None:
    """Copy a table's journal, PINs and photographs into BACKUP, a new or empty folder.

    The table may be playing. The copy is verified, and a damaged journal is refused.
    """
    label = back_up(data, backup, SystemClock(), partial(with_progress, doing="Verifying"))
    click.echo(
        f"Backed up {label.table_name} to {backup}, and verified it: "
        f"{label.rows:,} rows and {label.photos:,} photographs."
    )
    if label.pins_damaged:
        click.echo(
            f"The PINs are not in it: {data / PINS_FILE} cannot be read. "
            "Remove that file, and give new PINs with `jumpbar staff pin`.",
            err=True,
        )
    click.echo(f"Head hash: {label.head}")
