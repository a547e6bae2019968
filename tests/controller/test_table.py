import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from msgspec.structs import replace

from controller.devices.faults import Fault
from controller.games.casino.commands import Paid, PlaceBet
from controller.games.casino.paytable import DEFAULT_TERMS
from controller.games.casino.stakes import Odds
from controller.games.game import Phase
from controller.journal.reader import JournalReader
from controller.journal.row import Damaged
from controller.journal.writer import Journal
from controller.refusal import Forbidden, Halted, Refused, Stale
from controller.table import replay
from controller.table.house import House
from controller.table.messages import NoteFault, SwitchGame
from controller.table.order import Order
from controller.table.table import SNAPSHOT_EVERY_ROWS
from controller.throw import ArmRoll, KeyRoll, NoRoll
from simulators.machine import FaultyJournal
from tests.dealer import DEALER, Dealer, dealing

BET = PlaceBet(1, 1000, 1000)


def test_a_repeated_id_gets_the_first_answer_even_after_a_restart(dealer):
    dealer.bet(1, 10)
    dealer.does(ArmRoll())
    order = Order(KeyRoll((4, 5)), DEALER, id="tap-1", version=dealer.state.version)
    first = dealer.table.submit(order)
    dealer.restart()
    assert dealer.table.submit(order) == first
    assert dealer.state.balances["seat:1"] == 600
    with pytest.raises(Refused, match="another command"):
        dealer.table.submit(replace(order, command=Paid()))


def test_of_many_taps_on_one_screen_exactly_one_counts(dealer):
    seen = dealer.state.version

    def tap(seat):
        try:
            return dealer.table.submit(Order(PlaceBet(seat, 500, 500), DEALER, version=seen))
        except Stale:
            return None

    with ThreadPoolExecutor(7) as pool:
        assert sum(map(bool, pool.map(tap, range(1, 8)))) == 1
    assert len(dealer.state.games.casino.bets) == 1


def test_a_fault_coming_and_going_does_not_make_a_screen_stale(dealer):
    seen = dealer.state.version
    dealer.table.note(Fault.DISK_LOW, present=True)
    dealer.table.submit(Order(BET, DEALER, version=seen))
    assert dealer.state.faults == (Fault.DISK_LOW,)


def test_strangers_and_staff_cannot_speak_for_the_table(dealer):
    with pytest.raises(Forbidden, match="not on the roster"):
        dealer.does(BET, actor="Nobody")
    with pytest.raises(Forbidden, match="Only the table"):
        dealer.does(NoteFault(Fault.TAMPER, present=False))


def test_it_restarts_in_the_round_and_shows_an_unpaid_payout_as_unconfirmed(dealer):
    dealer.bet(1, 10)
    dealer.key(4, 5)
    dealer.restart()
    assert (dealer.state.phase, dealer.state.games.casino.payout_unconfirmed) == (Phase.PAY, True)
    dealer.does(Paid())
    assert dealer.roll(5, 6) == {(1, "out"): 1000}


def test_a_no_roll_leaves_the_bets_standing(dealer):
    dealer.bet(1, 10)
    dealer.does(ArmRoll())
    with pytest.raises(Refused, match="not 7"):
        dealer.does(KeyRoll((7, 1)))
    dealer.does(NoRoll("Off the table"))
    assert dealer.state.phase is Phase.TO_ROLL
    assert dealer.roll(4, 5) == {(1, "jump"): 600}


def test_new_odds_wait_for_the_end_of_the_round(dealer):
    first, *rest = DEFAULT_TERMS.points
    meaner = House(casino=replace(DEFAULT_TERMS, points=(replace(first, out=Odds(1, 5)), *rest)))
    dealer.bet(1, 10)
    dealer.roll(4, 5)
    dealer.restart(meaner)
    assert dealer.state.house == House()
    assert dealer.roll(5, 6) == {(1, "out"): 1000}
    assert dealer.state.house == meaner


def test_games_switch_only_when_none_is_in_progress(dealer):
    dealer.bet(1, 10)
    with pytest.raises(Refused, match="take down any bets"):
        dealer.does(SwitchGame("backgammon"))
    dealer.round((1, 2), (1, 2))
    dealer.does(SwitchGame("backgammon"))
    with pytest.raises(Refused, match="switch games"):
        dealer.bet(1, 10)


