"""Random bets and slips, tapped blind and off centre at a slow table, reach the journal as meant.

The dealer never waits for the screen. He taps where he knows each key to be, every 200 to 400 ms,
and looks up only when a key shows that it refused, or to read why a bet was not taken.
"""

import random
import threading
import time

import pytest

from controller.games.casino.commands import Paid
from controller.games.casino.events import RoundBegan
from controller.games.casino.round import Bet
from controller.journal.reader import JournalReader
from controller.table.replay import events_about
from simulators.bench import Setup

ROUNDS = 3
CHANGES_A_ROUND = 9
STAKES, DOUBLES = range(5, 101, 5), (0, 1, 2, 3, 4, 5, 10, 15, 20, 25)
OFF_CENTRE = 0.45  # of a key's width or height
BOXES = """() => Object.fromEntries(
  [...[...document.querySelectorAll("body, dialog[open]")].at(-1).querySelectorAll("button")]
    .filter((key) => key.checkVisibility())
    .map((key) => [
      key.dataset.seat ? `Seat ${key.dataset.seat}` : key.id || key.ariaLabel || key.textContent,
      key.getBoundingClientRect().toJSON(),
    ]),
)"""
REFUSED_THERE = "([x, y]) => Boolean(document.elementFromPoint(x, y).closest('.refused'))"


@pytest.fixture
def setup():
    return Setup.MANUAL


class Finger:
    def __init__(self, screen, chance):
        self.screen, self.page, self.chance = screen, screen.page, chance
        self.touch = self.page.context.new_cdp_session(self.page)
        self.boxes, self.tapped = {}, []
        self.due_s, self.sheet_has_closed = 0, False

    def learn(self, *taps):
        self.screen.tap(*taps)
        self.screen.layout_problems()  # ends the sheet's rise
        self.boxes |= {(self.sheet(), name): it for name, it in self.page.evaluate(BOXES).items()}

    def sheet(self):
        return self.page.evaluate("document.querySelector('dialog[open]')?.ariaLabel ?? ''")

    def tap(self, name, sheet=""):
        box = self.boxes[sheet, name]
        x, y = (
            box[start] + box[size] * (0.5 + self.chance.uniform(-OFF_CENTRE, OFF_CENTRE))
            for start, size in (("x", "width"), ("y", "height"))
        )
        time.sleep(max(0, self.due_s - time.monotonic()))
        self.due_s = time.monotonic() + self.chance.uniform(0.2, 0.4)
        self.tapped.append(name)
        self.send("touchStart", {"x": x, "y": y})
        refused = self.sheet_has_closed and self.page.evaluate(REFUSED_THERE, [x, y])
        self.send("touchMove", {"x": x + self.chance.uniform(-20, 20), "y": y})
        self.send("touchEnd")
        # A starved browser hears a tap late, and would take the next for a bounce.
        self.due_s = max(self.due_s, time.monotonic() + 0.15)
        self.sheet_has_closed = name == "Enter"
        if refused:  # it came up from under the sheet, so only here may a tap need repeating
            self.page.wait_for_timeout(600)
            self.tap(name, sheet)

    def send(self, kind, *points):
        self.touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


