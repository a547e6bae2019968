"""Pictures, videos and rig files on disk. A file that cannot be used is refused by name."""

import os
import re
import stat
import warnings
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from controller.files.disk import replace_durably
from controller.refusal import Refused
from hardware.camera.containers import ends_soundly
from vision.dice.rig import MAX_RIG_BYTES, Rig, decode_rig, encode_rig
from vision.reading import Frame

MAX_PICTURE_BYTES = 400_000_000
MAX_JPEG_MEGAPIXELS = 80
MAX_MEGAPIXELS = 36  # of what is decoded whole, which takes up to 25 bytes a pixel
MIN_SIDE_PX = 32
MAX_VIDEO_BYTES = 16_000_000_000
MAX_VIDEO_MEGAPIXELS = 9  # 4K
MAX_LOST_FRAMES = 2000
WATCHED_FPS = 30  # rest is counted in frames, so a faster video is thinned to about this
ENOUGH_PX = 1600  # a JPEG with twice this on its short side is decoded smaller, and much faster

_PICTURE_FORMATS = ("JPEG", "PNG", "WEBP", "TIFF", "BMP", "GIF", "PPM")
# FFmpeg would also open text as a film, and follow the links in a playlist, so look first.
_VIDEO_START = re.compile(
    rb"....(ftyp|moov|mdat|wide|free)"  # MP4 and MOV
    rb"|RIFF....AVI |\x1aE\xdf\xa3|OggS"  # AVI, Matroska and WebM, Ogg
    rb"|\0\0\x01\xba|\0\0\0\x01[\x27\x67]",  # MPEG, and the bare H.264 that a Pi records
    re.DOTALL,
)
_HEIC_START = re.compile(rb"....ftyp(hei.|hev[cx]|m[is]f1|avi[fs])", re.DOTALL)  # MP4's still kin


def is_video(path: str | Path) -> bool:
    start = _first_bytes(path, 16)
    return bool(_VIDEO_START.match(start)) and not _HEIC_START.match(start)


def load_picture(path: str | Path) -> Frame:
    """The picture upright, in 8-bit colour."""
    _check_file(path, MAX_PICTURE_BYTES)
    if _HEIC_START.match(_first_bytes(path, 16)):
        raise Refused(
            f"{path}: HEIC and AVIF pictures cannot be read. Export it as a JPEG; an iPhone takes "
            "those once its camera's format is set to Most Compatible."
        )
    try:
        with warnings.catch_warnings(action="ignore"):  # of odd metadata, and of large pictures
            image = _decode(path)
        return _as_frame(image)
    except Image.DecompressionBombError:
        raise Refused(
            f"{path}: the picture is over the limit of {MAX_MEGAPIXELS} megapixels, or "
            f"{MAX_JPEG_MEGAPIXELS} megapixels for a JPEG. Save it smaller."
        ) from None
    except UnidentifiedImageError:
        raise Refused(
            f"{path}: not a picture that can be read (JPEG, PNG, WebP, TIFF, BMP, GIF or PNM)."
        ) from None
    except (OSError, SyntaxError, ValueError, EOFError, TypeError) as error:
        raise Refused(f"{path}: the picture is cut short or damaged ({error}).") from error


def _decode(path: str | Path) -> Image.Image:
    with Image.open(path, formats=_PICTURE_FORMATS) as image:
        if image.width * image.height > MAX_JPEG_MEGAPIXELS * 1_000_000:
            raise Image.DecompressionBombError
        if min(image.size) < MIN_SIDE_PX:
            raise Refused(f"{path}: the picture is under {MIN_SIDE_PX} pixels on a side.")
        image.draft(None, (ENOUGH_PX, ENOUGH_PX))
        if image.width * image.height > MAX_MEGAPIXELS * 1_000_000:
            raise Image.DecompressionBombError
        image.load()
        ImageOps.exif_transpose(image, in_place=True)
        return image


def _as_frame(image: Image.Image) -> Frame:
    if image.mode.startswith(("I", "F")):
        # Pillow would clip deep greys; and sensors often fill only 10 or 12 of the 16 bits.
        deep: Frame = np.nan_to_num(np.asarray(image, np.float32))
        grey: Frame = cv2.convertScaleAbs(deep, alpha=255 / (float(deep.max()) or 1))
        return cv2.cvtColor(grey, cv2.COLOR_GRAY2BGR)
    if image.has_transparency_data:
        clear = image if image.mode == "RGBA" else image.convert("RGBA")
        image = Image.new("RGB", clear.size, "grey")
        image.paste(clear, mask=clear)
    rgb = image if image.mode == "RGB" else image.convert("RGB")
    return cv2.cvtColor(np.asarray(rgb), cv2.COLOR_RGB2BGR)


