"""The frames of a video file. FFmpeg, through PyAV, decides what the file is."""

import math
import os
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import cast

import av
import numpy as np
from av.container import InputContainer
from av.stream import Disposition
from av.video.reformatter import VideoReformatter

from controller.refusal import Refused
from hardware.camera.files import check_file, is_picture
from vision.reading import Frame

MAX_VIDEO_BYTES = 64_000_000_000
MAX_VIDEO_MEGAPIXELS = 9  # 4K
WATCHED_S = 0.026  # rest is counted in frames, so a faster video is thinned to about 30 a second
MAX_GLITCH_S = 1.0  # damage that loses more than this could hide a throw or a play
_USUAL_FPS = 30
_MAX_HEADER_BYTES = 256  # between two packets; more were skipped as unreadable


class Video:
    """A file's frames, upright, each with its time in seconds from the first. Read once."""

    def __init__(self, path: str | Path, expected: str = "a video") -> None:
        check_file(path, MAX_VIDEO_BYTES)
        if is_picture(path):
            raise Refused(f"{path}: a picture, and not a video.")
        self._path = path
        # Given no name and no protocol, FFmpeg cannot take text for a film or follow a playlist.
        self._file = os.fdopen(os.open(path, os.O_RDONLY), "rb")
        try:
            self._container = av.open(
                self._file,
                "r",
                container_options={"protocol_whitelist": "none"},
                metadata_errors="replace",
            )
            self._stream = film_in(self._container)
        except (av.FFmpegError, OSError, LookupError):
            self._file.close()
            raise Refused(
                f"{path}: not {expected} that can be read, or its recording was cut short."
            ) from None
        if self._stream.width * self._stream.height > MAX_VIDEO_MEGAPIXELS * 1_000_000:
            self.close()
            raise Refused(
                f"{path}: frames are over the limit of {MAX_VIDEO_MEGAPIXELS} megapixels."
            )
        self._stream.thread_type = "AUTO"
        self._frame_s = 1 / float(self._stream.guessed_rate or _USUAL_FPS)
        self._tick_s = float(self._stream.time_base or 0)
        self._is_avi = self._container.format.name == "avi"
        self._at_s = self._packets_end_s = 0.0
        self._is_damaged = False  # since the last frame
        self.length_s = max(0, self._container.duration or 0) / av.time_base  # 0 if unsaid
        if self._is_avi:  # FFmpeg shortens the duration of one that is cut to what is left
            self.length_s = self._stream.frames * self._tick_s

    def __iter__(self) -> Iterator[tuple[Frame, float]]:
        return self.glances(WATCHED_S)

    def glances(self, every_s: float) -> Iterator[tuple[Frame, float]]:
        """Frames at least this far apart by the file's own times, however its frame rate varies."""
        due_s, converter = 0.0, FrameConverter(self._stream)
        try:
            for frame in self._timed(self._decoded(every_s)):
                if self._at_s >= due_s:
                    due_s = self._at_s + every_s
                    yield converter.pixels(frame), self._at_s
        except (av.FFmpegError, OSError):
            raise self._damage() from None
        finally:
            self.close()
        if not due_s or self._packets_end_s < self.length_s * 0.95 - 0.2:
            raise self._damage()

    def frames_near(self, start_s: float) -> Generator[tuple[Callable[[], Frame], float]]:
        """From a key frame near that time, until any damage. Each is converted when called."""
        converter, first_s = FrameConverter(self._stream), None
        with closing(self), suppress(av.FFmpegError, OSError, StopIteration, Refused):
            if start_s > 0:
                if (first_s := self._stamp_s(next(self._decoded(0)))) is None:
                    return
                self._container.seek(round((first_s + start_s) / self._tick_s), stream=self._stream)
            for frame in self._timed(self._decoded(0), first_s):
                yield partial(converter.pixels, frame), self._at_s

    def close(self) -> None:
        self._container.close()
        self._file.close()

    def _packets(self) -> "Iterator[av.Packet[av.VideoStream]]":
        """Those of the film. Sound may outlast it, so every stream counts toward the length."""
        early_s = min(self._container.start_time or 0, 0) / av.time_base
        hides_holes, next_byte = "matroska" in self._container.format.name, math.inf
        for packet in self._container.demux():
            if (stamp := packet.dts if packet.pts is None else packet.pts) is not None:
                at_s, at_byte = float(stamp * packet.time_base) - early_s, packet.pos or 0
                jumps = at_s - self._packets_end_s > MAX_GLITCH_S
                if hides_holes and jumps and at_byte - next_byte > _MAX_HEADER_BYTES:
                    raise self._damage()
                end_s = at_s + float((packet.duration or 0) * packet.time_base)
                self._packets_end_s = max(self._packets_end_s, end_s)
                next_byte = at_byte + packet.size
            if packet.stream is self._stream:
                yield cast("av.Packet[av.VideoStream]", packet)

    def _decoded(self, every_s: float) -> Iterator[av.VideoFrame]:
        """Skips frames that no other refers to, as long as each slot of time still gets one."""
        decoder, slot_s = self._stream.codec_context, 1.5 * every_s
        may_skip, slots = every_s >= 2 * self._frame_s, set[int]()
        for packet in self._packets():
            if may_skip and packet.pts is not None:
                slot = int(packet.pts * self._tick_s / slot_s)
                decoder.skip_frame = "NONREF" if slot in slots else "DEFAULT"
                slots.add(slot)
            try:
                yield from self._stream.decode(packet)
            except av.InvalidDataError:
                self._is_damaged = True

    def _stamp_s(self, frame: av.VideoFrame) -> float | None:
        stamp = frame.dts if self._is_avi else frame.pts  # AVI stores no time of showing
        return None if stamp is None else stamp * self._tick_s

    def _timed(
        self, frames: Iterator[av.VideoFrame], first_s: float | None = None
    ) -> Iterator[av.VideoFrame]:
        """Keeps `_at_s`, which never goes back, though the stamps of joined recordings do."""
        latest_s: float | None = None
        for frame in frames:
            if (stamp_s := self._stamp_s(frame)) is None:
                stamp_s = (latest_s or 0) + self._frame_s
            if latest_s is None and first_s is not None:  # the first frame after a seek
                self._at_s = stamp_s - first_s
            step_s = 0 if latest_s is None else stamp_s - latest_s
            if self._is_damaged and step_s > MAX_GLITCH_S:
                raise self._damage()
            self._at_s += self._frame_s if step_s < 0 else step_s
            self._is_damaged, latest_s = False, stamp_s
            yield frame

    def _damage(self) -> Refused:
        return Refused(f"{self._path}: the video is cut short or damaged at {self._at_s:.1f} s.")


def film_in(container: InputContainer) -> av.VideoStream:
    """Raises LookupError if it has only sound, or a cover picture, or no decoder."""
    films = [it for it in container.streams.video if not it.disposition & Disposition.attached_pic]
    if not (films and films[0].codec_context):
        raise LookupError("it holds no video")
    return films[0]


class FrameConverter:
    """Gives frames as a player would show them: upright, and with square pixels."""

    def __init__(self, stream: av.VideoStream) -> None:
        self._stretch = float(stream.sample_aspect_ratio or 1)
        self._reformatter = VideoReformatter()

    def pixels(self, frame: av.VideoFrame) -> Frame:
        width = round(frame.width * min(max(self._stretch, 0.5), 2))
        bgr = self._reformatter.reformat(frame, width, format="bgr24", threads=1).to_ndarray()
        return np.ascontiguousarray(np.rot90(bgr, round(frame.rotation / 90)))
