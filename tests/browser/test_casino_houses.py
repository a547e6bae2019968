"""The casino screens in other houses: three taps a round, few seats, names and other money."""

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from controller.games.casino.commands import NameSeat, RepeatBets
from controller.games.casino.paytable import DEFAULT_TERMS
from controller.games.casino.round import Bet
from controller.games.casino.stakes import Limits
from controller.games.game import Phase
from controller.table.house import House
from controller.table.messages import ChangeHouse
from tests.browser.screen import TELEVISION
from tests.browser.test_dealing import bet, seat, takes


@pytest.mark.parametrize("house", [House(casino=replace(DEFAULT_TERMS, paid_confirms=True))])
def test_a_round_takes_three_taps_and_seven_changed_bets_fifteen(screen, station):
    def lands(*faces):
        screen.expect_main("Rolling…")
        station.bench.world.choose(faces)
        station.run_until(lambda state: state.phase is Phase.PAY)

    def place(name):
        return screen.place_of(screen.page.get_by_role("button", name=name, exact=True))

    for number in range(1, 8):
        station.dealer.bet(number, 5, doubles=1)
    station.dealer.round((1, 2), (1, 2))
    with takes(screen, 3):
        screen.main("Same bets, roll")
        lands(3, 5)
        screen.sees("Confirms 3–5")
        screen.main("Paid")
        lands(4, 6)
        screen.main("Paid")
    screen.expect_main("Same bets, roll")
    screen.check_layout()

    screen.touch(seat(screen, 1))
    sides = dict(enumerate([2, 3, 4, 5, 10, 10, 25], start=1))
    keys = [it for n in sides for it in (f"Jump and Out ${n * 10}", f"Doubles ${sides[n]}")]
    assert 1 + len(keys) == 15
    places = [*map(place, keys)]
    # A second thought about seat 1's Doubles is still seat 1's.
    screen.drum([places[0], place("Doubles $20"), *places[1:]], every_ms=250)
    wanted = {n: Bet(n * 10_00, {"doubles": sides[n] * 100}) for n in sides}
    assert station.dealer.state.games.casino.bets == wanted
    screen.expect_main("No more bets")

    station.dealer.round((1, 2), (1, 2))
    screen.expect_main("Same bets, roll")
    hurried = [
        screen.place_of(seat(screen, 1)),
        places[2],
        screen.place_of(screen.page.locator("#main")),
    ]
    screen.drum(hurried, every_ms=250)
    screen.expect_main("Rolling…")
    assert station.dealer.state.games.casino.round.bets == wanted | {
        1: Bet(20_00, {"doubles": 2_00})
    }


def test_a_seat_is_set_afresh_when_new_limits_rule_out_all_of_its_last_bet(screen, station):
    dealer, doubles = station.dealer, DEFAULT_TERMS.side_bets["doubles"]
    for number, stake in (1, 5), (2, 5), (3, 10):
        dealer.bet(number, stake, doubles=25)
    dealer.round((1, 2), (1, 2))
    points = tuple(replace(it, limits=Limits(10_00, 100_00, 5_00)) for it in DEFAULT_TERMS.points)
    side_bets = {"doubles": replace(doubles, limits=Limits(1_00, 5_00, 1_00))}
    terms = replace(DEFAULT_TERMS, points=points, side_bets=side_bets)
    dealer.with_supervisor(ChangeHouse(House(casino=terms)))
    screen.sees("Last $10")
    bet(screen.hurry(), 1, "Jump and Out $20")
    screen.sees("$25 is over the maximum of $5, the limit for Doubles")
    screen.tap("Doubles $2")
    bet(screen, 2, "Doubles $3", "Jump and Out $30")
    bet(screen, 3, "Jump and Out $40", "Doubles None")
    screen.sees("$185 down")
    casino = dealer.state.games.casino
    assert casino.rest_to_follow
    assert casino.bets == {
        1: Bet(20_00, {"doubles": 2_00}),
        2: Bet(30_00, {"doubles": 3_00}),
        3: Bet(40_00),
    }


PARTY = House(
    currency="CHF",
    locale="de_CH",
    casino=replace(DEFAULT_TERMS, seats=6, round_down_to_cents=100),
)


@pytest.mark.parametrize("house", [PARTY])
def test_a_party_table_names_its_players_and_ranks_them(screen, open_screen, station):
    dealer, display = station.dealer, open_screen("/display", TELEVISION, signed_in=None)
    bet(screen.hurry(), 1, "Jump and Out CHF 100", "Name", "Z", "o", "Done")
    expect(seat(screen, 1)).to_contain_text("Zo")
    expect(screen.page.locator("[data-seat]")).to_have_count(6)
    screen.check_layout()
    screen.tap("Done")
    for number in range(2, 7):
        dealer.does(NameSeat(number, f"<b>{'W' * 20}{number}"))
        dealer.bet(number, 5 * number, doubles=25)
    for _ in range(2):
        dealer.round((5, 6), (5, 6))
        dealer.does(RepeatBets())
    dealer.roll(5, 6)
    dealer.key(5, 6)
    leaders = display.page.get_by_role("region", name="Leaders")
    expect(leaders).to_contain_text("1. Zo+CHF 460")
    display.sees("Wins are rounded down to CHF 1")
    expect(seat(screen, 3)).to_contain_text("PayCHF 37Out")
    for each in screen, display:
        each.check_layout()
        assert "$" not in each.page.inner_text("body")
    display.check_accessibility()
