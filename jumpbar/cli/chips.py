"""`jumpbar chips`: stacks of chips in photographs."""

import json
from collections.abc import Iterator
from itertools import groupby

import click

from hardware.camera.files import load_picture
from jumpbar.cli._pictures import print_each
from vision.chips.counting import ChipDoubt
from vision.chips.photographs import StackReader
from vision.chips.planes import COLOURS

_ALSO_CALLED = {"gray": "grey", "violet": "purple"}


@click.group()
def command() -> None:
    """Read stacks of chips from pictures."""


def _colours(context: click.Context, option: click.Parameter, text: str) -> dict[str, str]:
    """The reader's name for each colour, and the user's."""
    words = text.replace(",", " ").split()
    colours = {_ALSO_CALLED.get(word.lower(), word.lower()): word for word in words}
    unknown = [word for colour, word in colours.items() if colour not in COLOURS]
    if unknown or not colours:
        problem = f"{unknown[0]} is not a colour that it knows" if unknown else "it is empty"
        raise click.BadParameter(f"{problem}. Choose from {', '.join(COLOURS)}.")
    return colours


@command.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option(
    "--colours",
    default=",".join(COLOURS[:5]),
    show_default=True,
    callback=_colours,
    help=f"The set's colours, out of {', '.join(COLOURS)}.",
)
@click.option("--json", "as_json", is_flag=True, help="Print each line as JSON.")
def read(files: tuple[str, ...], colours: dict[str, str], as_json: bool) -> None:
    """Read the stack of chips at the middle of each photograph.

    Prints a line for each: the chips' colours from the bottom up, or the reason for refusing to
    say. A refusal is an answer, and exits 0. A file that cannot be opened is named on stderr,
    the rest are still read, and the exit status is 1.

    \b
    Examples:
      jumpbar chips read bet.jpg
      jumpbar chips read --colours red,green,black,purple --json *.jpg
    """
    reader = StackReader()

    def lines_of(file: str) -> Iterator[str]:
        found = reader.read(load_picture(file), list(colours))
        chips = found if isinstance(found, ChipDoubt) else [colours[each] for each in found]
        yield (_json_line if as_json else _plain_line)(file, chips)

    print_each(files, lines_of)


def _json_line(file: str, chips: list[str] | ChipDoubt) -> str:
    if isinstance(chips, ChipDoubt):
        return json.dumps({"file": file, "chips": None, "reason": chips})
    return json.dumps({"file": file, "chips": chips})


def _plain_line(file: str, chips: list[str] | ChipDoubt) -> str:
    name = click.format_filename(file)
    if isinstance(chips, ChipDoubt):
        return f"{name}: refused. {chips}"
    runs = ", ".join(f"{len([*run])} {colour}" for colour, run in groupby(chips))
    return f"{name}: {runs or 'no stack'}"
