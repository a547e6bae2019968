"""The dice photographs, named by the hashes in the journal, in a store that makes its own room."""

import hashlib
import re
import shutil
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from controller.files.disk import write_durably

DEFAULT_CAP_BYTES = 2_000 * 2**20
KEEP_FREE_BYTES = 250 * 2**20  # for the journal; more than the low-disk warning asks
NEWEST_KEPT = 50  # however full the disk is, for the round in play and a dispute over the last
MAX_DROPPED_AT_ONCE = 200  # since the writer loop waits


def free_bytes(folder: Path) -> int:
    return shutil.disk_usage(folder).free


class Photos:
    """Any thread may `load`; only the writer loop saves and drops."""

    def __init__(
        self,
        data_folder: Path,
        cap_bytes: int = DEFAULT_CAP_BYTES,
        free_bytes: Callable[[Path], int] = free_bytes,
    ) -> None:
        self._free_bytes = free_bytes
        self._folder = data_folder / "photos"
        self._cap_bytes = cap_bytes
        self._oldest_first: deque[tuple[str, int]] = deque()
        self._bytes = 0
        self._stocktaking: Future[list[tuple[str, int]]] | None = None

    def take_stock(self) -> Future[list[tuple[str, int]]]:
        """Call this before saving. A full store is slow to list, and no roll must wait for that."""
        pool = ThreadPoolExecutor(1, "photos")
        self._stocktaking = pool.submit(self._list)
        pool.shutdown(wait=False)
        return self._stocktaking

    def save(self, jpeg: bytes) -> str:
        """Store a photograph durably, dropping the oldest ones past the cap, and give its hash."""
        kept = self._kept()
        photo = hashlib.sha256(jpeg).hexdigest()
        if self.load(photo) is not None:
            return photo
        while not self._stocktaking and kept and self._bytes + len(jpeg) > self._cap_bytes:
            self._drop_oldest()
        self.make_room()
        path = self._path(photo)
        path.parent.mkdir(parents=True, exist_ok=True)
        write_durably(path, jpeg)
        kept.append((photo, len(jpeg)))
        self._bytes += len(jpeg)
        return photo

    def make_room(self) -> None:
        """Drop the oldest while the disk is short of space, whatever has filled it."""
        kept = self._kept()
        spare = 0 if self._stocktaking else len(kept) - NEWEST_KEPT
        for _ in range(min(spare, MAX_DROPPED_AT_ONCE)):
            if self._free_bytes(self._folder.parent) >= KEEP_FREE_BYTES:
                return
            self._drop_oldest()

    def load(self, photo: str) -> bytes | None:
        """The photograph, unless it has been dropped or no longer matches its hash."""
        if not re.fullmatch(r"[0-9a-f]{64}", photo):
            return None
        try:
            jpeg = self._path(photo).read_bytes()
        except OSError:
            return None
        return jpeg if hashlib.sha256(jpeg).hexdigest() == photo else None

    def _drop_oldest(self) -> None:
        oldest, size = self._oldest_first.popleft()
        self._bytes -= size
        with suppress(PermissionError):  # on Windows, while a screen is being sent it
            self._path(oldest).unlink(missing_ok=True)

    def _path(self, photo: str) -> Path:
        return self._folder / photo[:2] / f"{photo}.jpg"

    def _list(self) -> list[tuple[str, int]]:
        found = [(path.stat(), path.stem) for path in self._folder.glob("*/*.jpg")]
        found.sort(key=lambda each: each[0].st_mtime_ns)
        return [(photo, stat.st_size) for stat, photo in found]

    def _kept(self) -> deque[tuple[str, int]]:
        if self._stocktaking and self._stocktaking.done():
            listing, self._stocktaking = self._stocktaking, None
            sizes = dict(listing.result()) | dict(self._oldest_first)
            self._oldest_first, self._bytes = deque(sizes.items()), sum(sizes.values())
        return self._oldest_first
