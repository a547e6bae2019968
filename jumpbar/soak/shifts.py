"""Whole shifts, from the opening count to the blind closing one, and the audit after the last."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from datetime import UTC, date, datetime
from itertools import count
from pathlib import Path

from controller.floor import commands
from controller.floor.events import ShiftClosed
from controller.floor.state import Count, Role
from controller.journal.files import JOURNAL_FILE
from controller.journal.reader import JournalReader
from controller.records.reports.report import day_report
from controller.records.reports.shifts import Shifts
from controller.table.messages import SwitchGame
from controller.table.order import Order
from jumpbar.simulated import DEALER, SUPERVISOR, SimulatedTable
from jumpbar.soak.books import CashDrawer, agree
from jumpbar.soak.dealer import GameDealer, Venue
from jumpbar.soak.hands import TAP_PREFIX, Hands, OntoNewCard
from jumpbar.soak.screens import serving
from simulators.bench import Bench, Setup
from simulators.clock import ScriptClock

FLOAT_CENTS = 200_000_00
_DEALERS = (DEALER, "Dealer 2")
_OPENING_DAY = datetime(2026, 1, 1, tzinfo=UTC)


@contextmanager
def soaking(
    folder: Path,
    venue: Venue,
    setup: Setup,
    seed: int,
    games: Sequence[type[GameDealer]],
    onto_new_card: OntoNewCard,
    bets: bool = False,
) -> Iterator["Soak"]:
    clock, house = ScriptClock(_OPENING_DAY), venue.house
    with ExitStack() as stack:
        bench = stack.enter_context(Bench(setup, clock, seed))
        if bets:
            bench.fit_felt(house, look=seed)
        simulated = stack.enter_context(SimulatedTable(folder, house, bench, clock))
        simulated.table.submit(Order(commands.EnrolStaff(SUPERVISOR, Role.SUPERVISOR)))
        hired = [commands.EnrolStaff(name, Role.DEALER) for name in _DEALERS]
        for command in [commands.SetSolo()] if venue.solo else hired:
            simulated.table.submit(Order(command, SUPERVISOR))
        with serving(simulated) as screens:
            hands = Hands(simulated, screens, random.Random(f"soak {seed}"), onto_new_card)
            yield Soak(hands, folder, games)


class Soak:
    """Raises Discrepancy as soon as the table and the auditor differ."""

    def __init__(self, hands: Hands, folder: Path, games: Sequence[type[GameDealer]]) -> None:
        self._hands, self._luck, self._books = hands, hands.luck, hands.books
        self._folder = folder
        self._dealers = {dealer.game.name: dealer(hands) for dealer in games}
        self.counts = games[0].counts
        self._serials = map(str, count(1))
        self._counted = True
        self._buy_ins, self._cash_outs = CashDrawer("tray", "drop"), CashDrawer("cash_out", "tray")

    @property
    def tally(self) -> Counter[str]:
        """How often each thing has happened."""
        return +self._hands.tally

    def deal(self, rounds: int) -> Iterator[int]:
        """Yields once a round. A short run is the start of a longer one from the same seed."""
        tally, told = self._hands.tally, 0
        while tally[self.counts] < rounds:
            self._open_shift()
            # The first game goes last, as its rounds are what end the run.
            for name, dealer in reversed(self._dealers.items()):
                self._hands.tap(SwitchGame(name))
                for _ in dealer.deal_shift(rounds - tally[self.counts]):
                    tray_cents = self._hands.state.tray_cents
                    agree("The tray", table=tray_cents, truth=self._books.cents["tray"])
                    self._tend_floor()
                    yield from range(told, told := tally[self.counts])
            self._close_shift()
            self._hands.check_displays()
        unit_cents = 1 if self._hands.state.house.money.has_minor_units else 100
        self._books.check_journal(self._folder / JOURNAL_FILE, TAP_PREFIX, unit_cents)
        self._check_who_took_the_cash()

    def _open_shift(self) -> None:
        hands = self._hands
        hands.tally["shifts"] += 1
        self._buy_ins.new_shift()
        self._cash_outs.new_shift()
        self._counted = not (hands.solo and hands.happens("shifts not counted", 0.5))
        if self._counted:
            hands.tap(commands.OpenShift(self._in_chips(FLOAT_CENTS), next(self._serials)))
            self._books.move(FLOAT_CENTS, "cage", "tray")
        else:
            hands.tap(commands.OpenShift())

    def _tend_floor(self) -> None:
        hands, cents = self._hands, 20_00 * self._luck.randint(1, 50)
        cashed_cents = cents + hands.chip_cents * self._luck.randint(0, 20)
        self._exchange("buy-ins", self._buy_ins, commands.BuyIn(cents), commands.CancelBuyIn)
        self._exchange(
            "cash-outs", self._cash_outs, commands.CashOut(cashed_cents), commands.CancelCashOut
        )
        if hands.happens("fills", 0.01):
            hands.tap(commands.Fill(next(self._serials), self._in_chips(cents)))
            self._books.move(cents, "cage", "tray")
        if hands.happens("credits", 0.01):
            hands.tap(commands.Credit(next(self._serials), self._in_chips(cents)))
            self._books.move(cents, "tray", "cage")
        if not hands.solo and hands.happens("dealer changes", 0.02):
            hands.dealer = self._luck.choice(_DEALERS)
        if hands.happens("dice changes", 0.005):
            hands.tap(commands.ChangeDice(next(self._serials)))
        if hands.happens("holds", 0.01):
            hands.tap(commands.Hold())

    def _exchange(
        self,
        what: str,
        drawer: CashDrawer,
        booking: commands.BuyIn | commands.CashOut,
        cancel: type[commands.CancelBuyIn | commands.CancelCashOut],
    ) -> None:
        """Any of the shift's may be cancelled, under whichever dealer has come since."""
        if self._hands.happens(what, 0.05):
            self._hands.tap(booking)
            drawer.take(self._hands.dealer, booking.cents)
            self._books.move(booking.cents, *drawer.accounts)
        if drawer.standing and self._hands.happens(f"{what} cancelled", 0.02):
            number = self._luck.choice([*drawer.standing])
            self._hands.tap(cancel(number))
            self._books.move(-drawer.cancel(number), *drawer.accounts)

    def _check_who_took_the_cash(self) -> None:
        with JournalReader(self._folder) as journal:
            lines = day_report(journal, Shifts().of(journal), date.min, date.max).dealers
        drop = Counter({it.dealer: it.drop_cents for it in lines})
        agree("The drop by dealer", table=drop, truth=self._buy_ins.by_dealer)
        cashed = Counter({it.dealer: it.cash_out_cents for it in lines})
        agree("The cash-outs by dealer", table=cashed, truth=self._cash_outs.by_dealer)

    def _close_shift(self) -> None:
        hands, books = self._hands, self._books
        strayed = self._counted and hands.happens("trays over or short", 0.3)
        variance_cents = hands.chip_cents * self._luck.randint(-100, 100) if strayed else 0
        books.move(variance_cents, "variance", "tray")
        chips = self._in_chips(books.cents["tray"]) if self._counted else None
        closed = hands.tap(commands.CloseShift(chips))
        found = [event.variance_cents for event in closed.events if isinstance(event, ShiftClosed)]
        agree("The variance", table=found, truth=[variance_cents])
        books.move(books.cents["tray"], "tray", "cage")

    def _in_chips(self, cents: int) -> Count:
        chips = {}
        for chip_cents in sorted(self._hands.state.house.chips_cents, reverse=True):
            chips[chip_cents], cents = divmod(cents, chip_cents)
        return chips
