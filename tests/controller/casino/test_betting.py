import pytest
from msgspec.structs import replace

from controller.floor.commands import CloseShift, OpenShift
from controller.games.casino.commands import (
    ClearBet,
    LeaveSeat,
    NameSeat,
    PassDice,
    PlaceBet,
    RepeatBets,
    SitOut,
    UndoBet,
)
from controller.games.casino.paytable import DEFAULT_TERMS
from controller.games.casino.round import Bet
from controller.games.casino.stakes import Limits
from controller.refusal import Refused
from controller.table.house import House
from controller.throw import ArmRoll, KeyRoll
from tests.dealer import FLOAT, dealing

WIN, LOSE = [(6, 6), (6, 6)], [(1, 2), (1, 2)]


@pytest.mark.parametrize(
    ("bet", "cause"),
    [
        (PlaceBet(1, 1000, 2000), "must be equal"),
        (PlaceBet(1, 1000, 0), "must be equal"),
        (PlaceBet(1, 0, 0, {"doubles": 500}), r"under the minimum of \$5"),
        (PlaceBet(1, -500, -500), "under the minimum"),
        (PlaceBet(1, 10_500, 10_500), r"over the maximum of \$100"),
        (PlaceBet(1, 700, 700), r"steps of \$5"),
        (
            PlaceBet(1, 500, 500, {"doubles": 2600}),
            r"over the maximum of \$25, the limit for Doubles",
        ),
        (PlaceBet(1, 500, 500, {"doubles": -100}), "under the minimum"),
        (PlaceBet(1, 500, 500, {"jump": 100}), "no side bet 'jump'. This table has: doubles"),
        (PlaceBet(8, 500, 500), "no seat 8"),
        (ClearBet(3), "no bet"),
        (SitOut((3,)), "no bet there"),
        (PassDice(3), "does not have the dice"),
        (NameSeat(1, " "), "Give a player's name"),
        (NameSeat(1, "x" * 25), "24 characters"),
        (RepeatBets(roll=True), "no bets to repeat"),
        (RepeatBets(), "no bets to repeat"),
        (UndoBet(), "no bet to undo"),
        (ArmRoll(), "without bets"),
        (KeyRoll((1, 2)), "no more bets"),
    ],
)
def test_a_bad_command_names_its_cause_and_changes_nothing(dealer, bet, cause):
    before = dealer.state, dealer.table.head
    with pytest.raises(Refused, match=cause):
        dealer.does(bet)
    assert (dealer.state, dealer.table.head) == before


@pytest.mark.parametrize(
    "late", [PlaceBet(2, 500, 500), ClearBet(1), LeaveSeat(1), UndoBet(), PassDice()]
)
def test_nothing_is_added_or_withdrawn_after_no_more_bets(dealer, late):
    dealer.bet(1, 10)
    dealer.does(ArmRoll())
    with pytest.raises(Refused, match="No more bets"):
        dealer.does(late)


def test_repeat_keeps_changed_seats_and_skips_those_that_left(dealer):
    for seat in 1, 2, 3:
        dealer.bet(seat, 10, doubles=1)
    dealer.round(*LOSE)
    dealer.bet(2, 25)
    dealer.does(LeaveSeat(3))
    dealer.does(RepeatBets())
    assert dealer.state.games.casino.bets == {1: Bet(1000, {"doubles": 100}), 2: Bet(2500)}
    dealer.does(UndoBet())
    assert dealer.state.games.casino.bets == {2: Bet(2500)}


def shoot(dealer, seats, rolls):
    for seat in seats:
        dealer.bet(seat, 5)
    round_ = dealer.round(*rolls)
    return round_.shooter, round_.point


def test_a_winning_shooter_climbs_to_point_5_and_then_passes(dealer):
    turns = [shoot(dealer, [2, 5], WIN) for _ in range(6)]
    assert turns == [(2, 1), (2, 2), (2, 3), (2, 4), (2, 5), (5, 1)]


