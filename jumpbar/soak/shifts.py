"""Whole shifts, from the opening count to the blind closing one, and the audit after the last."""

import random
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from controller.floor import commands
from controller.floor.events import ShiftClosed
from controller.floor.state import Count, Role
from controller.journal.files import JOURNAL_FILE
from controller.table.house import House
from controller.table.messages import SwitchGame
from controller.table.order import Order
from controller.table.state import Game
from jumpbar.simulated import DEALER, SUPERVISOR, SimulatedTable
from jumpbar.soak.auditor.books import agree
from jumpbar.soak.backgammon import HOUSE_RULES, BackgammonDealer
from jumpbar.soak.casino import CasinoDealer
from jumpbar.soak.hands import TAP_PREFIX, Hands
from simulators.bench import Bench, Setup
from simulators.clock import ScriptClock

FLOAT_CENTS = 200_000_00
LONGEST_SHIFT_ROUNDS = 320
_DEALERS = (DEALER, "Dealer 2")
_OPENING_DAY = datetime(2026, 1, 1, tzinfo=UTC)


@contextmanager
def soaking(folder: Path, setup: Setup, seed: int) -> Iterator["Soak"]:
    clock, house = ScriptClock(_OPENING_DAY), House(backgammon=HOUSE_RULES)
    with (
        Bench(setup, clock, seed) as bench,
        SimulatedTable(folder, house, bench, clock) as simulated,
    ):
        staff = {SUPERVISOR: Role.SUPERVISOR} | dict.fromkeys(_DEALERS, Role.DEALER)
        for name, role in staff.items():
            simulated.table.submit(Order(commands.EnrolStaff(name, role)))
        yield Soak(Hands(simulated, random.Random(f"soak {seed}")), folder)


class Soak:
    """Raises Discrepancy as soon as the table and the auditor differ."""

    def __init__(self, hands: Hands, folder: Path) -> None:
        self._hands, self._luck, self._books = hands, hands.luck, hands.books
        self._folder = folder
        self._casino = CasinoDealer(hands)
        self._serials = map(str, count(1))

    @property
    def tally(self) -> Counter[str]:
        """How often each thing has happened."""
        return +self._hands.tally

    def deal(self, rounds: int) -> Iterator[None]:
        """Yields after each round. A short run is the start of a longer one from the same seed."""
        tally = self._hands.tally
        while tally["rounds"] < rounds:
            self._open_shift()
            self._deal_backgammon()
            # The first shifts are brief, so that a short run has several.
            length = self._luck.randint(1, min(20 * tally["shifts"], LONGEST_SHIFT_ROUNDS))
            for dealt in range(min(length, rounds - tally["rounds"])):
                self._tend_floor()
                self._casino.deal_round(tally["rounds"] + 1, opens_shift=dealt == 0)
                tally["rounds"] += 1
                agree(
                    "The tray", table=self._hands.state.tray_cents, truth=self._books.cents["tray"]
                )
                yield
            self._close_shift()
        self._books.check_journal(self._folder / JOURNAL_FILE, TAP_PREFIX)

    def _open_shift(self) -> None:
        self._hands.tally["shifts"] += 1
        self._hands.tap(commands.OpenShift(self._in_chips(FLOAT_CENTS), next(self._serials)))
        self._books.move(FLOAT_CENTS, "cage", "tray")

    def _deal_backgammon(self) -> None:
        self._hands.tap(SwitchGame(Game.BACKGAMMON))
        BackgammonDealer(self._hands).deal_sitting()
        self._hands.tap(SwitchGame(Game.CASINO))

    def _tend_floor(self) -> None:
        hands, cents = self._hands, 20_00 * self._luck.randint(1, 50)
        if hands.happens("buy-ins", 0.05):
            hands.tap(commands.BuyIn(cents))
            if hands.happens("buy-ins cancelled", 0.1):
                hands.tap(commands.CancelBuyIn())
            else:
                self._books.move(cents, "tray", "drop")
        if hands.happens("fills", 0.01):
            hands.tap(commands.Fill(next(self._serials), self._in_chips(cents)))
            self._books.move(cents, "cage", "tray")
        if hands.happens("credits", 0.01):
            hands.tap(commands.Credit(next(self._serials), self._in_chips(cents)))
            self._books.move(cents, "tray", "cage")
        if hands.happens("dealer changes", 0.02):
            hands.dealer = self._luck.choice(_DEALERS)
        if hands.happens("dice changes", 0.005):
            hands.tap(commands.ChangeDice(next(self._serials)))
        if hands.happens("holds", 0.01):
            hands.tap(commands.Hold())

    def _close_shift(self) -> None:
        books = self._books
        strayed = self._hands.happens("trays over or short", 0.3)
        variance_cents = 50 * self._luck.randint(-100, 100) if strayed else 0
        books.move(variance_cents, "variance", "tray")
        closed = self._hands.tap(commands.CloseShift(self._in_chips(books.cents["tray"])))
        found = [event.variance_cents for event in closed.events if isinstance(event, ShiftClosed)]
        agree("The variance", table=found, truth=[variance_cents])
        books.move(books.cents["tray"], "tray", "cage")

    def _in_chips(self, cents: int) -> Count:
        chips = {}
        for chip_cents in sorted(self._hands.state.house.chips_cents, reverse=True):
            chips[chip_cents], cents = divmod(cents, chip_cents)
        return chips
