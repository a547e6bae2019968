"""`jumpbar calibrate`: a rig file and advice, from a camera or from pictures of throws."""

import sys
import time
from pathlib import Path

import click
import msgspec
from msgspec.structs import replace

from controller.refusal import Refused
from hardware.camera.calibrator import Calibrator, finish
from hardware.camera.driver import DICE, CameraDriver
from hardware.camera.files import is_picture, load_picture, load_rig
from hardware.camera.opening import opener
from hardware.camera.settings import CameraSettings, check_source
from hardware.clock import SystemClock
from jumpbar.cli import _options
from jumpbar.cli._labels import load_labels
from jumpbar.cli._pictures import watch
from jumpbar.settings import load_settings
from vision.dice.calibration import Calibration, RigProgress
from vision.dice.learning import MAX_THROWS, MIN_THROWS
from vision.dice.reader import DiceReader
from vision.dice.rig import Tray
from vision.dice.throws import throws_in

POLL_S = 0.1


def _tray(_context: click.Context, _option: click.Parameter, text: str) -> Tray:
    try:
        edges = (float(edge.strip(" %")) / 100 for edge in text.split(","))
        named = dict(zip(Tray.__struct_fields__, edges, strict=True))
        return msgspec.convert(named, Tray)
    except (ValueError, msgspec.ValidationError):
        raise click.BadParameter(
            f"{text!r} is not LEFT,TOP,RIGHT,BOTTOM in percent from 0 to 100, at least 10 apart, "
            "such as 10,5,90,95."
        ) from None


@click.command()
@click.argument("files", metavar="[FILE]...", nargs=-1)
@click.option("--camera", metavar="SOURCE", help='A USB camera\'s number or path, or "ribbon".')
@click.option(
    "--labels",
    metavar="FILE.csv",
    type=_options.FILE,
    help="Learn from pictures whose faces are known: columns `file` and `faces`.",
)
@click.option("--config", type=_options.FILE, help="Use this table's camera, and its rig file.")
@click.option(
    "--tray",
    metavar="L,T,R,B",
    default="0,0,100,100",
    show_default=True,
    callback=_tray,
    help="The tray's left, top, right and bottom edges, in percent of the picture.",
)
@click.option(
    "--dice",
    type=click.IntRange(1, 7),
    help="Dice in each throw.  [default: 2, or as many as each label names]",
)
@click.option(
    "--throws",
    type=click.IntRange(MIN_THROWS, MAX_THROWS),
    default=5,
    show_default=True,
    help="How many throws to wait for, with --camera.",
)
@click.option(
    "--out",
    type=_options.NEW_FILE,
    help="Where to write the rig file.  [default: the table's own, or rig.json]",
)
def command(
    files: tuple[str, ...],
    camera: str | None,
    labels: Path | None,
    config: Path | None,
    tray: Tray,
    dice: int | None,
    throws: int,
    out: Path | None,
) -> None:
    """Make a rig file, and get advice on focus, light and dice size.

    Throw in front of a camera, or give photographs or videos of at least three throws from one
    fixed camera. With the rig, reading is faster and anything else in the tray is refused.
    With --labels it also learns these dice, and can then read faces that it would have doubted.
    A running table holds its camera: calibrate that from its own screen.

    \b
    Examples:
      jumpbar calibrate --config jumpbar.toml --tray 10,5,90,95
      jumpbar calibrate --out rig.json one.jpg two.jpg three.jpg
      jumpbar calibrate --labels throws.csv
    """
    settings = load_settings(config)
    fitted = settings.camera or CameraSettings()
    sources = bool(files) + (camera is not None) + (labels is not None)
    if config and not (sources or settings.camera):
        raise Refused(f"{config} has no [camera] section: add one, or give --camera.")
    if sources > 1 or not (sources or settings.camera):
        raise click.UsageError(
            "Give either --camera, --labels, or photographs or videos of throws."
        )
    out = out or settings.folder / fitted.rig
    if not out.parent.is_dir():
        raise Refused(f"{out}: there is no folder {out.parent}.")
    if out.exists() and out.suffix.lower() != ".json":
        load_rig(out)  # so that `--out *.jpg` is refused, and does not overwrite a photograph
    if labels:
        _from_labels(load_labels(labels, dice), tray, out)
    elif files:
        _from_files(tuple(dict.fromkeys(files)), tray, dice or DICE, out)
    else:
        fitted = replace(fitted, source=check_source(camera or fitted.source))
        _from_camera(fitted, tray, dice or DICE, throws, out)
    click.echo(f"Saved {out}.")


def _from_files(files: tuple[str, ...], tray: Tray, dice: int, out: Path) -> None:
    reader, calibration = DiceReader(), Calibration(tray)
    for file in files:
        if not is_picture(file):
            trays = ((tray.crop(frame), at_s) for frame, at_s in watch(file))
            rests = ((throw.frame, throw.reading) for throw in throws_in(trays, reader.read, dice))
        else:
            rests = ((crop, reader.read(crop, dice)) for crop in [tray.crop(load_picture(file))])
        for crop, reading in rests:
            calibration.add(crop, reading)
            click.echo(
                f"{click.format_filename(file)}: {_latest(calibration.progress)}", sys.stderr
            )
    _advise(calibration.progress)
    finish(calibration, out)


def _from_labels(labels: dict[Path, tuple[int, ...]], tray: Tray, out: Path) -> None:
    reader, calibration = DiceReader(), Calibration(tray)
    for file, faces in labels.items():
        calibration.teach(reader, tray.crop(load_picture(file)), faces)
        click.echo(f"{click.format_filename(file)}: {_latest(calibration.progress)}", sys.stderr)
    _advise(calibration.progress)
    finish(calibration, out)


def _from_camera(settings: CameraSettings, tray: Tray, dice: int, throws: int, out: Path) -> None:
    clock = SystemClock()
    camera = CameraDriver(opener(settings, clock, Path()), clock)
    calibrator = Calibrator(camera, out, dice)
    calibrator.start(tray)
    camera.frames.start()
    click.echo(f"Throw {dice} dice into the tray, {throws} times. Ctrl-C gives up.", err=True)
    try:
        _advise(_wait_for_throws(camera, calibrator, throws))
        calibrator.save()
    finally:
        camera.frames.close()


def _wait_for_throws(camera: CameraDriver, calibrator: Calibrator, throws: int) -> RigProgress:
    shown = calibrator.progress
    while progress := calibrator.progress:
        if progress is not shown:
            click.echo(f"{progress.read} of {throws}: {_latest(progress)}", err=True)
            shown = progress
        if progress.read >= throws or progress.refused >= 2 * throws:
            return progress
        if camera.trouble:
            raise Refused(camera.frames.cause)
        time.sleep(POLL_S)
    raise Refused("Too few throws came in a quarter of an hour, so nothing was saved.")


def _latest(progress: RigProgress) -> str:
    return progress.refusal or " ".join(map(str, progress.faces))


def _advise(progress: RigProgress) -> None:
    click.echo(f"Read {progress.read} of {progress.read + progress.refused} throws.")
    for advice in progress.advice:
        verdict = click.style("good", fg="green") if advice.good else click.style("poor", fg="red")
        click.echo(f"{advice.topic:<10} {verdict}  {advice.sentence}")
