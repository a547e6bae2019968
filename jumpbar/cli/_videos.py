"""A video's frames for a command, with its progress shown on a terminal."""

import sys
from collections.abc import Iterator

from rich.console import Console
from rich.markup import escape
from rich.progress import Progress

from hardware.camera.files import Video
from vision.reading import Frame


def watch(file: str) -> Iterator[tuple[Frame, float]]:
    video = Video(file)
    with Progress(
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=sys.stdout.isatty(),  # results bound for a file must not join the bar
        disable=not sys.stderr.isatty(),
    ) as progress:
        task = progress.add_task(escape(file), total=video.length_s or None)
        for frame, at_s in video:
            progress.update(task, completed=at_s)
            yield frame, at_s
