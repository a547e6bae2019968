"""The journal's files: their names, the lock on them, and putting a restored journal in place."""

import os
import re
from itertools import count
from pathlib import Path

from controller.files import disk
from controller.files.disk import sync, write_durably
from controller.journal.row import Head
from controller.refusal import Refused

JOURNAL_FILE = "journal.db"
LOG_FILE = f"{JOURNAL_FILE}-wal"
LOG_INDEX_FILE = f"{JOURNAL_FILE}-shm"
HEAD_FILE = "journal.head"
DAMAGE_FILE = "journal.damaged"

_MAX_NOTE_BYTES = 4096


def lock(folder: Path) -> int:
    """The head file doubles as the lock, which is held until this descriptor is closed."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / HEAD_FILE).open("ab").close()
        return _try_lock(folder)
    except BlockingIOError:
        raise Refused(f"{folder} is in use: another Jumpbar is already running on it.") from None
    except OSError as error:
        raise Refused(f"{folder} cannot be written: {error.strerror}.") from error


def is_locked(folder: Path) -> bool:
    try:
        os.close(_try_lock(folder))
    except OSError as error:
        return isinstance(error, BlockingIOError)
    return False


def _try_lock(folder: Path) -> int:
    return disk.lock(folder / HEAD_FILE, folder / "journal.lock", wait=False)


def to_note(head: Head, text: str = "") -> bytes:
    return f"{head.seq:012} {head.hash}\n{text}".encode()


def read_note(path: Path) -> tuple[Head | None, str]:
    """A head, and any words after it. A power cut may leave a note blank."""
    try:
        with path.open("rb") as file:
            note = file.read(_MAX_NOTE_BYTES).decode(errors="replace")
    except FileNotFoundError:
        return None, ""
    found = re.match(r"([0-9]{12}) ([0-9a-f]{64})\n(.*)", note)
    return (Head(int(found[1]), found[2]), found[3]) if found else (None, "")


def holds_journal(folder: Path) -> bool:
    # A log that was left by an old journal would be played into a new one.
    return any(size(folder / name) for name in (JOURNAL_FILE, LOG_FILE, HEAD_FILE))


def move_in(draft: Path, folder: Path) -> Path | None:
    """Make the closed journal in `draft` this folder's. Gives the place where any old one went."""
    descriptor = lock(folder)
    try:
        aside = _set_aside(folder) if holds_journal(folder) else None
        (draft / JOURNAL_FILE).rename(folder / JOURNAL_FILE)
        sync(folder)
        # The old head stays until now, so that a table whose restore was cut short starts halted.
        write_durably(folder / HEAD_FILE, (draft / HEAD_FILE).read_bytes())
    finally:
        os.close(descriptor)
    return aside


def _set_aside(folder: Path) -> Path:
    places = (folder / f"replaced-{number}" for number in count(1))
    aside = next(place for place in places if not place.exists())
    aside.mkdir()
    write_durably(aside / HEAD_FILE, (folder / HEAD_FILE).read_bytes())
    for name in LOG_FILE, LOG_INDEX_FILE, JOURNAL_FILE, DAMAGE_FILE:
        if (folder / name).exists():
            (folder / name).rename(aside / name)
    sync(aside)
    return aside


def is_same(path: Path, opened: os.stat_result) -> bool:
    try:
        return os.path.samestat(path.stat(), opened)
    except OSError:
        return False


def size(path: Path) -> int:
    try:
        return path.stat().st_size
    except FileNotFoundError:
        return 0
