"""Casino Backgammon dealt by touch, within the dealer's budget of taps."""

import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from controller.games.casino.round import Bet, net_by_seat
from controller.games.game import Phase
from controller.journal.reader import JournalReader
from controller.table.replay import events_about
from controller.throw import ArmRoll, DiceAccepted, NoRollCalled, Source
from simulators.bench import Setup
from tests.dealer import DEALER
from tests.dealer_ui.station import PINS


def seat(screen, number):
    return screen.page.locator(f'[data-seat="{number}"]')


def bet(screen, number, *keys):
    screen.touch(seat(screen, number))
    screen.tap(*keys)


def confirm(screen, station, first, second):
    screen.expect_main("Rolling…")
    station.lands(first, second)
    screen.main(f"Confirm {first}–{second}")


def key(screen, first, second, main="Enter"):
    screen.tap(f"Key {first}", f"Key {second}")
    screen.main(f"{main} {first}–{second}")


@contextmanager
def takes(screen, taps):
    before = screen.taps
    yield
    assert screen.taps - before == taps


def recorded(station, kind):
    with JournalReader(station.dealer.folder) as journal:
        return [event for event in events_about(journal, "round:1") if isinstance(event, kind)]


@pytest.mark.long
def test_three_rounds_with_a_restart_in_the_middle_of_one(screen, station):
    with takes(screen, 2):
        bet(screen, 1, "Jump and Out $10")
    bet(screen, 4, "Jump and Out $25", "Doubles $5")
    screen.main("No more bets")
    confirm(screen, station, 3, 5)
    screen.sees("Jump wins, pay three to five")
    expect(seat(screen, 1)).to_contain_text("Pay$6")
    expect(seat(screen, 4).get_by_role("img", name="$5 chip")).to_be_visible()
    screen.main("Paid")
    confirm(screen, station, 2, 4)
    expect(seat(screen, 4)).to_contain_text("Take$30")
    screen.main("Taken")

    with takes(screen, 6):
        screen.main("Repeat bets")
        screen.main("No more bets")
        confirm(screen, station, 5, 6)
        screen.main("Paid")
        confirm(screen, station, 4, 5)
        screen.main("Paid")

    screen.main("Repeat bets")
    screen.main("No more bets")
    confirm(screen, station, 4, 6)
    screen.expect_main("Paid")
    station.stop()
    screen.sees("No connection to the table")
    station.restart()
    with takes(screen, 5):
        screen.sign_in(DEALER, PINS[DEALER])
    screen.sees("UNCONFIRMED")
    expect(seat(screen, 4)).to_contain_text("Pay$100")
    screen.main("Paid")
    confirm(screen, station, 1, 2)
    screen.main("Taken")
    screen.expect_main("Repeat bets")

    nets = [net_by_seat(each.results) for each in station.dealer.state.games.casino.recent]
    assert nets == [{1: -400, 4: -1500}, {1: 3000, 4: 7000}, {1: 3000, 4: 7000}]


@pytest.mark.parametrize("setup", [Setup.MANUAL])
def test_keying_a_roll_and_mending_a_misread_take_three_taps_each(screen, station):
    station.dealer.bet(1, 10)
    screen.main("No more bets")
    screen.expect_main("Key the dice")
    with takes(screen, 3):
        key(screen, 1, 5)
    expect(seat(screen, 1)).to_contain_text("Take$10")
    with takes(screen, 3):
        key(screen, 2, 2, main="Correct to")
    expect(seat(screen, 1)).to_contain_text("Pay$6")
    assert recorded(station, DiceAccepted)[0].source is Source.MANUAL

    screen.main("Paid")
    key(screen, 1, 2)
    screen.expect_main("Roll")
    with takes(screen, 3):
        screen.tap("Key 6", "Key 6", "Roll 2 was misread as 1–2")
    screen.sees("Out wins")
    assert station.dealer.state.games.casino.round.rolls == ((2, 2), (6, 6))


