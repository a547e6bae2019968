"""Highs: one stake and one roll, and eight or more pays even money. A game's `controller` part."""

from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from controller.dice import Roll
from controller.games.game import Game, GameStatus, Phase
from controller.games.records import GameRecords, Totals, require
from controller.messages import Message
from controller.money import ledger
from controller.refusal import Refused

ACCOUNT = "highs"
EDGE = Fraction(1, 6)


class Stake(Message, frozen=True, tag="highs_stake"):
    cents: int


class Pay(Message, frozen=True, tag="highs_pay"):
    pass


class Staked(Message, frozen=True, tag="highs_staked"):
    cents: int


class Decided(Message, frozen=True, tag="highs_decided"):
    faces: Roll
    cents: int


class Paid(Message, frozen=True, tag="highs_paid"):
    cents: int


class Terms(Struct, frozen=True):
    max_cents: int = 100_00


class Highs(Struct, frozen=True):
    coups: int = 0
    stake_cents: int = 0
    due_cents: int = 0


class Counted:
    """Serves both the reports and the recount."""

    def __init__(self):
        self.coups = self.staked_cents = self.won_cents = 0

    def enter(self, event, row=None):
        if isinstance(event, Staked):
            self.staked_cents += event.cents
        elif isinstance(event, Paid):
            require(not row or event.cents == row.before.due_cents, "it paid the wrong amount")
            self.coups += 1
            self.won_cents += event.cents

    def balances(self, state):
        return {ACCOUNT: self.won_cents}

    def totals(self):
        theory = EDGE * self.staked_cents
        return Totals(self.coups, staked_cents=self.staked_cents, theoretical_win_cents=theory)


class HighsRecords(GameRecords):
    recount = tally = Counted

    def latest(self, state):
        return state.coups


class HighsGame(Game):
    name, title, unit = "highs", "Highs", "coup"
    initial, default_terms = Highs(), Terms()
    commands, events = (Stake, Pay), (Staked, Decided, Paid)
    records = HighsRecords()

    def decide(self, state, command, facts):
        if isinstance(command, Pay):
            if not state.due_cents:
                raise Refused("Nothing is due.")
            return [Paid(state.due_cents)]
        if state.stake_cents:
            raise Refused("Finish this coup first.")
        if not 0 < command.cents <= self.terms(facts.house).max_cents:
            raise Refused("That stake is outside the limits.")
        return [Staked(command.cents)]

    def check_wants_roll(self, state):
        if self.status(state).phase is not Phase.TO_ROLL:
            raise Refused("Take a stake first.")

    def roll(self, state, faces, facts):
        return [Decided(faces, state.stake_cents if sum(faces) >= 8 else -state.stake_cents)]

    def evolve(self, state, event):
        match event:
            case Staked(cents):
                return Highs(state.coups + 1, cents)
            case Decided(_, cents):
                return replace(state, due_cents=cents)
        return Highs(state.coups)

    def status(self, state):
        if state.due_cents:
            return GameStatus(Phase.PAY, in_play=True, confirm=Pay())
        return (
            GameStatus(Phase.TO_ROLL, in_play=True)
            if state.stake_cents
            else GameStatus(Phase.BETTING)
        )

    def transfers(self, event):
        paid = isinstance(event, Paid)
        return [ledger.transfer(ledger.TRAY, ACCOUNT, event.cents)] if paid else []


HIGHS = HighsGame()
