"""A file of what the board's camera saw of one sitting, kept so that it can be followed again.

Each record is four bytes of length, then a scene as compressed MessagePack. One of no length marks
a restart of the table, after which times and stamps begin again.
"""

import logging
import os
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

import msgspec
from msgspec.structs import replace

from controller.devices.scenes import BoardScene
from controller.files.photos import free_bytes
from controller.refusal import Refused

FOLDER, SUFFIX = "recordings", ".scenes"
MAX_SCENE_BYTES = 4_000_000
MAX_FOLDER_BYTES = 2_000_000_000  # about twenty matches; the oldest make way
LEAST_FREE_BYTES = 1_000_000_000  # below this no photograph is kept, and a scene is under 1 KB
RESTART_S = 5.0
_STAMPS_A_RUN = 10**9
_LENGTH_BYTES = 4

log = logging.getLogger(__name__)


class SceneLog:
    """Appends to one sitting's file. A disk that fails is logged, and does not stop play."""

    def __init__(self, data: Path, name: str) -> None:
        self.name, self._path = name, data / FOLDER / f"{name}{SUFFIX}"
        self._opened, self._books = False, ""
        self._last: BoardScene | None = None

    def add_books(self, books: str) -> None:
        """If they have changed: with the last scene again, since no other may follow a tap."""
        if self._last and books not in ("", self._books):
            self._books = books
            self.add(replace(self._last, jpeg=None, blind_s=0.0, books=books))

    def add(self, scene: BoardScene) -> None:
        self._last = scene
        try:
            marker = b"" if self._opened else self._open()
            if scene.jpeg and free_bytes(self._path.parent) < LEAST_FREE_BYTES:
                scene = replace(scene, jpeg=None)
            record = zlib.compress(msgspec.msgpack.encode(scene), 1)
            with self._path.open("ab") as file:
                file.write(marker + len(record).to_bytes(_LENGTH_BYTES) + record)
            self._opened = True
        except OSError as error:
            log.error("A scene of %s was not saved: %s", self.name, error)
            self._opened = False

    def _open(self) -> bytes:
        self._path.parent.mkdir(exist_ok=True)
        others = (it for it in self._path.parent.glob(f"*{SUFFIX}") if it != self._path)
        kept_bytes = 0
        for other in sorted(others, key=os.path.getmtime, reverse=True):
            if (kept_bytes := kept_bytes + other.stat().st_size) > MAX_FOLDER_BYTES:
                other.unlink()
        with self._path.open("a+b") as file:  # a power cut may have left half a record
            file.seek(0)
            file.truncate(sum(_LENGTH_BYTES + len(it) for it in _records(file)))
        return bytes(_LENGTH_BYTES)


def read_scenes(path: str | Path) -> Iterator[BoardScene]:
    """With times that run on from 0, through any restarts."""
    shift_s, next_s, stamps = None, 0.0, 0
    try:
        with Path(path).open("rb") as file:
            for record in _records(file):
                if not record:
                    shift_s, stamps = None, stamps + _STAMPS_A_RUN
                    continue
                packed = zlib.decompressobj().decompress(record, MAX_SCENE_BYTES)
                scene = msgspec.msgpack.decode(packed, type=BoardScene)
                if shift_s is None:
                    shift_s, scene = next_s - scene.at_s, replace(scene, blind_s=RESTART_S)
                next_s = scene.at_s + shift_s + RESTART_S
                own = tuple(it + stamps for it in scene.stamps)
                yield replace(scene, at_s=scene.at_s + shift_s, stamps=own)
    except OSError as error:
        raise Refused(f"{path}: {error.strerror}.") from None
    except (zlib.error, msgspec.DecodeError):
        raise Refused(f"{path}: the recording is damaged at {next_s:.0f} s.") from None
    if not stamps:
        raise Refused(f"{path}: not a table's recording.")


def _records(file: BinaryIO) -> Iterator[bytes]:
    """Up to the first that is not whole."""
    while len(head := file.read(_LENGTH_BYTES)) == _LENGTH_BYTES:
        length = int.from_bytes(head)
        if length > MAX_SCENE_BYTES or len(record := file.read(length)) < length:
            return
        yield record
