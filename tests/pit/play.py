"""Seeded play of every kind that moves money, for the pit's tests and benchmark."""

import random

from controller.floor import commands as floor
from controller.floor.state import Alarm
from controller.games.backgammon import commands as bg
from controller.games.backgammon.terms import HouseRules
from controller.games.casino import commands as casino
from controller.games.casino.round import Status
from controller.journal.reader import JournalReader
from controller.journal.writer import Journal
from controller.money.amounts import in_chips
from controller.records.reports.report import shift_report
from controller.records.reports.shifts import Shifts
from controller.table.house import House
from controller.table.messages import SwitchGame
from controller.throw import ArmRoll, KeyRoll
from tests.dealer import FLOAT, finished_rounds


class QuickJournal(Journal):
    synchronous = "OFF"


def house(name, currency="USD"):
    rules = HouseRules(commission_basis_points=500)
    return House(table_name=name, currency=currency, backgammon=rules)


class Play:
    def __init__(self, dealer, seed):
        self.dealer, self.random = dealer, random.Random(seed)
        self.ruled_on = set()

    def faces(self):
        return self.random.randint(1, 6), self.random.randint(1, 6)

    def round(self, seats=3):
        """Most bets are repeated, as at a real table."""
        dealer, pick = self.dealer, self.random
        if dealer.state.games.casino.last_bets:
            dealer.does(casino.RepeatBets())
            changed = [pick.randint(1, seats)]
        else:
            changed = range(1, seats + 1)
        for seat in changed:
            dealer.bet(seat, pick.choice([5, 10, 25, 50]), pick.choice([0, 0, 5]))
        if pick.random() < 0.3:
            self.buy_in(pick.choice([100, 200, 500]))
        dealer.key(*self.faces())
        self.finish()

    def finish(self):
        while self.dealer.state.games.casino.in_play:
            if self.dealer.state.games.casino.payout:
                self.dealer.pay()
            else:
                self.dealer.roll(*self.faces())
        self.dealer.clock.advance(90)

    def buy_in(self, dollars):
        if self.dealer.state.tray_cents < 20_000_00:
            self.dealer.with_supervisor(floor.Fill(str(self.dealer.table.head.seq), FLOAT))
        self.dealer.does(floor.BuyIn(dollars * 100))

    def ruling(self):
        """Void or correct one of the recent rounds, and settle what that leaves."""
        dealer = self.dealer
        standing = [
            each for each in dealer.state.games.casino.recent if each.status is Status.FINISHED
        ]
        was = self.random.choice([each for each in standing if each.number not in self.ruled_on])
        self.ruled_on.add(was.number)  # a write-off makes a ruling final
        rolls = ((1, 2), (1, 3), (1, 4))[: len(was.rolls)]
        if self.random.random() < 0.5 or len(rolls) < 2 or was.rolls[:2] == rolls[:2]:
            dealer.with_supervisor(casino.VoidRound(was.number, "Dispute"))
        else:
            dealer.with_supervisor(casino.CorrectRound(was.number, rolls, "Misread"))
        for owed in dealer.state.games.casino.differences:
            settled = casino.Resolution.PAID if owed.cents > 0 else casino.Resolution.COLLECTED
            how = self.random.choice([settled, casino.Resolution.WRITTEN_OFF])
            dealer.with_supervisor(dealer.resolving(owed.round, owed.seat, how))
        self.finish()

    def backgammon(self, *, leave=True):
        dealer = self.dealer
        dealer.does(SwitchGame("backgammon"))
        dealer.does(bg.OpenSitting(100_00, mode="cube_and_result"))
        dealer.does(ArmRoll())
        dealer.does(KeyRoll((3, 1)))
        dealer.does(bg.DeclareResult(self.random.randint(0, 1), "gammon"))
        dealer.does(bg.ConfirmPaid())
        if leave:
            dealer.does(bg.CloseSitting())
            dealer.does(SwitchGame("casino"))

    def load_the_dice(self):
        while self.dealer.state.floor.dice.alarm is not Alarm.RAISED:
            self.dealer.bet(1, 5)
            self.dealer.round((1, 1), (1, 1))
            self.finish()

    def new_shift(self, short_dollars=5, closed_for_s=0):
        dealer = self.dealer
        count = in_chips(dealer.state.tray_cents - short_dollars * 100, FLOAT)
        dealer.with_supervisor(floor.CloseShift(dict(count)))
        dealer.clock.step_wall(closed_for_s)
        dealer.with_supervisor(floor.OpenShift(FLOAT, "Set A"))


def own_totals(dealer):
    """The figures of the table's own shift reports, and its own list of rounds."""
    with JournalReader(dealer.folder) as journal:
        shifts = Shifts().of(journal)
        figures = [shift_report(journal, shifts, shift.number).figures for shift in shifts]
        statuses = [each.status for each in finished_rounds(journal)]
    return {
        "rounds": statuses.count(Status.FINISHED),
        "house_win": sum(each.actual_win_cents for each in figures),
        "commission": sum(each.commission_cents for each in figures),
        "drop": sum(each.drop_cents for each in figures),
        "win": sum(each.win_cents for each in figures),
    }
