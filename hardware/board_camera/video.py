"""The scenes of a recorded game."""

from collections.abc import Callable, Iterator
from pathlib import Path

from controller.devices.scenes import BoardScene, Corners
from controller.refusal import Refused
from hardware.board_camera.watcher import GLANCE_S, Readers, SceneWatcher
from hardware.camera.video import Video

MAX_SEARCH_S = 120.0
TIME_LAPSE_S = 0.4  # between frames; nothing can be seen to move in such a video


def scenes_in(
    path: str | Path, corners: Corners | None, show_progress: Callable[[float, float | None], None]
) -> Iterator[BoardScene]:
    """Refuses a file that is no video, or has no board in it."""
    video, last_s = Video(path), 0.0
    watcher, frame = SceneWatcher(Readers(), corners), None
    for frame, at_s in video.glances(GLANCE_S):
        show_progress(at_s, video.length_s or None)
        if scene := watcher.see(frame, at_s, still=at_s - last_s >= TIME_LAPSE_S):
            yield scene
        last_s = at_s
        if watcher.geometry is None and at_s > MAX_SEARCH_S:
            video.close()
            raise Refused(
                f"{path}: no backgammon board was found in the first {MAX_SEARCH_S:.0f} seconds. "
                "Trim the start, or give --corners."
            )
    if watcher.geometry is None or frame is None:
        raise Refused(f"{path}: no backgammon board was found in the video.")
    if scene := watcher.see(frame, last_s, still=True):  # no later frame can show it to be at rest
        yield scene
