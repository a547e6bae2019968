"""`jumpbar rounds`."""

from pathlib import Path

import click

from controller.games.casino.game import CASINO
from controller.games.casino.recall import as_it_ended
from controller.journal.reader import JournalReader
from controller.journal.recorded import local_time
from controller.records.history import recall
from controller.table.replay import current
from jumpbar.cli import _options
from jumpbar.formats.output import Output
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
        journal.check_chain()
        state, round_ = current(journal)[0], None
        rows = (recall(journal, CASINO, it) for it in range(1, state.of(CASINO).next_number))
        for round_, began in filter(None, map(as_it_ended, rows)):
            print_round(
                output,
                round_,
                state.house.money,
                at=local_time(began).isoformat(),
                dealer=began.actor,
                shooter=round_.shooter,
                stakes={seat: bet.stakes for seat, bet in round_.bets.items()},
                players=round_.players,
            )
    if round_ is None:
        output.remark("No round of Casino Backgammon has been finished.")
