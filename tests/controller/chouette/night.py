"""A chouette on a real table, driven by the lines of a script."""

from controller.games.chouette.game import CHOUETTE
from controller.money.currency import Currency
from controller.table.messages import SwitchGame
from jumpbar.games.backgammon.script import VERBS as ON_BOARD
from jumpbar.games.chouette.script import BARE_WORDS, VERBS

SIX = "Ann Bob Cy Di Ed Flo"


class Night:
    def __init__(self, dealer):
        self.dealer = dealer
        dealer.does(SwitchGame("chouette"))

    @property
    def chouette(self):
        return self.dealer.state.of(CHOUETTE).chouette

    @property
    def order(self):
        return " ".join(self.chouette.lineup.order)

    @property
    def balances(self):
        return {name: cents / 100 for name, cents in self.chouette.balance_cents.items() if cents}

    def open(self, names="Ann Bob Cy Di", options="", moves=False):
        return self.says(f"chouette 10 {names} {options} {'' if moves else 'cube-and-result'}")

    def says(self, *lines):
        for line in lines:
            verb, _, rest = line.partition(" ")
            if verb == "roll":
                self.dealer.key(*map(int, rest.split()))
            else:
                self.rules(BARE_WORDS.get(verb) or (ON_BOARD | VERBS)[verb](rest, Currency()))
        return self

    def plays(self, *lines):
        """A whole game. Gives what each player won by it, in dollars."""
        self.says(*lines).dealer.does(self.dealer.state.status.confirm)
        return {name: cents / 100 for name, cents in self.chouette.sheet[-1].net_cents.items()}

    def rules(self, command):
        does = self.dealer.with_supervisor if command.supervised else self.dealer.does
        return does(command)
