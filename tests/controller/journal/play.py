"""Ordinary play, for tests that need a journal with plenty in it."""

import random

from controller.games.casino.commands import Paid, PlaceBet
from controller.games.game import Phase
from controller.table.rules import needs_supervisor
from controller.throw import ArmRoll, KeyRoll
from tests.dealer import SUPERVISOR


def next_command(state, dice):
    if state.phase is Phase.PAY:
        return Paid()
    if state.phase is not Phase.BETTING:
        return KeyRoll((dice.randint(1, 6), dice.randint(1, 6)))
    if len(state.games.casino.bets) >= 2:
        return ArmRoll()
    stake = 500 * dice.randint(1, 20)
    return PlaceBet(dice.randint(1, 7), stake, stake, {"doubles": 100 * dice.randint(0, 5)})


def signer(state, command):
    return SUPERVISOR if needs_supervisor(state, command) else None


def deal_to_row(dealer, seq):
    dice = random.Random(dealer.table.head.seq)
    while dealer.table.head.seq < seq:
        command = next_command(dealer.state, dice)
        dealer.does(command, witness=signer(dealer.state, command))
