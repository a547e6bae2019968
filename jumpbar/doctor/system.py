"""Checks of the disk, the journal and the clock."""

import os
import sys
import tempfile
import time
from datetime import datetime
from functools import partial
from pathlib import Path
from statistics import median

from controller.devices.ports import Clock
from controller.files.photos import free_bytes
from controller.journal.files import HEAD_FILE
from controller.journal.reader import JournalReader
from controller.refusal import Refused
from controller.runtime.health import LOW_DISK_BYTES
from controller.table.replay import current
from jumpbar.doctor.finding import CheckResult, Verdict

FLUSHES = 9
SLOW_FLUSH_MS = 100  # every tap waits for one


def check_disk(data: Path) -> CheckResult:
    finding = partial(CheckResult, "disk")
    try:
        folder = next(each for each in (data, *data.resolve().parents) if each.exists())
        flush_ms, free = _flush_ms(folder), free_bytes(folder)
    except OSError as error:
        advice = "Check that its disk is mounted, is not full, and lets the table's user write."
        return finding(Verdict.FAIL, f"Cannot write to {data}: {error.strerror}.", advice)
    found = f"{free // 2**20:,} MB free; a flush takes {flush_ms:.1f} ms."
    if free < LOW_DISK_BYTES:
        return finding(Verdict.FAIL, found, "Free some space, and lower photo_store_mb.")
    if flush_ms > SLOW_FLUSH_MS:
        return finding(Verdict.WARN, found, "Taps will lag: fit an SSD, or a faster card.")
    return finding(Verdict.OK, found)


def check_journal(data: Path) -> CheckResult:
    """What the table checks as it starts; `jumpbar verify` checks the whole."""
    finding = partial(CheckResult, "journal")
    try:
        with JournalReader(data) as journal:
            state, head = current(journal)
            journal.check_no_damage_noted(head)
            if state.simulated:
                advice = "A live table refuses it: name another folder, and run `jumpbar init`."
                return finding(Verdict.WARN, "It is a simulated table's.", advice)
            return finding(Verdict.OK, f"It opens, with {head.seq:,} rows.")
    except (Refused, OSError) as error:
        was_a_table = os.path.lexists(data / HEAD_FILE)
        advice = (
            "Keep its files, and run `jumpbar verify`."
            if was_a_table
            else "Check table.data in the settings. For a new table, run `jumpbar init`."
        )
        return finding(Verdict.FAIL, str(error), advice)


def check_clock(clock: Clock, data: Path) -> CheckResult:
    finding = partial(CheckResult, "clock")
    now, last = clock.now(), _last_written(data)
    found = f"It is {now.astimezone():%Y-%m-%d %H:%M %Z}"
    advice = "Connect the network and run `sudo timedatectl set-ntp true`, or fit a clock battery."
    if last and now < last:
        return finding(Verdict.FAIL, f"{found}, earlier than the journal's last row.", advice)
    if sys.platform != "linux":
        return finding(Verdict.OK, f"{found}.")
    if not clock.is_synced():
        return finding(Verdict.WARN, f"{found}, and systemd has not synchronised it.", advice)
    return finding(Verdict.OK, f"{found}, synchronised.")


def _flush_ms(folder: Path) -> float:
    taken_s = []
    with tempfile.TemporaryFile(dir=folder, buffering=0) as scratch:
        for _ in range(FLUSHES):
            started_s = time.monotonic()
            scratch.write(bytes(4096))
            os.fsync(scratch.fileno())
            taken_s.append(time.monotonic() - started_s)
    return median(taken_s) * 1000


def _last_written(data: Path) -> datetime | None:
    try:
        with JournalReader(data) as journal:
            row = journal.row(journal.head().seq)
        return datetime.fromisoformat(row.at) if row else None
    except (Refused, OSError, ValueError):
        return None  # the journal's own check reports this
