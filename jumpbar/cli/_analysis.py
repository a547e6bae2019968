"""What `jumpbar match analyse` prints."""

import sys
from collections.abc import Iterator, Sequence

import click
import msgspec
from rich.console import Console
from rich.table import Table
from rich.text import Text

from controller.games.backgammon.analysis.findings import Analysis, Mistake
from controller.games.backgammon.board import facing
from controller.games.backgammon.ids import position_id
from controller.games.backgammon.transcript.course import Course
from jumpbar.cli._progress import with_progress

WORST = 10

_ERROR_KEYS = ("game", "move", "player", "played", "best", "loss", "dice")


def counted(games: Sequence[Course]) -> Iterator[Course]:
    """With a bar on a terminal, and a line for each game in a log."""
    for done, game in enumerate(with_progress(games, len(games), "Analysing")):
        if not sys.stderr.isatty():
            click.echo(f"Analysing game {done + 1} of {len(games)}", err=True)
        yield game


def print_json(analysis: Analysis) -> None:
    errors = [
        {key: getattr(error, key) for key in _ERROR_KEYS} | {"position": _position(error)}
        for error in analysis.errors
    ]
    record = msgspec.structs.asdict(analysis) | {"errors": errors}
    click.echo(msgspec.json.format(msgspec.json.encode(record), indent=0))


def print_words(analysis: Analysis) -> None:
    names = [shown_name(player.name, at) for at, player in enumerate(analysis.players)]
    players = Table("Player", "Mistake rate", "Rating", "Checkers", "Cube", "Luck", box=None)
    for name, player in zip(names, analysis.players, strict=True):
        rate = "" if player.error_rate is None else f"{player.error_rate:.1f}"
        lost = (f"{loss:.3f}" for loss in (player.checker_loss, player.cube_loss))
        players.add_row(Text(name), rate, player.rating, *lost, f"{player.luck:+.3f}")
    worst = Table("Game", "Move", "Player", "Roll", "Played", "Best", "Loss", box=None)
    for error in analysis.errors[:WORST]:
        roll = "-".join(map(str, error.dice or ()))
        cells = error.game, error.move, names[error.player], roll, error.played, error.best
        worst.add_row(*(Text(str(cell)) for cell in cells), f"{error.loss:.3f}")
    print_tables(players, "", worst if analysis.errors else "No error was found.", "")
    click.echo("Checkers, cube and loss are equity lost; the rate is thousandths of it a decision.")
    for note in analysis.notes:
        click.echo(note)


def print_tables(*tables: Table | str) -> None:
    """Through click, which can write anyone's name in any locale."""
    with (console := Console()).capture() as captured:
        console.print(*tables)
    click.echo(captured.get(), nl=False)


def shown_name(name: str, column: int) -> str:
    name = "".join(filter(str.isprintable, name))
    return name or ("the right column" if column else "the left column")


def _position(error: Mistake) -> str:
    """With the player who is on roll first, and that is the doubler where a double is answered."""
    on_roll = 1 - error.side if error.played in ("Take", "Drop") else error.side
    return position_id(facing(error.board, on_roll))
