"""A phone or a network camera: RTSP, or motion JPEG over HTTP."""

import math
import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import suppress

import av
from av.container import InputContainer

from hardware.camera.settings import without_secrets
from hardware.camera.sources import CameraLost
from hardware.camera.video import MAX_VIDEO_MEGAPIXELS, FrameConverter, film_in
from vision.reading import Frame

TIMEOUTS_S = (8.0, 3.0)  # to open it, and for each frame
MAX_LAG_S = 1.5  # beyond the stream's least; any more, and an old throw could pass for a new one
_DRIFT = 0.001  # the most that its clock may run slow

_OPTIONS = {
    "protocol_whitelist": "rtsp,rtp,http,https,tcp,tls",
    "rtsp_transport": "tcp",  # a lost UDP packet would smear the dice
    "allowed_media_types": "video",
    "http_proxy": "none",
    "analyzeduration": "500000",
}


class StreamSource:
    """A thread drains it and keeps only the newest frame, so that no backlog builds up."""

    def __init__(self, url: str) -> None:
        self._name = without_secrets(url)
        scheme, _, rest = url.partition("://")
        # Only these two are live. Any other format over HTTP may be a recording or a playlist.
        kind = "rtsp" if scheme.lower() == "rtsp" else "mpjpeg"
        try:
            container = av.open(
                f"{scheme.lower()}://{rest}",
                "r",
                kind,
                container_options=_OPTIONS,
                timeout=TIMEOUTS_S,
                metadata_errors="replace",
            )
        except av.FFmpegError as error:
            raise self._lost(error) from None
        try:
            self._stream = film_in(container)
        except LookupError as error:
            container.close()
            raise self._lost(error) from None
        self._converter = FrameConverter(self._stream)
        self._newest: deque[av.VideoFrame | av.Packet[av.VideoStream]] = deque(maxlen=1)
        self._failure: Exception | None = None
        self._closed = False
        self._jpeg_decoder = av.CodecContext.create("mjpeg", "r")
        threading.Thread(target=self._drain, args=[container], name="stream", daemon=True).start()

    def grab(self) -> bool:
        if self._failure:
            raise self._failure
        if not self._newest:
            return False
        self._grabbed = self._newest.popleft()
        return True

    def retrieve(self) -> Frame | None:
        frame = self._grabbed
        with suppress(av.InvalidDataError, ValueError):
            if isinstance(frame, av.Packet):
                [frame] = self._jpeg_decoder.decode(frame)
            return None if frame.is_corrupt else self._converter.pixels(frame)
        return None

    def close(self) -> None:
        self._closed = True

    def _drain(self, container: InputContainer) -> None:
        try:
            with container:
                for each in self._arrivals(container):
                    if self._closed:
                        return
                    self._newest.append(each)
            raise EOFError("it has ended")
        except Exception as error:
            self._failure = self._lost(error)

    def _arrivals(
        self, container: InputContainer
    ) -> "Iterator[av.VideoFrame | av.Packet[av.VideoStream]]":
        """A JPEG stands alone, so it is decoded only if it is wanted."""
        is_jpeg = self._stream.codec_context.name == "mjpeg"
        least_lag_s = math.inf
        for packet in container.demux(self._stream):
            if self._closed:
                return
            if self._stream.width * self._stream.height > MAX_VIDEO_MEGAPIXELS * 1_000_000:
                raise ValueError(f"its frames are over {MAX_VIDEO_MEGAPIXELS} megapixels")
            if is_jpeg:
                yield from [packet] * bool(packet.size)
                continue
            with suppress(av.InvalidDataError):  # it was joined between two key frames
                for frame in self._stream.decode(packet):
                    if frame.pts is not None:
                        lag_s = time.monotonic() * (1 - _DRIFT) - frame.time
                        least_lag_s = min(least_lag_s, lag_s)
                        if lag_s - least_lag_s > MAX_LAG_S:
                            raise ValueError("it falls behind, so lower its resolution")
                    yield frame

    def _lost(self, error: Exception) -> Exception:
        """FFmpeg's own message holds the whole address, with its password."""
        if isinstance(error, av.ExitError):
            return TimeoutError(f"The stream {self._name} does not answer.")
        cause = error.strerror if isinstance(error, av.FFmpegError) else error
        return CameraLost(
            f"The stream {self._name} cannot be read: {cause}. Check its address and password, "
            "and that it sends RTSP or motion JPEG."
        )
