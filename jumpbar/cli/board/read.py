"""`jumpbar board read`: the position and the dice in photographs of a backgammon board."""

import json
from collections.abc import Iterator

import click
import numpy as np

from controller.refusal import Refused
from hardware.camera.files import load_picture
from jumpbar.cli._pictures import print_each
from jumpbar.cli.board import _corners
from vision.board.dice import BoardDiceReader
from vision.board.geometry import Corners
from vision.board.reader import BoardReader
from vision.board.reading import BoardReading, NoBoard
from vision.reading import Frame

Roll = tuple[int, int] | None


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@_corners.option
@click.option("--json", "as_json", is_flag=True, help="Print each line as JSON.")
def command(files: tuple[str, ...], corners: Corners | None, as_json: bool) -> None:
    """Read the checkers and the dice in photographs of a board.

    Prints a line for each: the top and bottom points from left to right, positive for the
    lighter colour; the bar, lighter then darker; and the dice. A refusal says where the doubt
    is, and exits 0. A file that cannot be opened or shows no board is named on stderr, the rest
    are still read, and the exit status is 1.

    \b
    Examples:
      jumpbar board read position.jpg
      jumpbar board read --corners .1,.05,.9,.05,.9,.95,.1,.95 --json *.jpg
    """
    checkers, dice = BoardReader(), BoardDiceReader()

    def lines_of(file: str) -> Iterator[str]:
        frame = load_picture(file)
        try:
            reading = checkers.read(frame, _corners.in_pixels(corners, frame))
        except NoBoard as error:
            raise Refused(f"{file}: {error}.") from error
        roll = dice.read(frame, reading.geometry).roll
        yield (
            _json_line(file, frame, reading, roll) if as_json else _plain_line(file, reading, roll)
        )

    print_each(files, lines_of)


def _json_line(file: str, frame: Frame, reading: BoardReading, roll: Roll) -> str:
    layout = reading.layout
    corners = np.array(reading.geometry.corners) / frame.shape[1::-1]
    line = {
        "file": file,
        "top": layout and layout.top,
        "bottom": layout and layout.bottom,
        "bar": layout and layout.bar,
        "dice": roll,
        "corners": corners.round(4).tolist(),
    }
    return json.dumps(line if layout else line | {"reason": reading.reason})


def _plain_line(file: str, reading: BoardReading, roll: Roll) -> str:
    name = click.format_filename(file)
    dice = f"{roll[0]} {roll[1]}" if roll else "not read"
    if not (layout := reading.layout):
        return f"{name}: refused. {reading.reason} Dice {dice}."
    parts = {"top": layout.top, "bottom": layout.bottom, "bar": layout.bar}
    counts = "; ".join(f"{part} {' '.join(map(str, row))}" for part, row in parts.items())
    return f"{name}: {counts}; dice {dice}"
