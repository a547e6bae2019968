"""The dice photographs, named by the hashes in the journal, in a store of capped size."""

import hashlib
import os
import re
from collections import deque
from pathlib import Path

DEFAULT_CAP_BYTES = 2_000 * 2**20


class Photos:
    """Any thread may `load`; only the writer loop saves."""

    def __init__(self, data_folder: Path, cap_bytes: int = DEFAULT_CAP_BYTES) -> None:
        self._folder = data_folder / "photos"
        self._cap_bytes = cap_bytes
        self._oldest_first: deque[tuple[str, int]] | None = None
        self._bytes = 0

    def save(self, jpeg: bytes) -> str:
        """Store a photograph durably, dropping the oldest ones past the cap, and give its hash."""
        kept = self._kept()
        photo = hashlib.sha256(jpeg).hexdigest()
        if self.load(photo) is not None:
            return photo
        while kept and self._bytes + len(jpeg) > self._cap_bytes:
            oldest, size = kept.popleft()
            self._path(oldest).unlink(missing_ok=True)
            self._bytes -= size
        path = self._path(photo)
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("wb") as file:
            file.write(jpeg)
            file.flush()
            os.fsync(file.fileno())
        kept.append((photo, len(jpeg)))
        self._bytes += len(jpeg)
        return photo

    def load(self, photo: str) -> bytes | None:
        """The photograph, unless it has been dropped or no longer matches its hash."""
        if not re.fullmatch(r"[0-9a-f]{64}", photo):
            return None
        try:
            jpeg = self._path(photo).read_bytes()
        except OSError:
            return None
        return jpeg if hashlib.sha256(jpeg).hexdigest() == photo else None

    def _path(self, photo: str) -> Path:
        return self._folder / photo[:2] / f"{photo}.jpg"

    def _kept(self) -> deque[tuple[str, int]]:
        # Listed at the first save, so that a full store does not slow the start.
        if self._oldest_first is None:
            found = [(path.stat(), path.stem) for path in self._folder.glob("*/*.jpg")]
            found.sort(key=lambda each: each[0].st_mtime_ns)
            self._oldest_first = deque((photo, stat.st_size) for stat, photo in found)
            self._bytes = sum(size for _, size in self._oldest_first)
        return self._oldest_first
