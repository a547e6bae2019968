"""`jumpbar match`: referee a backgammon transcript, or export one from the journal."""

from pathlib import Path
from typing import BinaryIO

import click
import msgspec
from rich.console import Console
from rich.table import Table
from rich.text import Text

from controller.games.backgammon.game import BACKGAMMON
from controller.games.backgammon.transcript.check import Verdict, referee
from controller.games.backgammon.transcript.export import export_mat
from controller.games.backgammon.transcript.read import MAX_BYTES, Record, read_transcript
from controller.journal.reader import JournalReader
from controller.records.history import each_row
from controller.refusal import Refused
from controller.table.replay import current
from jumpbar.cli import _options

_ENDINGS = {
    "bear_off": "borne off",
    "drop": "double dropped",
    "record": "as the file says",
    "settlement": "settled",
    "unfinished": "unfinished",
}


@click.group()
def command() -> None:
    """Referee and export backgammon transcripts (.mat)."""


@command.command()
@click.argument("file", type=click.File("rb"))
@click.option("--jacoby", is_flag=True, help="Apply the Jacoby rule if a money file does not say.")
@_options.as_json
def check(file: BinaryIO, jacoby: bool, as_json: bool) -> None:
    """Replay a transcript: each game's result, and every illegal play.

    FILE is in the Jellyfish layout that GNU Backgammon, eXtreme Gammon and the online servers
    write, or - for standard input. Illegal plays are listed and stand; they do not fail the check.
    """
    try:
        records = read_transcript(file.read(MAX_BYTES + 1))
        verdicts = referee(records, jacoby)
    except Refused as refusal:
        raise Refused(f"{file.name}: {refusal}") from refusal
    if as_json:
        click.echo(msgspec.json.format(msgspec.json.encode({"games": verdicts}), indent=0))
    else:
        _report(records, verdicts)


@command.command()
@_options.data
@click.option("--sitting", type=click.IntRange(min=1), help="Its number; by default the latest.")
@click.option("--game", type=click.IntRange(min=1), help="Only this game of the sitting.")
@click.option(
    "--output",
    "-o",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write this new file, instead of standard output.",
)
def export(data: Path, sitting: int | None, game: int | None, output: Path | None) -> None:
    """Write a sitting, a match or one game as a Jellyfish .mat file.

    Corrections are applied and void games left out. The table may be running.
    """
    with JournalReader(data) as journal:
        journal.check_chain()
        number = sitting or current(journal)[0].of(BACKGAMMON).sittings
        if not number:
            raise Refused(f"No backgammon has been played at the table in {data}.")
        mat = export_mat(each_row(journal, BACKGAMMON, number), game).encode()
    if output is None:
        click.echo(mat, nl=False)
    else:
        with output.open("xb") as file:
            file.write(mat)


def _report(records: list[Record], verdicts: list[Verdict]) -> None:
    table = Table("Game", "Winner", "Points", "Cube", "Ending", box=None)
    remarks = []
    for record, verdict in zip(records, verdicts, strict=True):
        cells = verdict.game, _name(record, verdict.winner), verdict.points or "", verdict.cube
        table.add_row(*(Text(str(cell)) for cell in cells), _ENDINGS[verdict.ending])
        remarks += [
            f"Game {verdict.game}, move {play.move} (line {play.line}): illegal play by "
            f'{_name(record, play.player) or "a player"}, "{play.play}". {play.reason}'
            for play in verdict.illegal
        ]
        remarks += [f"Game {verdict.game}: {note}" for note in verdict.notes]
    if not any(verdict.illegal for verdict in verdicts):
        noted = any(verdict.notes for verdict in verdicts)
        remarks.append("Nothing else is amiss." if noted else "No illegal play was found.")
    Console().print(table)
    click.echo("\n" + "\n".join(remarks))


def _name(record: Record, player: int | None) -> str:
    if player is None:
        return ""
    name = "".join(filter(str.isprintable, record.names[player]))
    return name or ("the left column", "the right column")[player]
