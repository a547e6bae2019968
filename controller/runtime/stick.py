"""Copies a table's records to a USB stick, on a thread of its own, while play goes on."""

import errno
import re
import shutil
import threading
import time
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from enum import StrEnum
from itertools import count
from pathlib import Path

from msgspec import Struct

from controller.files import disk
from controller.records import export
from controller.records.backup import back_up, backup_bytes
from controller.records.verify import Checked
from controller.refusal import Refused
from controller.runtime.upkeep import Signers, record
from controller.runtime.verifier import REST_S, ROWS_A_BURST
from controller.table.table import Table

UNFINISHED = "UNFINISHED-"
_MB = 10**6
_CAUSES = {
    errno.ENOSPC: "The stick is full.",
    errno.EROFS: "The stick is write-protected, or needs repair.",
    errno.EFBIG: "A file is too large for this stick: format it as exFAT.",
}

# The settings and the files that they name, as they are now.
SetUpFiles = Callable[[], Mapping[str, Path]]


class StickPart(StrEnum):
    REPORTS = "reports"
    TRANSCRIPTS = "transcripts"
    BACKUP = "backup"


class CopyProgress(Struct, frozen=True):
    words: str = ""
    busy: bool = False
    failed: bool = False


class StickCopier:
    """One copy at a time. `progress` is that of the latest."""

    def __init__(self, table: Table, set_up: SetUpFiles) -> None:
        self.progress = CopyProgress()
        self._table, self._set_up = table, set_up
        self._starting = threading.Lock()

    def check(self, stick: Path, parts: Collection[StickPart]) -> None:
        """Refuse a copy that is certain to fail."""
        if self.progress.busy:
            raise Refused("A copy is being made: wait until it is done.")
        needed = backup_bytes(self._table.folder) if StickPart.BACKUP in parts else 0
        if needed > (free := shutil.disk_usage(stick).free):
            raise Refused(
                f"The backup needs {needed // _MB + 1:,} MB, "
                f"and the stick has {free // _MB:,} MB free."
            )

    def start(self, stick: Path, parts: Collection[StickPart], signers: Signers) -> None:
        in_order = [part for part in StickPart if part in parts]
        with self._starting:
            self.check(stick, parts)
            record(self._table, f"Copy to a USB stick: {', '.join(in_order)}.", signers)
            self.progress = CopyProgress("Starting…", busy=True)
        threading.Thread(target=self._run, args=(stick, in_order), name="usb", daemon=True).start()

    def _run(self, stick: Path, parts: list[StickPart]) -> None:
        outcome = CopyProgress("The copy failed: see the table's log.", failed=True)
        try:
            outcome = CopyProgress(self._copy(stick, parts))
        except Refused as refusal:
            outcome = CopyProgress(f"Nothing was copied. {refusal}", failed=True)
        except OSError as error:
            cause = _CAUSES.get(error.errno or 0, f"Was the stick pulled out? {error.strerror}.")
            outcome = CopyProgress(f"Nothing was copied. {cause}", failed=True)
        finally:
            record(self._table, outcome.words)
            self.progress = outcome

    def _copy(self, stick: Path, parts: list[StickPart]) -> str:
        """Only a whole copy gets its name: a power cut leaves no time to remove one that is not."""
        folder = self._unused_name(stick)
        draft = stick / f"{UNFINISHED}{folder.name}"
        try:
            shutil.rmtree(draft, ignore_errors=True)
            draft.mkdir()
            copied = [self._copy_part(part, draft / part) for part in parts]
            disk.sync(draft)
            draft = draft.rename(folder)
            disk.sync(stick)
        except (Refused, OSError):
            shutil.rmtree(draft, ignore_errors=True)
            raise
        return f"Copied to {folder.name}: {'; '.join(copied)}."

    def _unused_name(self, stick: Path) -> Path:
        """In ASCII, which is all that a Pi's FAT takes unless it was mounted otherwise."""
        table = unicodedata.normalize("NFKD", self._table.state.house.table_name)
        name = re.sub(r"\W+", "-", f"Jumpbar {table.encode('ascii', 'ignore').decode()}").strip("-")
        name += f"-{self._table.clock.now().astimezone():%Y-%m-%d-%H%M}"
        places = (stick / (f"{name}-{number}" if number > 1 else name) for number in count(1))
        return next(place for place in places if not place.exists())

    def _copy_part(self, part: StickPart, folder: Path) -> str:
        data, written = self._table.folder, 0
        if part is StickPart.BACKUP:
            self.progress = CopyProgress("Copying the journal…", busy=True)
            label = back_up(data, folder, self._table.clock, self._set_up(), self._watch)
            pins = ", without the PINs, which are damaged" if label.pins_damaged else ""
            return f"a verified backup to row {label.rows:,} (hash {label.head[:12]}){pins}"
        write = export.write_reports if part is StickPart.REPORTS else export.write_transcripts
        for path in write(data, folder):
            self.progress, written = CopyProgress(f"Writing {path.name}…", busy=True), written + 1
        return f"{written or 'no'} {part.removesuffix('s') if written == 1 else part}"

    def _watch(self, rows: Iterable[Checked], length: int) -> Iterator[Checked]:
        for row, state in rows:
            if row.seq % ROWS_A_BURST == 0:
                words = f"Verifying the backup: {100 * row.seq // max(length, row.seq)}%"
                self.progress = CopyProgress(words, busy=True)
                if self._table.state.in_play:
                    time.sleep(REST_S)
            yield row, state
        self.progress = CopyProgress("Copying the photographs…", busy=True)
