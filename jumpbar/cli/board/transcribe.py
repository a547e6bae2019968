"""`jumpbar board transcribe`."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path

import click

from controller.devices.scenes import Corners
from controller.files.disk import replace_durably
from controller.games.backgammon.camera.recording import Followed, Line, Recording
from controller.games.backgammon.commands import COLOURS
from controller.games.backgammon.terms import MAX_MATCH_LENGTH
from controller.games.backgammon.transcript.write import write_mat
from controller.messages import MAX_NAME_CHARS, check_text, name_key
from controller.refusal import Refused
from hardware.board_camera.video import scenes_in
from jumpbar.cli._progress import progress_bar
from jumpbar.cli.board import _corners


@click.command()
@click.argument("video")
@_corners.option
@click.option("-o", "--output", type=click.Path(dir_okay=False, path_type=Path),
              metavar="FILE.mat", help="Also write the games as a match file.")  # fmt: skip
@click.option("--match", "length", type=click.IntRange(0, MAX_MATCH_LENGTH), default=0,
              metavar="N", help="The match's length. Without it, they play for money.")  # fmt: skip
@click.option("--names", nargs=2, default=COLOURS, metavar="LIGHTER DARKER",
              help="The players, by the colour of their checkers.")  # fmt: skip
@click.option("--json", "as_json", is_flag=True, help="Print each line as JSON.")
def command(
    video: str,
    corners: Corners | None,
    output: Path | None,
    length: int,
    names: tuple[str, str],
    as_json: bool,
) -> None:
    """Follow a game or a match in a video, from the opening position.

    Prints a line for each turn, and one for whatever could not be followed. It never guesses a
    play. The video may stop in mid game.

    \b
    Examples:
      jumpbar board transcribe final.mp4 --match 7 --names Ann Bob -o final.mat
      jumpbar board transcribe --json game.mp4
    """
    if output:
        _check_output(output, Path(video))
    first, second = (check_text(name, "a name", MAX_NAME_CHARS) for name in names)
    if name_key(first) == name_key(second):
        raise Refused(f"Both players are called {first}. Tell them apart.")
    recording, doubts = Recording((first, second), length), []
    try:
        for line in _follow(video, corners, recording):
            # Named, since a progress bar stands in for stdout to keep lines above itself.
            click.echo(_as_json(line) if as_json else _in_words(line, names), sys.stdout)
            doubts += [] if isinstance(line, Followed) else [f"; {_in_words(line, names)}\n"]
    finally:  # a video that is damaged near its end has still given its games
        if output and recording.games:
            replace_durably(output, ("".join(doubts) + write_mat(recording.events)).encode())
    if output and not recording.games:
        raise Refused(f"{video}: no turn could be followed, so {output} was not written.")


def _check_output(output: Path, video: Path) -> None:
    if not output.parent.is_dir():
        raise Refused(f"{output}: there is no folder {output.parent}.")
    if output.exists() and video.exists() and output.samefile(video):
        raise Refused(f"{output}: that is the video itself.")


def _follow(video: str, corners: Corners | None, recording: Recording) -> Iterator[Line]:
    with progress_bar(video) as show:
        for scene in scenes_in(video, corners, show):
            yield from recording.see(scene)
    yield from recording.finish()


def _as_json(line: Line) -> str:
    kind = "turn" if isinstance(line, Followed) else "unsure"
    return json.dumps({"type": kind, **line._asdict(), "at_s": round(line.at_s, 2)})


def _in_words(line: Line, names: tuple[str, str]) -> str:
    at = "{}:{:02}".format(*divmod(int(line.at_s), 60))
    if not isinstance(line, Followed):
        return f"{at} Unsure. {line.reason}"
    roll = "{}-{}".format(*line.dice)
    return f"{at} Game {line.game}, {names[line.player]} {roll}: {line.play or 'no move'}"
