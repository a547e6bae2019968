"""A past round, step by step."""

import sqlite3
from contextlib import closing

import pytest

from controller.devices.faults import Fault
from controller.floor.state import TABLE
from controller.games.casino import commands as casino
from controller.games.casino.game import CASINO
from controller.games.casino.recall import recall_round
from controller.journal.reader import JournalReader
from controller.money.currency import Currency
from controller.records import history
from controller.refusal import Refused
from controller.throw import ArmRoll, ConfirmRoll, Reading, ReportThrow, Source, Throw
from tests.dealer import DEALER, SUPERVISOR


def camera_sees(dealer, photo, faces=None, fault=None):
    readings = (Reading(Source.CAMERA, faces),) if faces else ()
    dealer.does(ReportThrow(Throw(dealer.state.throw.roll_id, readings, fault, photo)), TABLE)


def recalled(dealer, number):
    with JournalReader(dealer.folder) as journal:
        return recall_round(history.recall(journal, CASINO, number), number, Currency())


def test_every_throw_and_ruling_is_a_step_with_its_own_photograph(dealer):
    dealer.bet(2, 10)
    dealer.does(ArmRoll())
    camera_sees(dealer, "a", fault=Fault.COCKED)
    dealer.does(ArmRoll())
    camera_sees(dealer, "b", (1, 5))
    dealer.does(ConfirmRoll())
    dealer.does(casino.CorrectRoll((4, 5)))
    dealer.does(casino.Paid())
    camera_sees(dealer, "c", (3, 6))
    dealer.roll(5, 6)
    dealer.bet(2, 10)
    dealer.round((1, 2), (1, 2))
    dealer.with_supervisor(casino.CorrectRound(1, ((4, 5), (1, 2)), "Misread"))
    dealer.does(dealer.resolving(1, 2, "collected"))

    steps = recalled(dealer, 1)
    assert [(step.title, step.detail, step.dice.photo) for step in steps] == [
        ("No more bets", "Seat 2 shoots from point 1.", None),
        ("No roll", "A die is not lying flat.", "a"),
        ("Roll 1: 1-5", "Jump loses. Camera read 1-5.", "b"),
        ("Roll 1: 4-5", "Jump wins. Corrected from 1-5.", "b"),
        ("Roll 1 paid and taken", "", "b"),
        ("Roll 2: 5-6", "Out wins. Keyed by hand. Camera read 3-6.", "c"),
        ("Roll 2 paid and taken", "The round is over.", "c"),
        ("Corrected", "Misread. Was 4-5, 5-6; now 4-5, 1-2.", "c"),
        ("Difference settled", "$20 owed by seat 2 was collected.", "c"),
    ]
    nets = [sum(result.cents for result in step.round.results) // 100 for step in steps]
    assert nets == [0, 0, -10, 6, 6, 16, 16, -4, -4]
    assert steps[-2].signed_by == (DEALER, SUPERVISOR)
    assert [each.cents for each in steps[-2].ruling.differences] == [-20_00]


def test_a_reading_that_is_in_dispute_is_shown_before_it_is_confirmed(dealer):
    dealer.bet(1, 10)
    dealer.does(ArmRoll())
    camera_sees(dealer, "a", (2, 3))
    step = recalled(dealer, 1)[-1]
    assert (step.title, step.dice.faces, step.dice.photo) == ("Not yet confirmed", (2, 3), "a")


@pytest.mark.parametrize("number", [0, 1, 10**30])
def test_a_round_that_has_not_begun_is_refused(dealer, number):
    dealer.bet(1, 10)
    with pytest.raises(Refused, match="There is no round"):
        recalled(dealer, number)


def test_the_latest_round_is_found_without_the_tables_state(dealer):
    for played in range(5):
        with JournalReader(dealer.folder) as journal:
            assert history.latest_number(journal, CASINO) == played
        dealer.bet(1, 10)
        dealer.round((1, 2), (3, 4))


def test_recall_does_no_more_work_in_a_longer_journal(dealer):
    def database_steps():
        steps = []
        with JournalReader(dealer.folder) as journal:
            journal._db.set_progress_handler(lambda: steps.append(1), 1)
            recall_round(history.recall(journal, CASINO, 1), 1, Currency())
        return len(steps)

    dealer.bet(1, 10)
    dealer.round((1, 2), (3, 4))
    dealer.bet(1, 10)
    before = database_steps()
    with closing(sqlite3.connect(dealer.folder / "journal.db")) as db, db:
        rows = ((f"id{number}", f"round:{number // 5 + 2}") for number in range(20_000))
        db.executemany(
            "INSERT INTO journal VALUES (NULL, ?, '', '', 0, '', '', ?, '', '', '')", rows
        )
    assert database_steps() == before
