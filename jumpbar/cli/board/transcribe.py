"""`jumpbar board transcribe`."""

import json
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from controller.devices.scenes import Corners
from controller.games.backgammon.camera.film import FilmFollower, Settled
from controller.games.backgammon.camera.recording import (
    DoubtLine,
    Recording,
    RecordLine,
    on_a_clock,
)
from controller.games.backgammon.camera.turns import name_roll
from controller.games.backgammon.commands import COLOURS
from controller.games.backgammon.review.changes import checked_details
from controller.games.backgammon.review.sheet import MatchDetails
from controller.games.backgammon.terms import MAX_MATCH_LENGTH
from controller.games.backgammon.transcript.write import write_mat
from controller.refusal import Refused
from hardware.board_camera.video import scenes_in
from jumpbar.cli import _options
from jumpbar.cli._progress import progress_bar
from jumpbar.cli.board import _corners


@click.command()
@click.argument("videos", nargs=-1, required=True, metavar="VIDEO...")
@_corners.option
@click.option("-o", "--output", type=_options.NEW_FILE,
              metavar="FILE.mat", help="Also write the games to this new match file.")  # fmt: skip
@click.option("--match", "length", type=click.IntRange(0, MAX_MATCH_LENGTH), default=0,
              metavar="N", help="The match's length. Without it, they play for money.")  # fmt: skip
@click.option("--names", nargs=2, default=COLOURS, metavar="LIGHTER DARKER",
              help="The players, by the colour of their checkers.")  # fmt: skip
@click.option("--json", "as_json", is_flag=True, help="Print each line as JSON.")
def command(
    videos: tuple[str, ...],
    corners: Corners | None,
    output: Path | None,
    length: int,
    names: tuple[str, str],
    as_json: bool,
) -> None:
    """Follow a game or a match in a video. Several files are one recording, in order.

    Prints a line for each turn, and one for whatever could not be followed. It never guesses a
    play. The video may start and stop in mid game. To mend what it missed, use `board review`.

    \b
    Examples:
      jumpbar board transcribe final.mp4 --match 7 --names Ann Bob -o final.mat
      jumpbar board transcribe --json 00001.MTS 00002.MTS
    """
    if output:
        _check_output(output, videos)
    names = checked_details(MatchDetails(names)).names
    recording, doubts = Recording(names, length), []
    try:
        for line in recording.take(_follow(videos, corners)):
            # Named, since a progress bar stands in for stdout to keep lines above itself.
            click.echo(_as_json(line) if as_json else _in_words(line, names), sys.stdout)
            doubts += [f"; {_in_words(line, names)}\n"] if isinstance(line, DoubtLine) else []
    finally:  # a video that is damaged near its end has still given its games
        if output and recording.games:
            games = write_mat(recording.events, cut_short=recording.cut_short)
            with output.open("xb") as file:
                file.write(("".join(doubts) + games).encode())
    if output and not recording.games:
        raise Refused(f"{videos[0]}: no turn could be followed, so {output} was not written.")


def _check_output(output: Path, videos: Sequence[str]) -> None:
    if not output.parent.is_dir():
        raise Refused(f"{output}: there is no folder {output.parent}.")
    if output.exists() and any(Path(it).exists() and output.samefile(it) for it in videos):
        raise Refused(f"{output}: that is the video itself.")
    if output.exists():
        raise Refused(f"{output}: a file is there already. Move it, or give another name.")


def _follow(videos: Sequence[str], corners: Corners | None) -> Iterator[Settled]:
    follower, cube_seen = FilmFollower(), False
    try:
        with progress_bar(videos[0]) as show:
            for scene in scenes_in(videos, corners, show):
                cube_seen |= scene.cube is not None
                yield from follower.see(scene)
    except Refused:
        if follower.search.best.seating:
            yield from follower.finish()
        raise
    yield from follower.finish()
    if not cube_seen:
        click.echo("No doubling cube was seen, so no double is recorded.", err=True)


def _as_json(line: RecordLine) -> str:
    times = {
        key: round(it, 2) for key in ("at_s", "to_s") if (it := getattr(line, key)) is not None
    }
    if isinstance(line, DoubtLine):
        return json.dumps({"type": "unsure", **times, "reason": line.reason})
    keys = "game", "player", "dice", "play", "position"
    return json.dumps({"type": "turn", **{key: getattr(line, key) for key in keys}, **times})


def _in_words(line: RecordLine, names: tuple[str, str]) -> str:
    at = on_a_clock(line.at_s)
    if isinstance(line, DoubtLine):
        until = "" if line.to_s is None else f" until {on_a_clock(line.to_s)}"
        return f"{at} Unsure{until}. {line.reason}"
    roll = name_roll(line.dice)
    return f"{at} Game {line.game}, {names[line.player]} {roll}: {line.play or 'no move'}"
