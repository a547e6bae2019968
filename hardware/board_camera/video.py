"""The scenes of a recorded game."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from pathlib import Path

from controller.devices.scenes import BoardScene, Corners
from controller.records.scene_log import SUFFIX, read_scenes
from controller.refusal import Refused
from hardware.board_camera.watcher import GLANCE_S, Readers, SceneWatcher
from hardware.camera.video import Video

MAX_SEARCH_S = 120.0
TIME_LAPSE_S = 0.4  # between frames; nothing can be seen to move in such a video


def lengths_s(paths: Sequence[str | Path]) -> list[float]:
    """Each file's times follow on from those before it. Refuses a file that is no video."""
    lengths = []
    for path in paths:
        with closing(Video(path)) as video:
            lengths.append(video.length_s)
    return lengths


def scenes_in(
    paths: Sequence[str | Path],
    corners: Corners | None,
    show_progress: Callable[[float, float | None], None],
) -> Iterator[BoardScene]:
    """The files are one recording. Refuses one that is no video, or has no board in it.

    A table's own file of scenes may stand in for them.
    """
    if len(paths) == 1 and Path(paths[0]).suffix == SUFFIX:
        yield from read_scenes(paths[0])
        return
    lengths, watcher = lengths_s(paths), SceneWatcher(Readers(), corners)
    start_s = 0.0
    for path, length_s in zip(paths, lengths, strict=True):
        frame, last_s = None, start_s
        with closing(Video(path)) as video:
            for frame, since_s in video.glances(GLANCE_S):
                at_s = start_s + since_s
                show_progress(at_s, sum(lengths) or None)
                if scene := watcher.see(frame, at_s, still=at_s - last_s >= TIME_LAPSE_S):
                    yield scene
                last_s = at_s
                if watcher.geometry is None and since_s > MAX_SEARCH_S:
                    raise Refused(
                        f"{path}: no backgammon board was found in the first {MAX_SEARCH_S:.0f} "
                        "seconds. Trim the start, or give --corners."
                    )
        if watcher.geometry is None or frame is None:
            raise Refused(f"{path}: no backgammon board was found in the video.")
        if scene := watcher.see(frame, last_s, still=True):  # no later frame shows it to be at rest
            yield scene
        watcher.interrupt()
        start_s = max(start_s + length_s, last_s + GLANCE_S)
