"""A disk that really refuses writes. The kernel's limits are set in a child process."""

import multiprocessing
import os
import resource
import shutil
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from controller.devices.faults import Fault
from controller.games.casino.commands import Paid
from controller.games.game import Phase
from controller.journal.reader import JournalReader
from controller.records.verify import verify
from controller.refusal import Halted, Refused
from tests.controller.journal.play import deal_to_row
from tests.dealer import Dealer, dealing

NOBODY = 65534


def in_a_child(check, *arguments):
    child = multiprocessing.get_context("spawn").Process(target=check, args=arguments)
    child.start()
    child.join()
    assert child.exitcode == 0


@contextmanager
def room_for(size_bytes):
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size_bytes, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def proved_state(folder):
    with JournalReader(folder) as journal:
        return [state for _, state in verify(journal)][-1]


def fills_during_play(folder):
    with dealing(folder) as dealer:
        with room_for(400_000):
            with pytest.raises(Halted, match="cannot be written"):
                deal_to_row(dealer, 1000)
            for _ in range(3):
                dealer.table.try_to_resume()
            assert dealer.table.halt.fault is Fault.JOURNAL_UNWRITABLE
            assert proved_state(folder) == dealer.state, "Only what was saved is on show"
        dealer.table.try_to_resume()
        deal_to_row(dealer, dealer.table.head.seq + 10)
        assert proved_state(folder) == dealer.state


def is_full_after_a_power_cut(folder):
    with dealing(folder / "before") as dealer:
        dealer.bet(1, 10)
        dealer.key(4, 5)
        shutil.copytree(dealer.folder, folder / "after")
    with room_for((folder / "after/journal.db-wal").stat().st_size):
        dealer = Dealer(folder / "after")
        assert dealer.table.halt.fault is Fault.JOURNAL_UNWRITABLE
        assert dealer.state.phase is Phase.PAY
    dealer.table.try_to_resume()
    assert dealer.state.games.casino.payout_unconfirmed
    dealer.does(Paid())


def is_too_full_to_open(folder):
    Dealer(folder).table.close()
    with room_for(1000):
        dealer = Dealer(folder)
        assert dealer.table.halt.fault is Fault.JOURNAL_UNWRITABLE, dealer.table.halt
    dealer.restart()
    dealer.bet(1, 10)


def is_read_only(folder):
    Dealer(folder).table.close()
    for path in folder, *folder.iterdir():
        path.chmod(0o555)
    if os.geteuid() == 0:  # root may write anywhere
        os.setuid(NOBODY)
    with pytest.raises(Refused, match="cannot be written: Permission denied"):
        Dealer(folder)
    assert proved_state(folder).floor.shift_open


@pytest.mark.parametrize(
    "disk", [fills_during_play, is_full_after_a_power_cut, is_too_full_to_open, is_read_only]
)
def test_a_disk_that(disk):
    with tempfile.TemporaryDirectory() as folder:
        in_a_child(disk, Path(folder))
