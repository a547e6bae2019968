"""`jumpbar match`: referee or analyse a backgammon transcript, or export one from the journal."""

import os
from pathlib import Path
from typing import BinaryIO

import click
import msgspec
from rich.table import Table
from rich.text import Text

from controller.games.backgammon.analysis import findings
from controller.games.backgammon.analysis.gnubg import GAME_LIMIT_S, PLIES, Gnubg
from controller.games.backgammon.game import BACKGAMMON
from controller.games.backgammon.transcript.check import CheckedGame, courses, referee
from controller.games.backgammon.transcript.course import describe_gaps
from controller.games.backgammon.transcript.read import MAX_BYTES, GameRecord, read_transcript
from controller.games.backgammon.transcript.write import export_mat
from controller.journal.reader import JournalReader
from controller.records.history import each_row
from controller.refusal import Refused
from controller.table.replay import current
from jumpbar.cli import _analysis, _options
from jumpbar.formats.lines import blaming

MAX_THREADS = 8

_ENDINGS = {
    "bear_off": "borne off",
    "drop": "double dropped",
    "record": "as the file says",
    "settlement": "settled",
    "unfinished": "unfinished",
}

_jacoby = click.option(
    "--jacoby", is_flag=True, help="Apply the Jacoby rule if a money file does not say."
)


@click.group()
def command() -> None:
    """Referee, analyse and export backgammon transcripts (.mat)."""


@command.command()
@click.argument("file", type=click.File("rb"))
@_jacoby
@_options.as_json
def check(file: BinaryIO, jacoby: bool, as_json: bool) -> None:
    """Replay a transcript: each game's result, every illegal play, and any missing turns.

    FILE is in the Jellyfish layout that GNU Backgammon, eXtreme Gammon and the online servers
    write, or - for standard input. Illegal plays are listed and stand; they do not fail the check.
    """
    with blaming(_name_of(file)):
        records = _read(file)
        verdicts = referee(records, jacoby)
    if as_json:
        click.echo(msgspec.json.format(msgspec.json.encode({"games": verdicts}), indent=0))
    else:
        _report(records, verdicts)


@command.command()
@click.argument("file", type=click.File("rb"))
@_jacoby
@click.option(
    "--plies",
    type=click.IntRange(0, 3),
    default=PLIES,
    show_default=True,
    help="How many rolls to look ahead. 0 is rough, and much quicker.",
)
@click.option(
    "--time-limit",
    type=click.IntRange(1, 86_400),
    default=GAME_LIMIT_S,
    show_default=True,
    help="Seconds for each game. One that takes longer is left out.",
)
@_options.as_json
def analyse(file: BinaryIO, jacoby: bool, plies: int, time_limit: int, as_json: bool) -> None:
    """Have GNU Backgammon judge a transcript: error rates, luck and the worst decisions.

    FILE is as for `check`. A game takes a few seconds.
    """
    with blaming(_name_of(file)):
        games = list(courses(_read(file), jacoby))
    gnubg = Gnubg(plies=plies, limit_s=time_limit, threads=min(os.cpu_count() or 1, MAX_THREADS))
    analysis = findings.summarise(
        [(game, findings.analyse(game, gnubg)) for game in _analysis.counted(games)]
    )
    if not analysis.games:
        raise Refused(f"{_name_of(file)}: {analysis.notes[0]}")
    (_analysis.print_json if as_json else _analysis.print_words)(analysis)


@command.command()
@_options.data
@click.option("--sitting", type=click.IntRange(min=1), help="Its number; by default the latest.")
@click.option("--game", type=click.IntRange(min=1), help="Only this game of the sitting.")
@click.option(
    "--output",
    "-o",
    type=_options.NEW_FILE,
    help="Write this new file, instead of standard output.",
)
def export(data: Path, sitting: int | None, game: int | None, output: Path | None) -> None:
    """Write a sitting, a match or one game as a Jellyfish .mat file.

    Corrections are applied and void games left out. The table may be running.
    """
    with JournalReader(data) as journal:
        journal.check_chain()
        state, _ = current(journal)
        number = sitting or state.of(BACKGAMMON).sittings
        if not number:
            raise Refused(f"No backgammon has been played at the table in {data}.")
        mat = export_mat(each_row(journal, BACKGAMMON, number), state.house.money, game).encode()
    if output is None:
        click.echo(mat, nl=False)
    else:
        with output.open("xb") as file:
            file.write(mat)


def _read(file: BinaryIO) -> list[GameRecord]:
    return read_transcript(file.read(MAX_BYTES + 1), _name_of(file))


def _name_of(file: BinaryIO) -> str:
    return getattr(file, "name", "<stdin>")


def _report(records: list[GameRecord], verdicts: list[CheckedGame]) -> None:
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
        remarks += [describe_gaps(verdict.game, verdict.gaps)] if verdict.gaps else []
    if not any(verdict.illegal for verdict in verdicts):
        noted = any(verdict.notes or verdict.gaps for verdict in verdicts)
        remarks.append("Nothing else is amiss." if noted else "No illegal play was found.")
    _analysis.print_tables(table)
    click.echo("\n" + "\n".join(remarks))


def _name(record: GameRecord, player: int | None) -> str:
    return "" if player is None else _analysis.shown_name(record.names[player], player)
