"""`jumpbar restore`."""

from functools import partial
from pathlib import Path

import click

from controller.records.backup import restore
from hardware.clock import SystemClock
from jumpbar.cli import _options
from jumpbar.cli._progress import with_progress


@click.command()
@click.argument("backup", type=click.Path(exists=True, file_okay=False, path_type=Path))
@_options.data
@_options.table_config
@click.option(
    "--replace", is_flag=True, help="Move the journal that is there aside; it is never deleted."
)
def command(backup: Path, data: Path, config: Path | None, replace: bool) -> None:
    """Verify BACKUP, and bring its table back, with the rules that it last played by.

    Play since the backup is not in it. `jumpbar pit restore` may have more.
    """
    watch = partial(with_progress, doing="Verifying")
    put_back = partial(_options.restore_set_up, config, data)
    label, photos, aside, pins_damaged, set_up_damaged = restore(
        backup, data, SystemClock(), put_back, watch, replace=replace
    )
    click.echo(
        f"Restored {label.table_name} as of {label.made_at.astimezone():%Y-%m-%d %H:%M}, "
        f"and verified it: {label.rows:,} rows and {photos:,} photographs."
    )
    if photos < label.photos:
        click.echo(f"{label.photos - photos:,} of its photographs are missing or damaged.")
    if pins_damaged:
        click.echo("Its PINs were damaged: give new ones with `jumpbar staff pin`.")
    if set_up_damaged:
        click.echo(f"Missing or damaged, and left out: {', '.join(set_up_damaged)}.")
    if aside:
        click.echo(f"The journal that was there is kept in {aside}.")
    click.echo(f"Head hash: {label.head}")
    click.echo("Count the tray before play goes on.")
