"""Backs up a table while it plays, and restores it. Each verifies the journal that it copies."""

import hashlib
import os
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import datetime
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec import Struct

from controller.devices.ports import Clock
from controller.files import disk
from controller.files.photos import Photos
from controller.floor.pins import PINS_FILE, PinBook
from controller.journal import files
from controller.journal.files import HEAD_FILE, JOURNAL_FILE
from controller.journal.reader import JournalReader
from controller.journal.row import Damaged, Head
from controller.records.verify import Checked, verify
from controller.refusal import Refused
from controller.table.house import House
from controller.table.replay import replay

LABEL_FILE = "backup.json"
LINK_KEY_FILE = "take-home.key"
FORMAT_VERSION = 1
_PHOTOS = "photos"
_SET_UP = "set-up"
STICKS = Path("/media")
_MAX_LABEL_BYTES = 4096

# Wraps the rows as they are checked, given their number, to show progress.
Watch = Callable[[Iterable[Checked], int], Iterable[Checked]]
# Given the journal's last rules, and the files of the set-up by their names in the backup.
PutBack = Callable[[House, Mapping[str, bytes]], object]


class _LabelFormat(Struct, frozen=True):
    format: int


class Label(_LabelFormat, frozen=True):
    """Written last, so a backup without one was cut short."""

    table_id: str
    table_name: str
    made_at: datetime
    rows: int
    head: str
    photos: int
    pins_damaged: bool = False
    """The table's PINs could not be read, and so are not in the backup."""

    set_up: dict[str, str] = {}
    """The SHA-256 of the settings, and of each file that they name."""


class Restored(NamedTuple):
    label: Label
    photos: int
    aside: Path | None
    """Where the journal that was there has gone."""

    pins_damaged: bool
    set_up_damaged: list[str]


def _unwatched(rows: Iterable[Checked], _length: int) -> Iterable[Checked]:
    return rows


def back_up(
    data: Path, backup: Path, clock: Clock, set_up: Mapping[str, Path], watch: Watch = _unwatched
) -> Label:
    """`set_up` has the table's files outside its data folder, by the name to keep each under."""
    now = clock.now().replace(microsecond=0)
    # The copy is checked in full, which covers what the reader would check here.
    with JournalReader(data, checked=False) as journal:
        if backup.exists() and any(backup.iterdir()):
            raise Refused(f"{backup} is not empty, and a backup overwrites nothing.")
        _check_mounted(backup.resolve())
        with _draft_in(backup) as draft:
            try:
                row, state = _copy_journal(journal, draft, journal.noted_head(), watch)
            except Damaged as damage:  # name the original, where the damage is
                raise Damaged(str(damage).replace(str(draft), str(data))) from damage
            photos = _copy_photos(data, draft)
            pins_damaged = not _copy_pins(data, draft, clock)
            _copy_link_key(data, draft)
            hashes = _copy_set_up(set_up, draft / _SET_UP)
            for path in list(draft.iterdir()):
                path.rename(backup / path.name)
    name = state.house.table_name
    label = Label(
        FORMAT_VERSION, state.table_id, name, now, row.seq, row.hash, photos, pins_damaged, hashes
    )
    disk.sync(backup)
    disk.write_durably(backup / LABEL_FILE, msgspec.json.format(msgspec.json.encode(label)))
    for folder in backup, backup.parent:
        disk.sync(folder)
    return label


def backup_bytes(data: Path) -> int:
    """About how much room a backup takes."""
    paths = [data / JOURNAL_FILE, data / files.LOG_FILE, *data.glob(f"{_PHOTOS}/*/*.jpg")]
    return sum(map(files.size, paths))


def restore(
    backup: Path,
    data: Path,
    clock: Clock,
    put_back: PutBack,
    watch: Watch = _unwatched,
    *,
    replace: bool,
) -> Restored:
    """The journal goes in last, so that it never plays on under another table's rules."""
    label = _read_label(backup)
    if data.resolve() == backup.resolve():
        raise Refused("Restore into another folder, so that the backup stays as it is.")
    os.close(files.lock(data))  # refuse a running table before the long part
    if files.holds_journal(data) and not replace:
        raise Refused(f"{data} holds a journal. Give --replace to move it aside, and keep it.")
    with JournalReader(backup, checked=False) as journal, _draft_in(data) as draft:
        _, state = _copy_journal(journal, draft, Head(label.rows, label.head), watch)
        if state.simulated and _is_live(data):
            raise Refused(f"{backup} is a simulated table's, and {data} is a live one's.")
        photos = _copy_photos(backup, data)
        pins_damaged = not _merge_pins(backup, data, clock) or label.pins_damaged
        _copy_link_key(backup, data)
        set_up = _sound_set_up(backup / _SET_UP, label.set_up)
        put_back(state.next_house or state.house, set_up)
        aside = files.move_in(draft, data)
    return Restored(label, photos, aside, pins_damaged, sorted(label.set_up.keys() - set_up))


