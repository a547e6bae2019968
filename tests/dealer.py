"""A real table on a real journal, driven in a dealer's words."""

from contextlib import contextmanager

from controller.floor.commands import EnrolStaff, OpenShift
from controller.floor.state import TABLE, Role
from controller.games.casino import commands as casino
from controller.games.casino.game import CASINO
from controller.games.casino.recall import as_it_ended
from controller.games.game import Phase
from controller.journal.writer import Journal
from controller.records.history import recall
from controller.table.house import House
from controller.table.order import Order
from controller.table.replay import current
from controller.table.rules import needs_supervisor
from controller.table.table import Table
from controller.throw import ArmRoll, KeyRoll
from simulators.clock import ScriptClock

DEALER = "Dealer 1"
SUPERVISOR = "Supervisor 1"
FLOAT = {50: 100, 100: 450, 500: 300, 2_500: 320, 10_000: 400, 50_000: 100}  # $100,000


class Dealer:
    """`table` is the real one. A new folder gets two staff and an open shift."""

    def __init__(self, folder, house=None, *, clock=None, simulated=True, journal=Journal):
        self.folder, self.clock = folder, clock or ScriptClock()
        self._house, self._simulated, self._journal = house or House(), simulated, journal
        self.table = self._start()
        if not self.table.halt and not self.state.floor.staff:
            self.does(EnrolStaff(SUPERVISOR, Role.SUPERVISOR), actor=TABLE)
            self.does(EnrolStaff(DEALER, Role.DEALER), actor=TABLE)
            self.with_supervisor(OpenShift(FLOAT, "Set A"))

    def _start(self):
        journal = self._journal(self.folder)
        return Table(journal, self.clock, self._house, simulated=self._simulated)

    @property
    def state(self):
        return self.table.state

    def restart(self, house=None):
        self.table.close()
        self._house = house or self._house
        self.table = self._start()

    def does(self, command, actor=DEALER, witness=None):
        return self.table.submit(Order(command, actor, witness, version=self.state.version))

    def with_supervisor(self, command):
        return self.does(command, witness=SUPERVISOR)

    def bet(self, seat, dollars, doubles=0, **others):
        side_cents = {wager: each * 100 for wager, each in {"doubles": doubles, **others}.items()}
        return self.does(casino.PlaceBet(seat, dollars * 100, dollars * 100, side_cents))

    def key(self, first, second):
        """Close the betting if need be, and key a roll. Its payout is left on show."""
        if self.state.phase is Phase.BETTING:
            self.does(ArmRoll())
        self.does(KeyRoll((first, second)))
        return {(each.seat, each.wager): each.cents for each in self.state.games.casino.payout}

    def roll(self, first, second):
        """Key a roll, and pay it."""
        payout = self.key(first, second)
        if payout:
            self.pay()
        return payout

    def pay(self):
        signs = SUPERVISOR if needs_supervisor(self.state, casino.Paid()) else None
        self.does(casino.Paid(), witness=signs)

    def resolving(self, round_, seat, how):
        """The command that settles this difference as it stands."""
        owed = {(it.round, it.seat): it.cents for it in self.state.games.casino.differences}
        return casino.ResolveDifference(round_, seat, casino.Resolution(how), owed[round_, seat])

    def round(self, *rolls):
        for roll in rolls:
            self.roll(*roll)
        return self.state.games.casino.round


@contextmanager
def dealing(folder, house=None, **options):
    dealer = Dealer(folder, house, **options)
    try:
        yield dealer
    finally:
        dealer.table.close()


def finished_rounds(journal):
    """Every round of the casino game that is over, with its corrections applied."""
    numbers = range(1, current(journal)[0].of(CASINO).next_number)
    ended = (as_it_ended(recall(journal, CASINO, number)) for number in numbers)
    return [round_ for round_, _ in filter(None, ended)]
