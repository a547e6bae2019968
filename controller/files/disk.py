"""Writing files so that they survive a power cut, and locking them."""

import os
import sys
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

# Windows will not replace a file while a reader or a virus scanner has it open.
_REPLACE_WAITS_S = (0.01, 0.05, 0.2, 0.7) if sys.platform == "win32" else ()


def write_durably(path: Path, content: bytes, mode: int = 0o644) -> None:
    with open(path, "wb", opener=partial(os.open, mode=mode)) as file:
        file.write(content)
        file.flush()
        _flush(file.fileno())


def sync(path: Path) -> None:
    """Put a file, or a folder's list of names, on the disk."""
    if sys.platform == "win32" and path.is_dir():
        return  # a folder cannot be opened there, and NTFS logs its names
    descriptor = os.open(path, os.O_RDWR if sys.platform == "win32" else os.O_RDONLY)
    try:
        _flush(descriptor)
    finally:
        os.close(descriptor)


def replace_durably(
    path: Path, content: bytes, mode: int = 0o644, draft: Path | None = None
) -> None:
    """A power cut leaves the old file or the new one, never half of each."""
    draft = draft or path.with_name(f"{path.name}.new")
    try:
        write_durably(draft, content, mode)
        _rename(draft, path)
    except OSError:
        with suppress(OSError):
            draft.unlink()  # on a full disk it holds the last of the room
        raise
    sync(path.parent)


def _rename(draft: Path, path: Path) -> Path:
    for wait_s in _REPLACE_WAITS_S:
        with suppress(PermissionError):
            return draft.replace(path)
        time.sleep(wait_s)
    return draft.replace(path)


def lock(path: Path, on_windows: Path, *, wait: bool) -> int:
    """A descriptor that holds the lock until it is closed or the process ends.

    Raises BlockingIOError if it is taken.
    Windows cannot lock a folder, and lets nobody read a locked file, so it locks an empty one.
    """
    from filelock import lock_descriptor  # slow to load, and most commands only read

    if sys.platform == "win32":
        descriptor = os.open(on_windows, os.O_RDWR | os.O_CREAT)
    else:
        descriptor = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)
    if lock_descriptor(descriptor, blocking=wait):
        return descriptor
    os.close(descriptor)
    raise BlockingIOError


def _flush(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":  # there, fsync leaves it in the drive's own cache
        import fcntl

        with suppress(OSError):  # not every file system can
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
