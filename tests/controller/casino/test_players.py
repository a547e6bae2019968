"""Named players: their time, stakes and results, and who leads."""

from fractions import Fraction

from controller.floor.commands import CloseShift, OpenShift
from controller.games.casino.commands import (
    CorrectRound,
    LeaveSeat,
    NameSeat,
    RepeatBets,
    VoidRound,
)
from controller.games.casino.game import CASINO
from controller.games.records import PlayerTotals
from controller.journal.reader import JournalReader
from controller.records.verify import verify
from controller.table.messages import game_of
from controller.table.replay import events_of
from tests.cli import json_lines
from tests.dealer import DEALER, FLOAT

LOSE = (1, 2), (1, 2)
POINT_1 = Fraction(1, 9) - Fraction(4595, 23328)  # what one unit on each of Jump and Out returns


def players(dealer):
    tally = CASINO.records.tally()
    with JournalReader(dealer.folder) as journal:
        for row, _ in verify(journal):
            for event in filter(game_of, events_of(row)):
                tally.enter(event)
    return tally.totals().players


def lose_a_round(dealer, *, after_s):
    dealer.clock.advance(after_s)
    dealer.roll(*LOSE[0])
    dealer.clock.advance(40)
    dealer.roll(*LOSE[1])


def test_each_players_time_stakes_and_results(dealer):
    for seat, name in {1: "Ann", 2: " ann ", 3: "Bob"}.items():
        dealer.does(NameSeat(seat, name))
    for seat in 1, 2, 3, 4:
        dealer.bet(seat, 10)
    lose_a_round(dealer, after_s=5)
    dealer.does(LeaveSeat(3))
    dealer.bet(3, 50)  # a newcomer, with no name
    for pause_s in 20, 3600:
        dealer.does(RepeatBets())
        lose_a_round(dealer, after_s=pause_s)
    dealer.with_supervisor(VoidRound(3, "Late bet"))
    dealer.with_supervisor(CorrectRound(1, ((2, 3), (1, 2)), "Misread"))
    assert players(dealer) == (
        PlayerTotals("Ann", 2, 40 + 20 + 40 + 40, 80_00, -48_00, 40_00 * POINT_1),
        PlayerTotals("Bob", 1, 40, 20_00, -4_00, 10_00 * POINT_1),
    )
    assert dealer.state.games.casino.standings == {"Ann": -48_00, "Bob": -4_00}


def test_a_new_shift_has_no_names_and_no_standings(dealer):
    dealer.does(NameSeat(1, "Ann"))
    dealer.bet(1, 10)
    dealer.round(*LOSE)
    dealer.with_supervisor(CloseShift(FLOAT))
    dealer.with_supervisor(OpenShift(FLOAT, "Set B"))
    dealer.with_supervisor(VoidRound(1, "Late bet"))
    dealer.does(dealer.resolving(1, 1, "paid"))
    assert (dealer.state.games.casino.players, dealer.state.games.casino.standings) == ({}, {})


def test_rounds_gives_the_time_the_dealer_and_the_stakes(dealer):
    dealer.does(NameSeat(2, "Ann"))
    dealer.bet(2, 10, doubles=3)
    began = dealer.clock.now()
    dealer.round(*LOSE)
    [line] = json_lines("rounds", "--data", dealer.folder)
    assert abs(began.fromisoformat(line["at"]) - began).total_seconds() < 1
    assert (line["dealer"], line["shooter"], line["players"]) == (DEALER, 2, {"2": "Ann"})
    assert line["stakes"] == {"2": {"jump": 1000, "out": 1000, "doubles": 300}}
