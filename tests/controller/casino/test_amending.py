import pytest

from controller.floor.commands import CloseShift, OpenShift
from controller.games.casino.commands import (
    CorrectRoll,
    CorrectRound,
    Paid,
    PassDice,
    Resolution,
    ResolveDifference,
    UndoBet,
    VoidRound,
)
from controller.games.casino.differences import Difference
from controller.games.casino.round import Status
from controller.games.game import Phase
from controller.journal.reader import JournalReader
from controller.records.reports.wording import note_on
from controller.records.verify import verify
from controller.refusal import Forbidden, Refused
from controller.table.replay import events_of
from controller.throw import NoRoll
from tests.dealer import FLOAT, finished_rounds


@pytest.fixture(autouse=True)
def _the_books_balance_afterwards(dealer):
    yield
    with JournalReader(dealer.folder) as journal:
        assert list(verify(journal))[-1][1] == dealer.state


def log(dealer):
    with JournalReader(dealer.folder) as journal:
        events = (event for row in journal.rows() for event in events_of(row))
        return [
            note for event in events if (note := note_on(event, None, dealer.state.house.money))
        ]


def won(dealer, seat):
    return dealer.state.balances.get(f"seat:{seat}", 0)


def test_the_dealer_corrects_a_misread_before_paying(dealer):
    dealer.bet(1, 10)
    assert dealer.key(1, 5) == {(1, "jump"): -1000}
    dealer.does(CorrectRoll((5, 2)))
    assert [each.cents for each in dealer.state.games.casino.payout] == [600]
    assert (dealer.state.games.casino.round.rolls, won(dealer, 1)) == (((2, 5),), 600)


def test_the_dealer_corrects_a_roll_that_settled_nothing(dealer):
    dealer.bet(1, 10)
    dealer.roll(3, 4)
    assert dealer.key(2, 2) == {}
    dealer.does(CorrectRoll((2, 3)))
    dealer.does(Paid())
    assert dealer.state.games.casino.round.status is Status.FINISHED


def test_the_dealer_may_not_correct_a_roll_that_was_or_may_have_been_paid(dealer):
    dealer.bet(1, 10)
    dealer.key(1, 5)
    dealer.restart()
    with pytest.raises(Forbidden, match="may have been paid"):
        dealer.does(CorrectRoll((2, 5)))
    dealer.does(Paid(roll_next=False))
    with pytest.raises(Forbidden, match="supervisor"):
        dealer.does(CorrectRoll((2, 5)))
    with pytest.raises(Forbidden, match="supervisor"):
        dealer.does(CorrectRound(1, ((2, 5),), "Misread"))


def test_a_correction_after_paying_leaves_differences_and_later_rounds_stand(dealer):
    dealer.bet(1, 10)
    dealer.bet(2, 20)
    dealer.round((1, 5), (2, 3))
    dealer.bet(1, 5)
    second = dealer.round((2, 3), (5, 6))
    tray = dealer.state.tray_cents

    dealer.with_supervisor(CorrectRound(1, ((2, 5), (2, 3)), "Misread"))
    assert dealer.state.games.casino.differences == (Difference(1, 1, 1600), Difference(1, 2, 3200))
    assert dealer.state.tray_cents == tray
    with pytest.raises(Refused, match="house owes seat 1"):
        dealer.does(dealer.resolving(1, 1, "collected"))
    with pytest.raises(Forbidden):
        dealer.does(dealer.resolving(1, 2, "written_off"))
    dealer.does(dealer.resolving(1, 1, "paid"))
    dealer.with_supervisor(dealer.resolving(1, 2, "written_off"))
    assert dealer.state.tray_cents == tray - 1600

    with JournalReader(dealer.folder) as journal:
        corrected, later = finished_rounds(journal)
    assert (corrected.rolls, later) == (((2, 5), (2, 3)), second)


def test_a_third_roll_that_is_now_owed_is_thrown_while_the_round_is_current(dealer):
    dealer.bet(1, 10)
    dealer.round((3, 4), (2, 3))
    dealer.with_supervisor(CorrectRound(1, ((3, 3), (2, 3)), "Misread"))
    assert dealer.state.phase is Phase.TO_ROLL
    assert dealer.state.games.casino.differences == (Difference(1, 1, 1000),)
    assert dealer.roll(5, 6) == {(1, "out"): 1000}
    assert won(dealer, 1) == 1600


def test_once_play_has_moved_on_the_supervisor_names_the_third_roll(dealer):
    for _ in range(2):
        dealer.bet(1, 10)
        dealer.round((3, 4), (2, 3))
    with pytest.raises(Refused, match="third roll"):
        dealer.with_supervisor(CorrectRound(1, ((3, 3), (2, 3)), "Misread"))
    dealer.with_supervisor(CorrectRound(1, ((3, 3), (2, 3), (5, 6)), "Misread"))
    assert dealer.state.games.casino.differences == (Difference(1, 1, 2000),)


