"""`jumpbar read`: the dice in photographs and videos."""

import json
from collections.abc import Iterator

import click

from hardware.camera.files import is_picture, load_picture, load_rig
from jumpbar.cli._pictures import print_each, watch
from vision.dice.throws import throws_in
from vision.dice.tray import TrayReader
from vision.reading import DiceReading


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option("--dice", type=click.IntRange(1, 7), default=2, metavar="N", show_default=True,
              help="How many dice to expect.")  # fmt: skip
@click.option("--rig", metavar="FILE", help="A rig file from `jumpbar calibrate`.")
@click.option("--json", "as_json", is_flag=True, help="Print each line as JSON.")
def command(files: tuple[str, ...], dice: int, rig: str | None, as_json: bool) -> None:
    """Read the dice in photographs and videos.

    Prints a line for each photograph, and for each throw in a video: the faces in ascending
    order, or the reason for refusing to say. A refusal is an answer, and exits 0. A file that
    cannot be opened is named on stderr, the rest are still read, and the exit status is 1.

    \b
    Examples:
      jumpbar read throw.jpg
      jumpbar read --dice 5 --json evening.mp4
    """
    reader = TrayReader(load_rig(rig) if rig else None)
    line = _json_line if as_json else _plain_line
    print_each(files, lambda file: (line(file, *it) for it in _readings(file, reader, dice)))


def _readings(
    file: str, reader: TrayReader, dice: int
) -> Iterator[tuple[DiceReading, float | None]]:
    if is_picture(file):
        yield reader.read(reader.crop(load_picture(file)), dice), None
        return
    throw = None
    trays = ((reader.crop(frame), at_s) for frame, at_s in watch(file))
    for throw in throws_in(trays, reader.read, dice):
        yield throw.reading, throw.at_s
    if throw is None:
        click.echo(f"{file}: no throw was seen to come to rest (--dice is {dice}).", err=True)


def _json_line(file: str, reading: DiceReading, at_s: float | None) -> str:
    line: dict[str, object] = {"file": file, "faces": reading.faces and sorted(reading.faces)}
    if reading.refusal:
        line |= {"reason": reading.refusal.sentence, "cause": reading.refusal.cause}
    if at_s is not None:
        line["at_s"] = round(at_s, 2)
    return json.dumps(line)


def _plain_line(file: str, reading: DiceReading, at_s: float | None) -> str:
    where = click.format_filename(file) + ("" if at_s is None else f" at {at_s:.1f} s")
    if reading.refusal:
        return f"{where}: refused. {reading.refusal.sentence}"
    return f"{where}: {' '.join(map(str, sorted(reading.faces or ())))}"
