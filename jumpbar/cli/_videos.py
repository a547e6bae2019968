"""A video's frames for a command, with its progress shown on a terminal."""

from collections.abc import Iterator

from hardware.camera.files import Video
from jumpbar.cli._progress import progress_bar
from vision.reading import Frame


def watch(file: str) -> Iterator[tuple[Frame, float]]:
    video = Video(file)
    with progress_bar(file) as show:
        for frame, at_s in video:
            show(at_s, video.length_s or None)
            yield frame, at_s
