"""`jumpbar verify`."""

import re
from pathlib import Path

import click

from controller.journal.reader import JournalReader
from controller.journal.row import Damaged
from controller.records.verify import verify
from controller.refusal import Refused
from jumpbar.cli import _options
from jumpbar.cli._progress import with_progress


@click.command()
@_options.data
@click.option(
    "--head",
    metavar="HASH",
    help="A head hash from a report or a backup (12 digits or more), to detect lost rows.",
)
def command(data: Path, head: str | None) -> None:
    """Check a journal's hash chain, replay it, and balance its books.

    Exits 0 only if all hold; otherwise it names the first bad row. The table may be running.
    """
    sought = head.strip().lower() if head is not None else None
    if sought is not None and not re.fullmatch(r"[0-9a-f]{12,64}", sought):
        raise Refused(f"--head is 12 to 64 hexadecimal digits, not {head!r}.")
    # Unchecked, so that the first bad row is the one that is named.
    with JournalReader(data, checked=False) as journal:
        last, found = None, sought is None
        for last, _ in with_progress(verify(journal), journal.length(), "Verifying"):
            found = found or last.hash.startswith(sought or "")
        journal.check_pages()
    if last is None:
        raise Damaged("The journal has no rows.")
    if not found:
        raise Damaged(
            f"No row has the hash {sought}: the journal has been cut or rewritten, "
            f"and now ends at row {last.seq}."
        )
    click.echo(f"The chain, the replay and the books all hold, over {last.seq:,} rows.")
    click.echo(f"Head hash: {last.hash}")
