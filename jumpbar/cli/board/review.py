"""`jumpbar board review`."""

import sys
import time
import webbrowser
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click
from msgspec.structs import replace

from controller.devices.scenes import Corners
from controller.games.backgammon.camera.film import FollowedFilm
from controller.games.backgammon.review.books import as_tapped
from controller.games.backgammon.review.changes import checked_details
from controller.games.backgammon.review.folder import ReviewFolder
from controller.games.backgammon.review.session import Review
from controller.games.backgammon.review.sheet import MatchDetails
from controller.games.backgammon.terms import MAX_MATCH_LENGTH
from controller.records.scene_log import SUFFIX, read_scenes
from controller.refusal import Refused
from hardware.board_camera.stills import SceneStills, VideoStills
from hardware.board_camera.video import scenes_in
from jumpbar.cli import _options
from jumpbar.cli._progress import progress_bar
from jumpbar.cli.board import _corners

if TYPE_CHECKING:
    from flask import Flask

_HOST = "127.0.0.1"


@click.command()
@click.argument("videos", nargs=-1, required=True, metavar="VIDEO...")
@_corners.option
@click.option("-o", "--output", type=_options.NEW_FILE, required=True,
              metavar="FILE.mat", help="The match file, written at each change.")  # fmt: skip
@click.option("--match", "length", type=click.IntRange(0, MAX_MATCH_LENGTH), metavar="N",
              help="The match's length. It can be set on the page too.")  # fmt: skip
@click.option("--names", nargs=2, metavar="LIGHTER DARKER",
              help="The players, by the colour of their checkers.")  # fmt: skip
@click.option("--port", type=click.IntRange(0, 65535), default=0, metavar="N",
              help="The page's port. Without it, any that is free.")  # fmt: skip
def command(
    videos: tuple[str, ...],
    corners: Corners | None,
    output: Path,
    length: int | None,
    names: tuple[str, str] | None,
    port: int,
) -> None:
    """Transcribe a video, and mend what it could not see on a page in your browser.

    Several files are one recording, in order. A silent sitting's .scenes file will do too. Every
    change is saved, and the same command carries on from there.

    \b
    Example:
      jumpbar board review final.mp4 -o final.mat
    """
    from dealer_ui.web.server import serve, url_of  # slow to load

    if names:
        checked_details(MatchDetails(names))  # before the long read
    with reviewing(videos, output, corners, names, length) as app, serve(app, _HOST, port) as port:
        url = url_of(_HOST, port)
        click.echo(f"Mend {output} at {url}\nIt is saved as you go. Ctrl-C ends.")
        if sys.stdout.isatty():
            webbrowser.open(url)
        with suppress(KeyboardInterrupt):
            while True:
                time.sleep(1)  # on Windows, Ctrl-C does not end a wait on a lock


@contextmanager
def reviewing(
    videos: Sequence[str],
    output: Path,
    corners: Corners | None = None,
    names: tuple[str, str] | None = None,
    length: int | None = None,
) -> Iterator["Flask"]:
    from dealer_ui.games.backgammon.review import create_app

    folder = ReviewFolder(output, videos)
    with folder.held():
        film, stills, damage = _read(videos, corners, folder)
        with closing(stills):
            with progress_bar("Following the play"):
                if _is_a_tables(videos) and not folder.saved.written:
                    folder.saved.history = [as_tapped(film, read_scenes(videos[0]))]
                review = Review(film, folder, stills.length_s, damage)
            if not folder.saved.written:
                raise Refused(damage or f"{videos[0]}: {review.state().unwritten}")
            review.take_options(names, length)
            yield create_app(review, stills.jpeg_at)


def _is_a_tables(videos: Sequence[str]) -> bool:
    return len(videos) == 1 and Path(videos[0]).suffix == SUFFIX


def _read(
    videos: Sequence[str], corners: Corners | None, folder: ReviewFolder
) -> tuple[FollowedFilm, VideoStills | SceneStills, str | None]:
    if _is_a_tables(videos):
        film = FollowedFilm(replace(it, jpeg=None) for it in read_scenes(videos[0]))
        return film, SceneStills(read_scenes(videos[0])), None
    if (scenes := folder.scenes(corners)) is None:
        with progress_bar(videos[0]) as show:
            scenes = folder.keep_scenes(scenes_in(videos, corners, show), corners)
    film = FollowedFilm(scenes)
    end_s = film.scene(-1).at_s if scenes.packed else 0.0
    return film, VideoStills(videos, end_s), scenes.damage
