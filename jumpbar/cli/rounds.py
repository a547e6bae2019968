"""`jumpbar rounds`."""

from pathlib import Path

import click

from controller.journal.reader import JournalReader
from controller.table.history import finished_rounds
from jumpbar.cli import _options
from jumpbar.script.output import Output


@click.command()
@_options.data
@_options.as_json
def command(data: Path, as_json: bool) -> None:
    """List a table's finished rounds, with any corrections applied.

    The lines are those that `play` prints. The table may be running.
    """
    output = Output(as_json=as_json)
    with JournalReader(data) as journal:
        round_ = None
        for round_ in finished_rounds(journal):
            output.round(round_)
    if round_ is None:
        output.remark("No round of Casino Backgammon has been finished.")
