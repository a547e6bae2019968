"""Options and output that several commands share."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
FOLDER = click.Path(file_okay=False, path_type=Path)

as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON; money is in cents.")
data = click.option("--data", type=FOLDER, required=True, help="The table's data folder.")
config = click.option("--config", type=FILE, help="A settings file, instead of the defaults.")
simulated_data = click.option(
    "--data", type=FOLDER, help="Keep the journal here, or carry on with the one that is here."
)
dice = click.option(
    "--dice",
    type=click.Choice(["camera", "shaker", "manual", "both", "digits", "hand"], False),
    default="camera",
    show_default=True,
    help="What reads the dice: a camera over a shaker, a shaker that reports faces, the dealer, "
    "shaker and camera both, a two-digit reader, or a camera over hand throws.",
)


@contextmanager
def folder_or_scratch(folder: Path | None) -> Iterator[Path]:
    if folder:
        yield folder
    else:
        with tempfile.TemporaryDirectory(prefix="jumpbar-", ignore_cleanup_errors=True) as scratch:
            yield Path(scratch)
