"""`jumpbar board`: backgammon boards in pictures and videos."""

import click

from jumpbar.cli.board import read, review, transcribe


@click.group()
def command() -> None:
    """Read backgammon boards from pictures and videos."""


command.add_command(read.command, "read")
command.add_command(transcribe.command, "transcribe")
command.add_command(review.command, "review")