def test_a_third_roll_that_was_never_owed_is_dropped(dealer):
    dealer.bet(1, 10)
    dealer.round((3, 3), (2, 3), (5, 6))
    dealer.with_supervisor(CorrectRound(1, ((3, 4), (2, 3), (5, 6)), "Misread"))
    assert (dealer.state.games.casino.round.rolls, won(dealer, 1)) == (((3, 4), (2, 3)), -400)


def test_a_void_undoes_the_whole_round_a_won_jump_included(dealer):
    dealer.bet(1, 10)
    dealer.roll(4, 5)
    dealer.key(1, 2)
    dealer.with_supervisor(VoidRound(1, "Foreign die"))
    # Out was on show but never taken, so only the Jump that was paid is owed back.
    assert dealer.state.games.casino.differences == (Difference(1, 1, -600),)
    assert (dealer.state.phase, won(dealer, 1)) == (Phase.BETTING, 0)
    assert dealer.state.games.casino.turn == (1, 1)
    with pytest.raises(Refused, match="already void"):
        dealer.with_supervisor(VoidRound(1, "Again"))


@pytest.mark.parametrize("number", [0, 2, 10**30])
def test_a_round_that_was_not_dealt_cannot_be_voided(dealer, number):
    dealer.bet(1, 10)
    dealer.round((3, 4), (2, 3))
    with pytest.raises(Refused, match="no round"):
        dealer.with_supervisor(VoidRound(number, "No reason"))


def test_no_ruling_guesses_whether_an_unconfirmed_payout_was_paid(dealer):
    dealer.bet(1, 100)
    dealer.key(3, 5)
    dealer.restart()
    for ruling in CorrectRound(1, ((3, 6),), "Misread"), VoidRound(1, "Irregular"):
        with pytest.raises(Refused, match="finish paying it"):
            dealer.with_supervisor(ruling)
    dealer.does(Paid(roll_next=False))
    dealer.with_supervisor(CorrectRound(1, ((3, 6),), "Misread"))
    assert (dealer.state.games.casino.differences, won(dealer, 1)) == ((), 6000)


def test_money_that_was_written_off_is_never_paid_back(dealer):
    dealer.bet(1, 10)
    dealer.round((5, 6), (5, 6))
    dealer.with_supervisor(CorrectRound(1, ((1, 2), (1, 2)), "Misread"))
    dealer.with_supervisor(dealer.resolving(1, 1, "written_off"))
    dealer.with_supervisor(CorrectRound(1, ((5, 6), (1, 2)), "Only the second was misread"))
    assert (dealer.state.games.casino.differences, dealer.state.balances["written_off"]) == (
        (),
        2000,
    )
    tray = dealer.state.tray_cents
    dealer.with_supervisor(CorrectRound(1, ((5, 6), (5, 6)), "It was right"))
    assert (dealer.state.games.casino.differences, dealer.state.balances["written_off"]) == ((), 0)
    assert (dealer.state.tray_cents, won(dealer, 1)) == (tray, 1600)


def test_a_round_that_is_corrected_and_corrected_back_leaves_nothing_to_pay(dealer):
    dealer.bet(1, 100)
    dealer.round((1, 5), (2, 3))
    dealer.with_supervisor(CorrectRound(1, ((2, 5), (2, 3)), "Misread"))
    dealer.with_supervisor(CorrectRound(1, ((3, 5), (6, 5)), "Misread"))
    assert dealer.state.games.casino.differences == (Difference(1, 1, 360_00),)
    with pytest.raises(Refused, match=r"has changed to \$360"):
        dealer.does(ResolveDifference(1, 1, Resolution.PAID, cents=160_00))
    dealer.with_supervisor(CorrectRound(1, ((1, 5), (2, 3)), "It was right"))
    assert dealer.state.games.casino.differences == ()


def test_a_third_roll_that_was_dropped_counts_again_and_is_not_thrown_afresh(dealer):
    dealer.bet(1, 10)
    dealt = dealer.round((3, 3), (2, 3), (5, 6))
    dealer.with_supervisor(CorrectRound(1, ((3, 4), (2, 3), (5, 6)), "Misread"))
    dealer.with_supervisor(CorrectRound(1, ((3, 3), (2, 3)), "It was right"))
    assert (dealer.state.games.casino.round, dealer.state.games.casino.differences) == (dealt, ())


