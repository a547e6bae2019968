"""A stake that was entered wrongly is put right, and nobody else's round is touched."""

import pytest

from controller.games.casino.commands import (
    CorrectRoll,
    CorrectRound,
    CorrectStake,
    LeaveSeat,
    NameSeat,
    Paid,
    RepeatBets,
    ResolveDifference,
    SitOut,
    UndoBet,
)
from controller.games.casino.differences import Difference
from controller.games.casino.owed import owed_by_person
from controller.games.casino.round import Bet, Status
from controller.journal.reader import JournalReader
from controller.records.verify import verify
from controller.refusal import Forbidden, Refused
from controller.throw import ArmRoll, NoRoll
from tests.cli import json_lines
from tests.dealer import dealing

WIN, LOSE = ((4, 5), (5, 6)), ((1, 2), (1, 2))


@pytest.fixture
def dealer(tmp_path):
    with dealing(tmp_path) as dealer:
        yield dealer
        with JournalReader(tmp_path) as journal:
            assert list(verify(journal))[-1][1] == dealer.state


def stake(round_, seat, dollars, doubles=0, **more):
    return CorrectStake(
        round_, seat, dollars * 100, dollars * 100, {"doubles": doubles * 100}, **more
    )


def casino(dealer):
    return dealer.state.games.casino


def owed(dealer):
    return [(it.player, it.seat, it.cents) for it in owed_by_person(casino(dealer))]


def test_the_dealer_alone_corrects_it_until_any_roll_is_known(dealer):
    dealer.bet(1, 10)
    dealer.does(ArmRoll())
    dealer.does(stake(1, 1, 25))
    assert dealer.state.throw.rolling
    assert dealer.key(4, 5) == {(1, "jump"): 15_00}
    with pytest.raises(Forbidden):
        dealer.does(stake(1, 1, 100))
    dealer.does(NoRoll("Cocked die", last=True))
    with pytest.raises(Forbidden):
        dealer.does(stake(1, 1, 100))


def test_a_payout_on_show_is_worked_out_again_and_what_was_paid_is_a_difference(dealer):
    dealer.bet(1, 10)
    dealer.bet(2, 10)
    dealer.roll(4, 5)
    dealer.key(5, 6)
    dealer.with_supervisor(stake(1, 1, 25))
    assert {(it.seat, it.cents) for it in casino(dealer).payout} == {(1, 25_00), (2, 10_00)}
    assert casino(dealer).differences == (Difference(1, 1, 9_00),)
    dealer.does(CorrectRoll((1, 2)))
    dealer.does(Paid())
    assert dealer.state.balances["seat:1"] == 15_00 - 25_00


def test_a_missed_bet_a_wrong_seat_and_a_bet_never_made(dealer):
    dealer.does(NameSeat(3, "Cy"))
    dealer.bet(1, 10)
    dealer.bet(2, 10)
    dealer.round(*WIN)
    dealer.with_supervisor(stake(1, 3, 5))
    dealer.with_supervisor(stake(1, 4, 10, from_seat=1))
    dealer.with_supervisor(stake(1, 2, 0))
    assert owed(dealer) == [(None, 1, -16_00), (None, 2, -16_00), ("Cy", 3, 8_00), (None, 4, 16_00)]
    [line] = json_lines("rounds", "--data", dealer.folder)
    assert line["seats"] == {"3": {"jump": 300, "out": 500}, "4": {"jump": 600, "out": 1000}}
    [report] = json_lines("report", "--data", dealer.folder)
    assert (report["figures"]["staked_cents"], report["players"][0]["actual_cents"]) == (30_00, 800)


def test_repeat_puts_down_the_true_bets_of_those_who_stay(dealer):
    for seat in 1, 2, 3:
        dealer.bet(seat, 10)
    dealer.round(*LOSE)
    dealer.does(SitOut((2,)))
    dealer.bet(5, 5)
    for seat in 1, 2:
        dealer.with_supervisor(stake(1, seat, 25))
    dealer.does(UndoBet())
    dealer.does(RepeatBets())
    assert casino(dealer).bets == {1: Bet(25_00), 3: Bet(10_00)}


