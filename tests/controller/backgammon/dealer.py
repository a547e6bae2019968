"""A dealer for tests of the pure rules, and players who play seeded games at random."""

import random

import msgspec

from controller.games.backgammon import commands as c
from controller.games.backgammon import turns
from controller.games.backgammon.board import BAR, facing, side
from controller.games.backgammon.decide import decide
from controller.games.backgammon.events import Event, transfers
from controller.games.backgammon.evolve import evolve
from controller.games.backgammon.ids import position_id
from controller.games.backgammon.notation import write_steps
from controller.games.backgammon.plays import legal_plays
from controller.games.backgammon.state import Sitting
from controller.games.backgammon.terms import HouseRules, Options
from controller.games.backgammon.transcript.write import write_mat
from controller.refusal import Refused

WHITE, BLACK = 0, 1


class Dealer:
    def __init__(self, dollars=10, house=None, mode="moves", names=("White", "Black"), **options):
        self.house = house or HouseRules()
        self.sitting = None
        self.events = []
        self.do(c.OpenSitting(dollars * 100, names, Options(**options), mode))

    @property
    def game(self):
        return self.sitting.game

    def record(self, events):
        for event in events:
            self.sitting = evolve(self.sitting, event)
        self.events += events
        return self

    def do(self, *commands):
        for command in commands:
            self.record(decide(self.sitting, command, self.house))
        return self

    def roll(self, *faces):
        return self.record(turns.roll(self.sitting, faces))

    def turn(self, first, second, moves=""):
        return self.roll(first, second).do(c.Play(moves))

    def opened(self):
        """White has played the opening roll, and Black is on roll."""
        return self.turn(3, 1, "8/5 6/5")

    def set_up(self, white, black, turn=WHITE):
        board = facing((side(white), side(black)), turn)
        return self.do(c.SetPosition(position_id(board), "To match the board", turn))

    def resign(self, player, level="single"):
        return self.do(c.Resign(player, level), c.Accept())

    def pay(self):
        """Returns what each player won, in dollars."""
        result = self.game.result
        self.do(c.ConfirmPaid())
        return result.net_cents(WHITE) / 100, result.net_cents(BLACK) / 100

    def balances(self):
        cents = {"player:0": 0, "player:1": 0, "tray": 0}
        for event in self.events:
            for source, to, amount in map(msgspec.structs.astuple, transfers(event)):
                cents[source] -= amount
                cents[to] += amount
        return cents

    def mat(self, game=None):
        return write_mat(self.events, game)

    def round_trips(self):
        events = msgspec.json.decode(msgspec.json.encode(self.events), type=list[Event])
        sitting = msgspec.json.decode(msgspec.json.encode(self.sitting), type=Sitting)
        return (events, sitting) == (self.events, self.sitting)


def play_games(dealer, games, seed, resigning=0.001):
    chance = random.Random(seed)
    while len(dealer.sitting.sheet) < games and not dealer.sitting.match_won:
        take_a_step(dealer, chance, resigning)
    return dealer


def take_a_step(dealer, chance, resigning=0.001):
    game = dealer.game
    if game and game.result:
        dealer.pay()
    elif game and game.offer:
        answers = [c.Take(), c.Drop(), c.Beaver(), c.Raccoon()]
        attempt(dealer, chance.choices(answers, weights=[4, 2, 3, 3])[0])
    elif game and game.dice:
        plays = legal_plays(facing(game.board, game.turn), game.dice)
        # Players who prefer to make points, and to stay off the bar, finish sooner.
        best = max(plays, key=lambda p: chance.random() - p[0][1:BAR].count(1) / 2, default=None)
        dealer.do(c.Play(write_steps(plays.get(best, ()))))
    elif chance.random() < 0.03:
        attempt(dealer, c.Double())
    elif chance.random() < resigning and attempt(dealer, c.Resign(chance.randrange(2), "gammon")):
        dealer.do(c.Accept())
    else:
        dealer.roll(chance.randint(1, 6), chance.randint(1, 6))


def attempt(dealer, command):
    try:
        dealer.do(command)
    except Refused:
        return False
    return True