def test_a_round_that_was_voided_by_mistake_is_reinstated(dealer):
    dealer.bet(1, 10)
    dealt = dealer.round((3, 5), (5, 6))
    dealer.with_supervisor(VoidRound(1, "Wrong round"))
    dealer.with_supervisor(CorrectRound(1, dealt.rolls, "Voided by mistake"))
    casino = dealer.state.games.casino
    assert (casino.round, casino.differences, casino.turn) == (dealt, (), (1, 2))


def test_a_cocked_die_that_is_noticed_before_paying_is_a_no_roll(dealer):
    dealer.bet(1, 10)
    tray = dealer.state.tray_cents
    dealer.key(3, 5)
    with pytest.raises(Refused, match="Pay and take"):  # it may be meant for a throw that failed
        dealer.does(NoRoll("Timed out"))
    dealer.does(NoRoll("Cocked die", last=True))
    assert (dealer.state.phase, dealer.state.tray_cents) == (Phase.TO_ROLL, tray)
    assert dealer.roll(1, 1) == {(1, "jump"): -1000}
    assert dealer.key(2, 3) == {}
    dealer.does(NoRoll("Cocked die", last=True))
    assert dealer.state.games.casino.round.rolls == ((1, 1),)
    with pytest.raises(Refused, match="supervisor"):
        dealer.does(NoRoll("Cocked die", last=True))
    assert [(it.kind, it.detail) for it in log(dealer) if it.kind != "manual_roll"][-2:] == [
        ("no_roll", "Cocked die. Manual read 3-5."),
        ("no_roll", "Cocked die. Manual read 2-3."),
    ]


def test_a_roll_that_may_have_been_paid_is_not_a_no_roll(dealer):
    dealer.bet(1, 10)
    dealer.key(3, 5)
    dealer.restart()
    with pytest.raises(Refused, match="supervisor"):
        dealer.does(NoRoll("Cocked die", last=True))


def test_the_log_gives_the_amounts_of_a_ruling(dealer):
    dealer.bet(1, 10)
    dealer.bet(4, 20)
    dealer.round((1, 5), (2, 3))
    dealer.with_supervisor(CorrectRound(1, ((2, 5), (2, 3)), "Misread"))
    dealer.with_supervisor(VoidRound(1, "Late bet"))
    corrected, void = (it.detail for it in log(dealer)[-2:])
    assert corrected.endswith("now 2-5, 2-3. Change: seat 1 +$16, seat 4 +$32.")
    assert void == "Late bet. Change: seat 1 +$4, seat 4 +$8."


def test_undo_does_not_bring_back_a_point_that_a_ruling_took_away(dealer):
    dealer.bet(1, 10)
    dealer.round((5, 6), (5, 6))
    dealer.bet(1, 20)
    dealer.with_supervisor(CorrectRound(1, ((1, 2), (1, 2)), "Misread"))
    dealer.does(UndoBet())
    assert dealer.state.games.casino.turn == (1, 1)


def test_a_correction_does_not_undo_a_pass(dealer):
    dealer.bet(1, 10)
    dealer.bet(2, 10)
    dealer.round((5, 6), (5, 6))
    dealer.does(PassDice())
    dealer.with_supervisor(CorrectRound(1, ((4, 6), (5, 6)), "Misread"))
    assert dealer.state.games.casino.turn == (2, 1)


def test_a_dealer_cannot_undo_a_supervisors_correction_but_can_mend_the_next_roll(dealer):
    dealer.bet(1, 100)
    dealer.round((4, 5), (1, 2))
    dealer.with_supervisor(CorrectRound(1, ((4, 5), (1, 1)), "On the tape"))
    with pytest.raises(Forbidden):
        dealer.does(CorrectRoll((5, 6)))
    dealer.key(1, 2)
    dealer.does(CorrectRoll((5, 6)))
    assert dealer.state.games.casino.round.rolls == ((4, 5), (1, 1), (5, 6))


def test_a_closed_shifts_last_round_does_not_come_back_to_the_felt(dealer):
    dealer.bet(3, 10)
    dealer.round((4, 5), (1, 2))
    dealer.with_supervisor(CloseShift(FLOAT))
    dealer.with_supervisor(OpenShift(FLOAT, "Set A"))
    with pytest.raises(Refused, match="give that roll too"):
        dealer.with_supervisor(CorrectRound(1, ((4, 4), (1, 2)), "On the tape"))
    dealer.with_supervisor(CorrectRound(1, ((4, 4), (1, 2), (5, 6)), "On the tape"))
    assert dealer.state.games.casino.differences == (Difference(1, 3, 2000),)
    dealer.bet(3, 10)
    assert (dealer.state.phase, dealer.state.games.casino.turn) == (Phase.BETTING, (3, 1))