def _is_live(data: Path) -> bool:
    """False if the journal is too damaged to tell, so that it can be replaced."""
    with suppress(Refused), JournalReader(data, checked=False) as journal:
        return any(not state.simulated for _, _, state in islice(replay(journal.rows(0)), 1))
    return False


def _check_mounted(backup: Path) -> None:
    """A mistyped stick would become a folder on the very card that the backup is to outlive."""
    for stick in backup.parents:
        if stick.parent == STICKS and not stick.exists():
            raise Refused(f"Nothing is mounted at {stick}. `ls {STICKS}` lists the sticks.")


def _read_label(backup: Path) -> Label:
    path = backup / LABEL_FILE
    if not path.is_file():
        raise Refused(f"{backup} is not a finished backup: it has no {LABEL_FILE}.")
    with path.open("rb") as file:
        text = file.read(_MAX_LABEL_BYTES)
    try:
        if (found := msgspec.json.decode(text, type=_LabelFormat).format) > FORMAT_VERSION:
            raise Refused(f"{path} has format {found}, from a newer Jumpbar: upgrade.")
        return msgspec.json.decode(text, type=Label)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Refused(f"{path} cannot be read: {error}.") from error


@contextmanager
def _draft_in(folder: Path) -> Iterator[Path]:
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="unfinished-", dir=folder) as draft:
        yield Path(draft)


def _copy_journal(
    journal: JournalReader, draft: Path, reaching: Head | None, watch: Watch
) -> Checked:
    journal.copy_to(draft / JOURNAL_FILE)
    with JournalReader(draft, checked=False) as copy:
        last = None
        for checked in watch(verify(copy), copy.length()):
            last = checked
        copy.check_pages()
        if reaching:
            copy.check_reaches(reaching)
    if last is None:
        raise Damaged("The journal has no rows.")
    disk.sync(draft / JOURNAL_FILE)
    disk.write_durably(draft / HEAD_FILE, files.to_note(Head(last[0].seq, last[0].hash)))
    return last


def _copy_photos(source: Path, target: Path) -> int:
    """Copies those that match their hashes. Their times are kept, as the oldest go first."""
    theirs, ours, copied = Photos(source), Photos(target), 0
    for path in source.glob(f"{_PHOTOS}/*/*.jpg"):
        try:
            saved = path.stat()
        except FileNotFoundError:
            continue  # the table has just dropped it
        if (jpeg := theirs.load(path.stem)) is None:
            continue
        copied += 1
        if ours.load(path.stem) is None:
            copy = target / path.relative_to(source)
            copy.parent.mkdir(parents=True, exist_ok=True)
            disk.write_durably(copy, jpeg)
            os.utime(copy, ns=(saved.st_atime_ns, saved.st_mtime_ns))
    for folder in [*target.glob(f"{_PHOTOS}/*"), *target.glob(_PHOTOS)]:
        disk.sync(folder)
    return copied


def _copy_set_up(set_up: Mapping[str, Path], target: Path) -> dict[str, str]:
    target.mkdir()
    found = {name: path.read_bytes() for name, path in set_up.items() if path.is_file()}
    for name, content in found.items():
        disk.write_durably(target / name, content, 0o600)  # the settings may hold passwords
    disk.sync(target)
    return {name: hashlib.sha256(content).hexdigest() for name, content in found.items()}


def _sound_set_up(folder: Path, hashes: Mapping[str, str]) -> dict[str, bytes]:
    found = {path.name: path.read_bytes() for path in folder.glob("*") if path.name in hashes}
    return {
        name: content
        for name, content in found.items()
        if hashlib.sha256(content).hexdigest() == hashes[name]
    }


def _copy_pins(source: Path, target: Path, clock: Clock) -> bool:
    """False if they are damaged. PINs can be given again, so the journal is saved without them."""
    if not PinBook(source, clock).is_readable():
        return False
    if (source / PINS_FILE).exists():
        disk.write_durably(target / PINS_FILE, (source / PINS_FILE).read_bytes(), 0o600)
        PinBook(target, clock).names()  # read the copy as a restore will
    return True


def _copy_link_key(source: Path, target: Path) -> None:
    """A key that is there stays: it may have been made to end the links of the older one."""
    if (source / LINK_KEY_FILE).exists() and not (target / LINK_KEY_FILE).exists():
        disk.replace_durably(target / LINK_KEY_FILE, (source / LINK_KEY_FILE).read_bytes(), 0o600)


def _merge_pins(backup: Path, data: Path, clock: Clock) -> bool:
    if not PinBook(data, clock).is_readable():
        (data / PINS_FILE).replace(data / f"{PINS_FILE}.damaged")
    if sound := PinBook(backup, clock).is_readable():
        PinBook(data, clock).adopt(PinBook(backup, clock))
    return sound