class HurriedDealer:
    """Keeps what he means: `bets`, `last` for Repeat, and what each Undo would go back to."""

    def __init__(self, finger, chance, last):
        self.finger, self.tap, self.chance = finger, finger.tap, chance
        self.bets, self.last, self.names, self.undo = {}, last, {}, []
        self.seat = None

    def change(self, bets=(), gone=None, names=None):
        self.undo.append((self.bets, self.last, self.names))
        self.bets = {seat: it for seat, it in (self.bets | dict(bets)).items() if seat != gone}
        self.last = {seat: it for seat, it in self.last.items() if seat != gone}
        self.names = self.names if names is None else names

    def go_to(self, seats=range(1, 8)):
        self.seat = self.chance.choice([*seats])
        self.tap(f"Seat {self.seat}")

    def stake(self):
        dollars, standing = self.chance.choice(STAKES), (self.last | self.bets).get(self.seat)
        self.tap(f"Jump and Out ${dollars}")
        self.change({self.seat: Bet(dollars * 100, standing.side_cents if standing else {})})

    def doubles(self):
        dollars = self.chance.choice(DOUBLES)
        self.tap(f"Doubles {f'${dollars}' if dollars else 'None'}")
        self.has_doubles(dollars)

    def has_doubles(self, dollars):
        stake_cents = (self.last | self.bets)[self.seat].stake_cents
        self.change({self.seat: Bet(stake_cents, {"doubles": dollars * 100} if dollars else {})})

    def other_doubles(self, dollars):
        self.tap("Other Doubles")
        for key in *str(dollars), "Enter":
            self.tap(key, "Doubles")

    def close_keys(self):
        if self.seat:
            self.tap("Done")
        self.seat = None

    def takes_a_bet_and_mends_it(self):
        self.go_to()
        for _ in range(self.chance.randint(1, 2)):
            self.stake()

    def goes_round(self):
        self.go_to(range(1, 6))
        for _ in range(2):
            self.stake()
            for _ in range(self.chance.choice([1, 1, 2])):
                self.doubles()
            self.seat += 1

    def slips_and_undoes(self):
        self.go_to()
        self.stake()
        self.doubles()
        self.close_keys()
        for _ in range(self.chance.randint(1, 2)):
            self.tap("Undo")
            self.bets, self.last, self.names = self.undo.pop()

    def keys_too_much_on_doubles(self):
        self.go_to()
        self.stake()
        self.other_doubles(99)
        self.finger.screen.sees(f"Seat {self.seat}: $99 is over the maximum")
        self.other_doubles(7)
        self.has_doubles(7)

    def names_a_newcomer(self):
        if unnamed := {1, 2, 3, 4, 5, 6} - self.names.keys():
            self.go_to(sorted(unnamed))
            self.stake()
            self.doubles()
            self.tap("Name")
            assert self.finger.sheet() == f"Who is at seat {self.seat}?"
            self.finger.page.keyboard.type(f"P{self.seat}\n")
            self.finger.sheet_has_closed = True
            self.change(names=self.names | {self.seat: f"P{self.seat}"})

    def sees_a_player_off(self):
        if len(playing := sorted(self.last | self.bets)) > 1:
            self.go_to(playing)
            key = self.chance.choice(["Player left", "No bet"])
            self.tap(key)
            names = {seat: it for seat, it in self.names.items() if seat != self.seat}
            self.change(gone=self.seat, names=names if key == "Player left" else None)
            self.takes_a_bet_and_mends_it()

    def closes_the_betting(self):
        if self.last.keys() - self.bets.keys():
            if self.chance.random() < 0.5:
                self.tap("main")
            else:
                self.close_keys()
                self.tap("Repeat")
        self.tap("main")
        self.last, self.bets, self.undo, self.seat = self.last | self.bets, {}, [], None
        return self.last, {seat: it for seat, it in self.names.items() if seat in self.last}


@pytest.mark.long
@pytest.mark.parametrize("seed", [1, 4])
def test_the_journal_holds_what_a_hurried_dealer_meant(screen, station, monkeypatch, seed):
    chance, lag, table = random.Random(seed), random.Random(seed), station.dealer.table
    for seat in range(1, 6):
        station.dealer.bet(seat, 10)
    station.dealer.round((1, 2), (1, 2))
    screen.expect_main("Repeat bets")
    finger = Finger(screen, chance)
    finger.learn()
    screen.touch(screen.page.locator("[data-seat='1']"))
    for taps in (), ("Other Doubles",), ("Close", "Done"):
        finger.learn(*taps)
    screen.wait_until_settled()

    def slowly(order, submit=table.submit):
        if threading.current_thread() is not threading.main_thread():
            time.sleep(lag.uniform(0, 0.4))
        return submit(order)

    monkeypatch.setattr(table, "submit", slowly)
    dealer = HurriedDealer(finger, chance, dict.fromkeys(range(1, 6), Bet(10_00)))
    changes = [
        dealer.takes_a_bet_and_mends_it,
        dealer.goes_round,
        dealer.slips_and_undoes,
        dealer.keys_too_much_on_doubles,
        dealer.names_a_newcomer,
        dealer.sees_a_player_off,
    ]
    for number in range(2, 2 + ROUNDS):
        for change in chance.sample(2 * changes, k=CHANGES_A_ROUND):
            change()
        meant = dealer.closes_the_betting()
        screen.wait_until_settled()
        with JournalReader(table.folder) as journal:
            events = events_about(journal, f"round:{number}")
        began = [(it.round.bets, it.round.players) for it in events if isinstance(it, RoundBegan)]
        assert began == [meant], finger.tapped

        station.dealer.key(1, 2)
        station.dealer.does(Paid())
        station.dealer.key(1, 2)
        screen.sees("Ends the round")
        screen.wait_until_settled()
        finger.tap("main")  # and straight on to the next bet