class Video:
    """A video file's frames, each with its time in seconds. Read once."""

    def __init__(self, path: str | Path) -> None:
        _check_file(path, MAX_VIDEO_BYTES)
        if not is_video(path):
            raise Refused(f"{path}: not a video that can be read (MP4, MOV, AVI, MKV or WebM).")
        quieten_opencv()
        self._path = path
        self._capture = cv2.VideoCapture(str(Path(path).resolve()), cv2.CAP_FFMPEG)
        if not self._capture.isOpened():
            raise Refused(f"{path}: the video is cut short, damaged, or in an unknown coding.")
        get = self._capture.get
        pixels = get(cv2.CAP_PROP_FRAME_WIDTH) * get(cv2.CAP_PROP_FRAME_HEIGHT)
        if pixels > MAX_VIDEO_MEGAPIXELS * 1_000_000:
            raise Refused(
                f"{path}: frames are over the limit of {MAX_VIDEO_MEGAPIXELS} megapixels."
            )
        self._fps = fps if 1 <= (fps := get(cv2.CAP_PROP_FPS)) < 1000 else WATCHED_FPS
        self.length_s = max(0.0, get(cv2.CAP_PROP_FRAME_COUNT)) / self._fps

    def __iter__(self) -> Iterator[tuple[Frame, float]]:
        stride = max(1, round(self._fps / WATCHED_FPS))
        for count, _ in self._grabs():
            if count % stride == 0 and (frame := self._capture.retrieve()[1]) is not None:
                yield frame, count / self._fps

    def glances(self, every_s: float) -> Iterator[tuple[Frame, float]]:
        """Frames at least this far apart by the file's own times, however its frame rate varies."""
        due_s = 0.0
        for count, stamp_s in self._grabs():
            at_s = stamp_s or count / self._fps
            if at_s >= due_s and (frame := self._capture.retrieve()[1]) is not None:
                due_s = at_s + every_s
                yield frame, at_s

    def _grabs(self) -> Iterator[tuple[int, float]]:
        """Each frame's number, and its time if the file gives one. Its pixels cost extra."""
        count, reached_s = 0, 0.0
        while self._capture.grab():
            stamp_s = max(0.0, self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000)
            yield count, stamp_s
            count += 1
            # Where the frame rate varies, the count falls short but the file's own time does not.
            reached_s = max(count / self._fps, stamp_s)
        early = reached_s < self.length_s * 0.95 - 0.2
        damaged = count == 0 or (early and (self._goes_on() or not ends_soundly(self._path)))
        self.close()
        if damaged:
            raise Refused(f"{self._path}: the video is cut short or damaged at {reached_s:.1f} s.")

    def close(self) -> None:
        self._capture.release()

    def _goes_on(self) -> bool:
        """Whether frames follow the one that could not be decoded."""
        return any(self._capture.grab() for _ in range(MAX_LOST_FRAMES))


def quieten_opencv() -> None:
    """OpenCV and FFmpeg print warnings of their own about faults that we report in plain words."""
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    logging = getattr(cv2.utils, "logging", cv2)  # moved after OpenCV 4.11
    logging.setLogLevel(0)


def load_rig(path: str | Path) -> Rig:
    try:
        return decode_rig(_first_bytes(path, MAX_RIG_BYTES + 1))
    except ValueError as error:
        raise Refused(
            f"{path}: not a usable rig file: {error}. `jumpbar calibrate` makes one."
        ) from error


def save_rig(rig: Rig, path: Path) -> None:
    try:
        replace_durably(path, encode_rig(rig))
    except OSError as error:
        raise Refused(f"{path}: the rig cannot be saved: {error.strerror}.") from error


def _check_file(path: str | Path, max_bytes: int | None = None) -> None:
    try:
        status = Path(path).stat()
    except OSError as error:
        raise Refused(f"{path}: {error.strerror}.") from error
    if not stat.S_ISREG(status.st_mode):  # a pipe or a device could keep us waiting for ever
        raise Refused(f"{path}: not a file.")
    if status.st_size == 0:
        raise Refused(f"{path}: the file is empty.")
    if max_bytes and status.st_size > max_bytes:
        raise Refused(f"{path}: the file is over the limit of {max_bytes // 1_000_000:,} MB.")


def _first_bytes(path: str | Path, count: int) -> bytes:
    _check_file(path)
    try:
        with Path(path).open("rb") as file:
            return file.read(count)
    except OSError as error:
        raise Refused(f"{path}: {error.strerror}.") from error