def test_a_no_roll_takes_two_taps_and_a_fault_says_what_to_do(screen, station):
    station.dealer.bet(1, 10)
    station.dealer.does(ArmRoll())
    station.lands(3, 5)
    with takes(screen, 2):
        screen.tap("No roll", "Short throw")
    screen.main("Roll")
    screen.expect_main("Rolling…")
    station.bench.strike("no-shake")
    station.lands(3, 5)
    screen.sees("The dice did not shake")
    screen.main("Roll again")
    screen.expect_main("Rolling…")

    # A no roll never falls on a later throw.
    screen.tap("No roll")
    station.dealer.roll(3, 5)
    screen.sees("Second roll")
    screen.tap("Cocked die")
    screen.sees("The table has moved on")
    assert [each.reason for each in recorded(station, NoRollCalled)] == ["Short throw", "no-shake"]


@pytest.mark.parametrize("setup", [Setup.CAMERA])
def test_the_camera_is_live_for_the_throw_and_its_reading_stays_for_the_payout(screen, station):
    station.dealer.bet(1, 10)
    screen.main("No more bets")
    screen.expect_main("Rolling…")
    station.bench.step()
    expect(screen.page.get_by_role("img", name="The dice tray")).to_be_visible()
    station.lands(3, 5)
    screen.main(re.compile("Confirm (3–5|5–3)"))
    screen.expect_main("Paid")
    marks = screen.page.locator(".mark")
    expect(marks).to_have_count(2)
    assert sorted(marks.all_text_contents()) == ["3", "5"]
    key(screen, 1, 5, main="Correct to")
    expect(marks).to_have_count(0)


def test_changing_bets(screen, station):
    station.dealer.bet(2, 10, doubles=2)
    station.dealer.bet(3, 20)
    station.dealer.bet(5, 30, doubles=3)
    station.dealer.round((1, 2), (1, 2))
    screen.sees("Last $30")
    bet(screen, 3, "Player left")
    bet(screen, 5, "Jump and Out $50", "Other stake", "7", "Enter")
    screen.sees("$7 is not in steps of $5")
    screen.tap("Jump and Out $55", "Done", "Undo", "Repeat")
    expect(seat(screen, 2)).to_contain_text("each")
    assert station.dealer.state.games.casino.bets == {
        2: Bet(1000, {"doubles": 200}),
        5: Bet(5000, {"doubles": 300}),
    }
    screen.tap("Pass dice", "Pass the dice")
    screen.sees("Seat 2 shoots")


def test_a_tap_acts_once_though_its_answer_is_lost_or_it_is_doubled(screen, station):
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    station.dealer.bet(1, 10)
    screen.page.route("**/commands", lose_the_answer, times=1)
    rows = station.dealer.table.head.seq
    with screen.page.expect_response("**/commands") as second_try:
        screen.main("No more bets")
    assert second_try.value.ok
    assert station.dealer.table.head.seq == rows + 1

    station.lands(3, 5)
    screen.expect_main("Confirm 3–5")
    # The second half lands at the worst moment: just as the button comes to say "Paid".
    screen.page.evaluate("""() => {
      const main = document.getElementById("main");
      const { x, y } = main.getBoundingClientRect();
      const again = () => document.elementFromPoint(x + 20, y + 20).click();
      new MutationObserver(again).observe(main, { childList: true });
    }""")
    screen.touch(screen.page.locator("#main"))
    screen.expect_main("Paid")
    screen.wait_until_settled()
    assert station.dealer.state.phase is Phase.PAY


def test_a_screen_recovers_from_a_part_load_a_silence_and_an_upgrade(screen, station, monkeypatch):
    screen.expect_main("Tap a seat")
    screen.page.clock.install()
    screen.page.route("**/casino/board.js", lambda route: route.abort(), times=1)
    screen.page.reload()
    screen.page.clock.fast_forward("00:05")
    screen.expect_main("Tap a seat")

    screen.page.route("**/events?*", lambda route: route.fulfill(status=503))
    screen.page.clock.fast_forward("00:10")
    screen.sees("No connection to the table")
    screen.page.keyboard.press("Escape")
    station.dealer.bet(1, 10)
    expect(screen.page.locator(".lock:modal")).to_be_visible()
    screen.page.unroute("**/events?*")
    screen.expect_main("No more bets")
    expect(screen.page.locator(".lock")).to_be_hidden()

    monkeypatch.setattr("dealer_ui.table.view._edition_of_screens", lambda: "newer")
    with screen.page.expect_event("load"):
        station.restart()
    screen.sees(f"{DEALER}, your PIN")