def test_the_dice_pass_clockwise_when_both_lose(dealer):
    assert [shoot(dealer, [2, 5, 7], LOSE)[0] for _ in range(4)] == [2, 5, 7, 2]


def test_out_alone_keeps_the_dice_but_doubles_alone_does_not(dealer):
    shoot(dealer, [1, 2], [(1, 6), (6, 6), (1, 2)])
    dealer.bet(1, 5, doubles=5)
    assert shoot(dealer, [2], [(1, 1), (1, 1), (1, 1)]) == (1, 2)
    assert shoot(dealer, [1, 2], LOSE) == (2, 1)


def test_a_shooter_who_does_not_bet_has_passed(dealer):
    shoot(dealer, [1, 4], WIN)
    assert shoot(dealer, [4], WIN) == (4, 1)


def test_the_turn_on_show_counts_the_seats_that_have_yet_to_repeat(dealer):
    for _ in range(3):
        shoot(dealer, [1, 4], WIN)
    dealer.bet(4, 25)
    assert dealer.state.games.casino.turn == (1, 4)
    dealer.does(SitOut((1,)))
    assert (dealer.state.games.casino.turn, dealer.state.games.casino.to_repeat) == ((4, 1), {})


@pytest.mark.parametrize(
    "slip", [LeaveSeat(1), LeaveSeat(4), PassDice(), PassDice(1), SitOut((1, 4)), NameSeat(1, "Bo")]
)
def test_undo_takes_back_a_slip_and_then_the_bet_before_it(dealer, slip):
    dealer.does(NameSeat(1, "Ann"))
    for _ in range(3):
        shoot(dealer, [1, 4], WIN)
    at_first = dealer.state.games.casino
    dealer.bet(4, 25)
    before = dealer.state.games.casino
    dealer.does(slip)
    assert dealer.state.games.casino.seating != before.seating
    for earlier in before, at_first:
        dealer.does(UndoBet())
        assert dealer.state.games.casino == earlier


def test_a_smaller_table_takes_no_bet_at_a_seat_that_it_lacks(dealer):
    shoot(dealer, [2, 5], LOSE)
    dealer.restart(House(casino=replace(DEFAULT_TERMS, seats=3)))
    for command in PlaceBet(4, 500, 500), RepeatBets():
        with pytest.raises(Refused, match="the seats are 1 to 3"):
            dealer.does(command)
    dealer.does(LeaveSeat(5))
    dealer.does(RepeatBets(roll=True))
    assert [*dealer.state.games.casino.in_play.bets] == [2]


def test_a_lone_player_may_pass_to_himself(dealer):
    shoot(dealer, [3], WIN)
    dealer.does(PassDice())
    assert shoot(dealer, [3], WIN) == (3, 1)


def test_a_points_own_maximum_holds_for_bets_made_before_the_shooters(tmp_path):
    first, second, *rest = DEFAULT_TERMS.points
    points = (first, replace(second, limits=Limits(500, 2500, 500)), *rest)
    with dealing(tmp_path, House(casino=replace(DEFAULT_TERMS, points=points))) as dealer:
        shoot(dealer, [1], WIN)
        dealer.bet(2, 100)  # legal for now: without seat 1, this would be point 1
        dealer.bet(1, 5)
        with pytest.raises(Refused, match=r"Seat 2: \$100 is over the maximum of \$25"):
            dealer.does(ArmRoll())


def test_exposure_is_the_most_that_the_bets_could_win(dealer):
    for _ in range(4):
        shoot(dealer, [1], WIN)
    for seat in range(1, 8):
        dealer.bet(seat, 100, doubles=25)
    assert dealer.state.exposure_cents == 86_800_00


def test_a_new_shift_starts_at_point_1_with_nothing_to_repeat(dealer):
    shoot(dealer, [3], WIN)
    dealer.with_supervisor(CloseShift(FLOAT))
    dealer.with_supervisor(OpenShift(FLOAT, "Set B"))
    assert (dealer.state.games.casino.turn, dealer.state.games.casino.last_bets) == ((None, 1), {})
