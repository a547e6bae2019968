"""A video's frames for a command, with its progress shown on a terminal."""

from collections.abc import Iterator

from jumpbar.cli._progress import progress_bar
from vision.reading import Frame


def watch(file: str) -> Iterator[tuple[Frame, float]]:
    from hardware.camera.video import Video  # here, so that a photograph does not wait for FFmpeg

    video = Video(file, expected="a picture or a video")
    with progress_bar(file) as show:
        for frame, at_s in video:
            show(at_s, video.length_s or None)
            yield frame, at_s
