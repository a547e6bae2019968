"""Practice, taken by someone who has read nothing and does only what its screen says."""

import re
from contextlib import closing
from fractions import Fraction

import pytest
from playwright.sync_api import expect

from jumpbar.practice import Practice


@pytest.fixture
def station(station, monkeypatch):
    monkeypatch.setattr("jumpbar.practice.table.STEP_S", 0.01)
    with closing(Practice(station.app, lambda: station.dealer.state.house)):
        yield station


class Learner:
    def __init__(self, screen):
        self.screen, self.page = screen, screen.page
        self.coach = self.page.locator("#coach p")

    def starts(self, title):
        self.screen.sees(title)
        self.screen.check_layout()
        self.screen.tap("Deal")

    def hears(self, words):
        expect(self.coach).to_contain_text(words)
        self.screen.check_layout()

    def follows_the_ring(self, until):
        while not self.page.get_by_text(until).count():
            ringed = self.page.locator(".next:enabled")
            self.screen.wait_until_settled()
            if ringed.count() and not self.page.get_by_text(until).count():
                self.screen.check_layout()
                self.screen.touch(ringed)
            self.page.wait_for_timeout(200)

    def keys_the_bets(self):
        said = r"Seat (\d) bets (\$\d+)(?:, and (\$\d+) on Doubles)?"
        for seat, stake, doubles in re.findall(said, self.coach.text_content()):
            self.screen.touch(self.page.locator(f"[data-seat='{seat}']"))
            self.screen.tap(f"Jump and Out {stake}", f"Doubles {doubles or 'None'}")
        for seat in re.findall(r"Seat (\d) has gone", self.coach.text_content()):
            self.screen.touch(self.page.locator(f"[data-seat='{seat}']"))
            self.screen.tap("Player left")

    def pays(self, out_by=0):
        question = self.page.locator(".question").text_content()
        stake, win, per = map(int, re.search(r"\$(\d+) .* (\d+) to (\d+)", question).groups())
        expect(self.page.locator(".due.pay .figure").first).to_be_hidden()
        self.screen.check_layout()
        self.screen.tap(*f"{float(stake * Fraction(win, per) + out_by):g}", "Enter")
        self.hears("✗" if out_by else "✓ Right")
        self.screen.main("Paid")


@pytest.mark.long
def test_the_whole_lesson_is_dealt_from_the_screen_alone_and_scored(screen, station):
    live_rows = station.dealer.table.head.seq
    learner = Learner(screen.hurry())
    screen.tap("Menu", "Practice")
    learner.starts("Your first round")
    screen.hurry().check_accessibility()
    learner.follows_the_ring(until="A cocked die")

    learner.starts("A cocked die")
    learner.hears("the same bets")
    screen.main("Repeat bets")
    screen.main("No more bets")
    learner.hears("not lying flat")
    for step in "Roll again", "Confirm 1–4", "Taken", "Confirm 2–3", "Taken":
        screen.main(step)

    learner.starts("Trust your eyes")
    learner.keys_the_bets()
    screen.main("Repeat the rest")
    screen.main("No more bets")
    screen.main("Confirm 1–6")
    learner.hears("Roll 1 lay 2–6, and was entered as 1–6")
    screen.tap("Key 2", "Key 6")
    screen.main("Correct to 2–6")
    learner.pays()
    screen.main("Confirm 3–6")
    learner.pays(out_by=1)

    learner.starts("A bad throw")
    learner.keys_the_bets()
    screen.main("No more bets")
    screen.main("Confirm 3–3")
    learner.pays()
    learner.hears("jumped out of the tray")
    screen.tap("No roll", "Die left the tray")
    for step in "Roll", "Confirm 1–2", "Roll", "Confirm 5–6":
        screen.main(step)
    learner.pays()

    learner.starts("Taking over")
    learner.keys_the_bets()
    screen.main("No more bets")
    screen.main("Confirm 4–5")
    learner.pays()
    screen.expect_main("Confirm 4–6")
    screen.tap("Key 5", "Key 6")
    screen.main("Enter 5–6")
    learner.pays()

    screen.sees("14 of 16 right")
    screen.check_layout()
    screen.main("Leave practice")
    screen.expect_main("Tap a seat")
    assert station.dealer.table.head.seq == live_rows


def test_it_is_not_offered_over_live_bets(station, screen):
    station.dealer.bet(1, 10)
    screen.expect_main("No more bets")
    screen.tap("Menu")
    expect(screen.page.get_by_role("button", name="Help")).to_be_visible()
    expect(screen.page.get_by_role("button", name="Practice")).to_have_count(0)
