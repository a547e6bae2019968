"""One shift of both games, from the opening count to the report, by touch and nothing else."""

import re

import pytest

from controller.floor.commands import CloseShift
from controller.journal.reader import JournalReader
from controller.records.verify import verify
from simulators.bench import Setup
from tests.browser.screen import LARGE, SMALL
from tests.dealer import DEALER, FLOAT, SUPERVISOR
from tests.dealer_ui.station import PINS

BETS = {1: (25, 5), 2: (10, 0), 3: (100, 25), 4: (50, 0), 5: (5, 1), 6: (65, 0), 7: (15, 2)}
SIGNATURE = PINS[SUPERVISOR]


class Shift:
    """Each state that the dealer stops at must fit the screen, at both sizes."""

    def __init__(self, screen, station):
        self.screen, self.station = screen, station
        self.tap = screen.tap

    def look(self, text):
        self.screen.sees(text)
        other = SMALL if self.screen.size == LARGE else LARGE
        for size in self.screen.size, other:
            self.screen.resize(size)
            self.screen.keep_picture()
            assert not self.screen.layout_problems(), size

    def main(self, label):
        self.screen.expect_main(label)
        self.look(label)
        self.screen.main(label)

    def lands(self, first, second, fault=None):
        self.screen.expect_main("Rolling…")
        if fault:
            self.station.bench.strike(fault)
        self.station.lands(first, second)

    def roll(self, first, second):
        """The camera gives the dice as they lie, from left to right."""
        self.lands(first, second)
        self.main("Confirm {}–{}".format(*self.station.dealer.state.throw.faces))

    def count(self, chips):
        for chip_cents in sorted(FLOAT, reverse=True):
            self.tap(*f"{chips.get(chip_cents, 0):03}")
        self.main("Sign")


def open_the_shift(shift):
    shift.look("Sign in")
    shift.tap(*PINS[DEALER])
    shift.main("Open a shift")
    shift.tap("A new set", "B")
    shift.look("serial number")
    shift.tap("Done")
    shift.count(FLOAT)
    shift.look("Open the shift with $100,000")
    shift.tap(*SIGNATURE, "Buy-in")
    shift.look("cash for chips")
    shift.tap("$500")


def deal_casino(shift):
    for seat, (dollars, doubles) in BETS.items():
        shift.screen.touch(shift.screen.page.locator(f'[data-seat="{seat}"]'))
        shift.tap(f"Jump and Out ${dollars}", *([f"Doubles ${doubles}"] if doubles else []))
    shift.main("No more bets")
    shift.roll(4, 4)
    shift.main("Paid")
    shift.lands(5, 6, fault="cocked")
    shift.main("Roll again")
    shift.roll(5, 6)
    shift.main("Paid")
    shift.lands(1, 2, fault="unplug")
    shift.look("The shaker is unplugged")
    shift.tap("Key 1", "Key 2")
    shift.main("Enter 1–2")
    shift.main("Paid")

    shift.main("Repeat bets")
    shift.screen.main("No more bets")
    for first, second in (1, 3), (2, 4):
        shift.tap(f"Key {first}", f"Key {second}")
        shift.screen.main(f"Enter {first}–{second}")
        shift.main("Taken")


def settle_a_dispute(shift):
    shift.tap("Hold")
    shift.look("Play is held")
    shift.tap("Menu")
    shift.look("Close shift")
    shift.tap("Recall")
    shift.look("Round 2 · Point 2")
    shift.tap("Correct", "Roll 1, die 1", "Key 5")
    shift.look("Seat 3: pay $300")
    shift.screen.main("Correct")
    shift.tap(*SIGNATURE)
    shift.main("All settled")
    shift.main("Release")
    shift.tap(*SIGNATURE)
    shift.screen.expect_main("Repeat bets")
    shift.tap("Menu", "Fill", "7", "Done")
    shift.count({2_500: 40})
    shift.look("your PIN")
    shift.tap(*SIGNATURE)
    shift.look("is booked")


def referee_backgammon(shift):
    shift.tap("Menu", "Play backgammon", "$20")
    shift.main("Open sitting")
    shift.look("Opening roll")
    shift.tap("Key 3", "Key 1")
    shift.screen.main("Enter 3–1")
    shift.look("Tap a checker")
    shift.tap("Point 8", "Point 5", "Point 6")
    shift.main("Confirm play")
    shift.tap("Double to 2")
    shift.look("White answers")
    shift.tap("Take Play on at 2", "More")
    shift.look("Void game")
    shift.tap("Resign")
    shift.look("Who resigns")
    shift.tap("Black gammon")
    shift.look("White answers")
    shift.tap("Accept")
    shift.main("Paid")
    shift.screen.expect_main("Opening roll")
    shift.tap("More", "Close sitting", "Close the sitting")
    shift.screen.expect_main("Open sitting")


def close_the_shift(shift):
    # The seats won $162 on Jump, $270 on Out and $33 on Doubles, and then $270 - $33 as corrected.
    tray_cents = (100_000 - 500 + 1_000 - 465 - 237) * 100
    assert shift.station.dealer.state.tray_cents == tray_cents
    shift.tap("Menu", "Close shift")
    shift.count(FLOAT | {100: FLOAT[100] - 202})
    shift.look("Sign the count")
    shift.tap(*PINS[DEALER])
    shift.look("A supervisor must approve this")
    shift.tap(*SIGNATURE)
    shift.look("The tray balances")
    shift.tap("Menu", "Reports", *SIGNATURE)
    shift.look("The tray balances")
    heading = shift.screen.page.get_by_text(re.compile(r" · \d+ of \d+$"))
    pages, titles = int(heading.inner_text().split()[-1]), set()
    for page in range(2, pages + 1):
        shift.tap("Next page")
        shift.look(f"· {page} of {pages}")
        titles.add(heading.text_content().split(" · ")[0])
    assert titles >= {"Figures", "Tables", "Log"}


@pytest.mark.parametrize("setup", [Setup.CAMERA])
@pytest.mark.long
def test_a_whole_shift(open_screen, station):
    station.dealer.with_supervisor(CloseShift(FLOAT))
    shift = Shift(open_screen(signed_in=None).hurry(), station)
    for part in open_the_shift, deal_casino, settle_a_dispute, referee_backgammon, close_the_shift:
        part(shift)
    with JournalReader(station.dealer.folder) as journal:
        assert len(list(verify(journal))) == station.dealer.table.head.seq
