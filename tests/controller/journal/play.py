"""Ordinary play, for tests that need a journal with plenty in it."""

import random

from controller.games.casino.commands import Paid, PlaceBet
from controller.games.game import Phase
from controller.throw import ArmRoll, KeyRoll


def next_command(state, dice):
    if state.phase is Phase.PAY:
        return Paid()
    if state.phase is not Phase.BETTING:
        return KeyRoll((dice.randint(1, 6), dice.randint(1, 6)))
    if len(state.games.casino.bets) >= 2:
        return ArmRoll()
    stake = 500 * dice.randint(1, 20)
    return PlaceBet(dice.randint(1, 7), stake, stake, {"doubles": 100 * dice.randint(0, 5)})


def deal_to_row(dealer, seq):
    dice = random.Random(dealer.table.head.seq)
    while dealer.table.head.seq < seq:
        dealer.does(next_command(dealer.state, dice))