def test_a_side_bet_that_is_added_or_taken_off_decides_the_third_roll(dealer):
    dealer.bet(1, 10)
    dealer.round((6, 6), (5, 6))
    dealer.with_supervisor(stake(1, 1, 10, doubles=5))
    assert dealer.roll(1, 2) == {(1, "doubles"): 5_00}
    dealer.with_supervisor(stake(1, 1, 10))
    assert (len(casino(dealer).round.rolls), owed(dealer)) == (2, [(None, 1, -5_00)])
    dealer.bet(1, 10)
    dealer.round((6, 6), (5, 6))
    dealer.bet(1, 10)
    dealer.round(*LOSE)
    dealer.with_supervisor(stake(1, 1, 10, doubles=5))
    assert owed(dealer) == []
    with pytest.raises(Refused, match="owed a third roll"):
        dealer.with_supervisor(stake(2, 1, 10, doubles=5))


def test_a_round_with_no_bet_left_is_void_until_it_has_one(dealer):
    dealer.bet(1, 10)
    dealer.roll(4, 5)
    dealer.with_supervisor(stake(1, 1, 0))
    assert casino(dealer).round.status is Status.VOID
    with pytest.raises(Refused, match="no bets"):
        dealer.with_supervisor(CorrectRound(1, ((4, 5),), "Restore"))
    dealer.with_supervisor(stake(1, 2, 10))
    assert dealer.roll(5, 6) == {(2, "out"): 10_00}
    assert owed(dealer) == [(None, 1, -6_00), (None, 2, 6_00)]


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (stake(1, 1, 10), "as it stands"),
        (stake(1, 1, 105), "over the maximum"),
        (stake(1, 1, -5), "under the minimum"),
        (stake(1, 1, 0, doubles=5), "under the minimum"),
        (stake(1, 8, 10), "no seat 8"),
        (stake(2, 1, 10), "no round 2"),
        (stake(1, 2, 10, from_seat=3), "a seat that has one"),
        (CorrectStake(1, 1, 10_00, 15_00), "must be equal"),
        (ResolveDifference(1, 1, "paid"), "no open difference"),
    ],
)
def test_what_cannot_be_is_refused(dealer, command, cause):
    dealer.bet(1, 10)
    dealer.round(*LOSE)
    with pytest.raises(Refused, match=cause):
        dealer.with_supervisor(command)


def test_a_difference_is_not_resolved_without_its_amount(dealer):
    dealer.bet(1, 10)
    dealer.round(*LOSE)
    dealer.with_supervisor(stake(1, 1, 5))
    with pytest.raises(Refused, match="cents"):
        dealer.does(ResolveDifference(1, 1, "paid"))


@pytest.mark.parametrize(("first", "second"), [("Fred", "Gina"), (None, None), (None, "Gina")])
def test_two_people_at_one_seat_are_never_netted(dealer, first, second):
    for name in first, second:
        dealer.does(LeaveSeat(1))
        dealer.does(NameSeat(1, name))
        dealer.bet(1, 50)
        dealer.round(*LOSE)
    dealer.with_supervisor(stake(1, 1, 25))
    dealer.with_supervisor(stake(2, 1, 75))
    dealer.restart()
    assert owed(dealer) == [(first, None, 50_00), (second, 1, -50_00)]


def test_one_person_is_netted_wherever_he_sits(dealer):
    for seat in 1, 2:
        dealer.does(NameSeat(seat, "Carl"))
        dealer.bet(seat, 50)
        dealer.round(*LOSE)
        dealer.does(LeaveSeat(seat))
    dealer.with_supervisor(stake(1, 1, 0))
    dealer.with_supervisor(stake(2, 2, 75))
    assert owed(dealer) == [("Carl", None, 50_00)]
    dealer.does(NameSeat(5, "carl"))
    assert owed(dealer) == [("Carl", 5, 50_00)]
    dealer.with_supervisor(dealer.resolving(2, 2, "written_off"))
    [report] = json_lines("report", "--data", dealer.folder)
    assert report["entries"][-1]["detail"] == "$50 owed by seat 2 (Carl) was written off."


def test_a_script_restakes_the_round_in_play_or_else_the_last(tmp_path):
    script, data = tmp_path / "script.txt", tmp_path / "data"
    lines = "bet 1 10", "roll 4 5", "restake 1 25 doubles 5", "roll 5 6", "restake 2 5"
    script.write_text("\n".join(lines))
    printed = json_lines("play", script, "--data", data)
    corrections = [it["differences"] for it in printed if it["type"] == "correction"]
    assert corrections == [{"1": 9_00}, {"2": 8_00}]
    [line] = json_lines("rounds", "--data", data)
    assert line["seats"] == {
        "1": {"jump": 15_00, "out": 25_00, "doubles": -5_00},
        "2": {"jump": 3_00, "out": 5_00},
    }
