"""What the commands that read pictures and videos share."""

import sys
from collections.abc import Callable, Iterable, Iterator

import click

from controller.refusal import Refused
from jumpbar.cli._progress import progress_bar
from vision.reading import Frame


def print_each(files: Iterable[str], lines_of: Callable[[str], Iterable[str]]) -> None:
    """A file that is refused is named on stderr, the rest are still read, and it exits 1."""
    failed = False
    for file in files:
        try:
            for line in lines_of(file):
                # Named, since a progress bar stands in for stdout to keep lines above itself.
                click.echo(line, sys.stdout)
        except Refused as refusal:
            click.ClickException(str(refusal)).show()
            failed = True
    if failed:
        raise click.exceptions.Exit(1)


def watch(file: str) -> Iterator[tuple[Frame, float]]:
    """A video's frames, with its progress shown on a terminal."""
    from hardware.camera.video import Video  # here, so that a photograph does not wait for FFmpeg

    video = Video(file, expected="a picture or a video")
    with progress_bar(file) as show:
        for frame, at_s in video:
            show(at_s, video.length_s or None)
            yield frame, at_s
