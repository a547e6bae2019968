"""`jumpbar rounds`."""

from pathlib import Path

import click

from controller.journal.reader import JournalReader
from jumpbar.cli import _options
from jumpbar.formats.output import Output
from jumpbar.games.casino.rounds import dealt_rounds
from jumpbar.games.casino.script import print_round


@click.command()
@_options.data
@_options.as_json
def command(data: Path, as_json: bool) -> None:
    """List a table's finished rounds, with any corrections applied.

    The lines are those that `play` prints; in JSON they also give each round's time, dealer,
    shooter, stakes and named players. The table may be running.
    """
    output = Output(as_json=as_json)
    with JournalReader(data) as journal:
        round_ = None
        for round_, at, dealer, money in dealt_rounds(journal):
            print_round(
                output,
                round_,
                money,
                at=at.isoformat(),
                dealer=dealer,
                shooter=round_.shooter,
                stakes={seat: bet.stakes for seat, bet in round_.bets.items()},
                players=round_.players,
            )
    if round_ is None:
        output.remark("No round of Casino Backgammon has been finished.")