def test_a_preview_gives_the_events_or_the_refusal_and_writes_nothing(dealer):
    before = dealer.state, dealer.table.head, dealer.table.changes
    foreseen = dealer.table.preview(Order(BET, DEALER))
    with pytest.raises(Refused, match="bet"):
        dealer.table.preview(Order(ArmRoll(), DEALER))
    assert (dealer.state, dealer.table.head, dealer.table.changes) == before
    assert dealer.does(BET).events == foreseen


def test_a_command_after_closing_is_refused_and_does_not_halt_the_next_start(dealer):
    dealer.table.close()
    with pytest.raises(Halted, match="shutting down"):
        dealer.bet(1, 10)
    dealer.table.note(Fault.DISK_LOW, present=True)
    dealer.table.stop_for(Damaged("A verifier that had not yet stopped found this."))
    dealer.restart()
    assert dealer.table.halt is None
    dealer.bet(1, 10)


@pytest.mark.parametrize("name", ["journal.db-wal", "journal.db-shm", "journal.head"])
def test_play_halts_when_one_of_the_journals_files_goes(dealer, tmp_path_factory, name):
    dealer.bet(1, 10)
    acknowledged = dealer.table.head
    (dealer.folder / name).unlink()
    with pytest.raises(Halted, match=f"{name} was removed"):
        dealer.bet(2, 10)
    assert dealer.table.halt.fault is Fault.JOURNAL_DAMAGED
    killed = shutil.copytree(dealer.folder, tmp_path_factory.mktemp("killed") / "data")
    with JournalReader(killed, checked=False) as journal:
        assert journal.head() == acknowledged


def test_a_second_writer_is_refused(dealer):
    with pytest.raises(Refused, match="already running"):
        Journal(dealer.folder)


def test_simulated_play_never_enters_a_live_journal(tmp_path):
    Dealer(tmp_path, simulated=False).table.close()
    with pytest.raises(Refused, match="live table's"):
        Dealer(tmp_path, simulated=True)


def test_a_payout_whose_paying_could_not_be_saved_is_unconfirmed(tmp_path):
    journal = FaultyJournal(tmp_path)
    with dealing(tmp_path, journal=lambda _: journal) as dealer:
        dealer.bet(1, 100)
        dealer.key(4, 5)
        journal.disk_full = True
        with pytest.raises(Halted):
            dealer.does(Paid())
        journal.disk_full = False
        dealer.table.try_to_resume()
        assert dealer.state.games.casino.payout_unconfirmed
        dealer.does(Paid())
        assert not dealer.state.games.casino.payout_unconfirmed


def test_no_bet_is_taken_that_cannot_be_saved(tmp_path):
    journal = FaultyJournal(tmp_path)
    with dealing(tmp_path, journal=lambda _: journal) as dealer:
        journal.disk_full = True
        with pytest.raises(Halted, match="disk is full"):
            dealer.bet(1, 10)
        dealer.table.try_to_resume()
        assert (dealer.table.halt.fault, dealer.state.games.casino.bets) == (
            Fault.JOURNAL_UNWRITABLE,
            {},
        )
        journal.disk_full = False
        dealer.table.try_to_resume()
        dealer.bet(1, 10)
        assert dealer.table.halt is None


@pytest.mark.parametrize("spoil", ["", "DELETE FROM snapshot", "UPDATE snapshot SET state = '{}'"])
def test_a_snapshot_is_only_a_cache(dealer, spoil):
    while dealer.table.head.seq < SNAPSHOT_EVERY_ROWS + 3:
        dealer.bet(1, 10, doubles=1)
        dealer.round((2, 2), (3, 4), (1, 1))
    dealer.table.close()
    with closing(sqlite3.connect(dealer.folder / "journal.db")) as db:
        db.executescript(spoil)
    with JournalReader(dealer.folder) as journal:
        assert (journal.snapshot() is None) == bool(spoil)
        assert replay.current(journal) == (dealer.state, dealer.table.head)
