"""`jumpbar backup`."""

from datetime import UTC, datetime
from functools import partial
from pathlib import Path

import click

from controller.records.backup import back_up
from jumpbar.cli import _options
from jumpbar.cli._progress import with_progress


@click.command()
@click.argument("backup", type=_options.FOLDER)
@_options.data
def command(backup: Path, data: Path) -> None:
    """Copy a table's journal, PINs and photographs into BACKUP, a new or empty folder.

    The table may be playing. The copy is verified, and a damaged journal is refused.
    """
    now = datetime.now(UTC).replace(microsecond=0)
    label = back_up(data, backup, now, partial(with_progress, doing="Verifying"))
    click.echo(
        f"Backed up {label.table_name} to {backup}, and verified it: "
        f"{label.rows:,} rows and {label.photos:,} photographs."
    )
    click.echo(f"Head hash: {label.head}")
