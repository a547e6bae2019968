"""Each slip has a remedy, and the remedy comes to the money of playing it right."""

import random

import pytest
from msgspec.structs import replace

from controller.games.backgammon import commands as c
from controller.games.backgammon.board import facing
from controller.games.backgammon.events import transfers
from controller.games.backgammon.ids import xgid
from controller.games.backgammon.notation import write_steps
from controller.games.backgammon.plays import legal_plays
from controller.games.backgammon.report import note_on
from controller.games.backgammon.state import Cube
from controller.games.backgammon.terms import HouseRules
from controller.games.backgammon.transcript.check import referee
from controller.games.backgammon.transcript.read import read_transcript
from controller.money.currency import Currency
from controller.refusal import Refused
from tests.controller.backgammon.dealer import BLACK, WHITE, Dealer, attempt

START = "XGID=-b----E-C---eE---c-e----B-"
LEVELS = ("single", "gammon", "backgammon")


@pytest.mark.parametrize("paid", [False, True])
def test_correcting_only_the_winner_keeps_an_automatic_double_nobodys(paid):
    dealer = Dealer(1000, jacoby=True, automatic_doubles=1).roll(4, 4).opened()
    dealer.resign(WHITE, "gammon")
    if paid:
        assert dealer.pay() == (-2000, 2000)
    dealer.do(c.CorrectResult(1, WHITE, "gammon", 2, "Wrong winner"), c.ConfirmPaid())
    assert dealer.sitting.net_cents == (2000_00, -2000_00)
    dealer.do(c.CorrectResult(1, WHITE, "gammon", 4, "A double was missed"), c.ConfirmPaid())
    assert dealer.sitting.net_cents == (8000_00, -8000_00)
    dealer.do(c.CorrectResult(1, WHITE, "gammon", 2, "No tie", doubled=True), c.ConfirmPaid())
    assert dealer.sitting.net_cents == (4000_00, -4000_00)


def test_the_match_stake_is_not_charged_twice():
    dealer = Dealer(match_length=3)
    for loser in (WHITE, BLACK, WHITE):
        dealer.opened().resign(loser).pay()
    dealer.do(c.VoidGame(3, "Dispute"), c.ConfirmPaid())
    dealer.do(c.CorrectResult(2, BLACK, "gammon", 1, "Wrong winner"), c.ConfirmPaid())
    with pytest.raises(Refused, match="won before game 3"):
        dealer.do(c.CorrectResult(3, BLACK, "single", 1, "Dispute"))
    assert dealer.sitting.net_cents == (-10_00, 10_00)


def test_a_game_that_a_ruling_makes_the_crawford_game_is_the_only_one():
    dealer = Dealer(match_length=3)
    dealer.opened().resign(WHITE).pay()
    dealer.opened().do(c.VoidGame(2, "Dispute"))
    dealer.do(c.CorrectResult(1, BLACK, "gammon", 1, "Wrong level"), c.ConfirmPaid())
    dealer.do(c.CorrectResult(2, WHITE, "single", 1, "It stood"), c.ConfirmPaid())
    assert not dealer.opened().game.crawford


def test_a_paid_settlements_amount_is_corrected_and_the_report_gives_it():
    dealer = Dealer(settlements=True).opened().do(c.OfferSettlement(WHITE, 75_00), c.Accept())
    dealer.pay()
    correction = c.CorrectSettlement(1, BLACK, 7_50, "Keyed wrongly")
    dealer.do(correction)
    assert (
        "White receives $67.50, Black pays $67.50" in note_on(dealer.events[-1], Currency()).detail
    )
    assert dealer.balances()["player:1"] == 7_50
    with pytest.raises(Refused, match="cannot be paid"):
        dealer.do(c.ConfirmPaid(), c.CorrectSettlement(1, BLACK, 7_51, "Keyed wrongly"))


def test_a_cocked_die_noticed_after_confirm_is_thrown_again_with_no_double():
    dealer = Dealer().opened().roll(6, 6).do(c.ThrowAgain("Cocked die"))
    assert (dealer.game.turn, dealer.game.dice) == (BLACK, None)
    assert not attempt(dealer, c.Double())
    assert "66" not in dealer.turn(6, 5, "24/13").mat()


def test_a_wrong_play_is_made_again_and_the_next_roll_and_the_cube_stand():
    dealer = Dealer().turn(3, 1, "24/20").do(c.Double(), c.Beaver(), c.Take()).roll(6, 5)
    back = c.TakeBack("Play entered wrongly")
    dealer.do(back, c.Play("8/5 6/5"))
    right = Dealer().opened().do(c.Double(), c.Beaver(), c.Take()).roll(6, 5)
    assert (dealer.game, dealer.mat()) == (right.game, right.mat())


def test_a_take_back_that_would_do_nothing_is_refused():
    dealer = Dealer().roll(3, 1)
    with pytest.raises(Refused, match="Nothing has been done"):
        dealer.do(c.TakeBack("Dispute"))
    with pytest.raises(Refused, match="as it was read"):
        dealer.do(c.Play("24/20")).roll(2, 1).do(c.TakeBack("Misread roll", (2, 1)))


def test_a_roll_that_was_set_with_the_position_is_corrected_like_any_other():
    dealer = Dealer().opened().roll(2, 1).do(c.SetPosition(f"{START}:0:0:-1:21", "Board upset"))
    dealer.do(c.CorrectRoll((6, 5)), c.Play("24/13"))
    assert "21:" not in dealer.mat()
    assert "65: 24/18 18/13" in dealer.mat()


def test_a_drop_straight_after_a_set_position_is_taken_back():
    dealer = Dealer().do(c.SetPosition(f"{START}:0:0:1:00", "Resumed"), c.Double(), c.Drop())
    dealer.do(c.TakeBack("Wrong cube action"))
    assert (dealer.game.result, dealer.game.offer, dealer.game.turn) == (None, None, WHITE)


@pytest.mark.parametrize("offers", [1, 2, 3])
def test_an_open_offer_survives_its_own_xgid(offers):
    dealer = Dealer(raccoons=True).opened().do(*[c.Double(), c.Beaver(), c.Raccoon()][:offers])
    other = Dealer(raccoons=True).do(c.SetPosition(xgid(dealer.sitting), "Resumed"))
    assert (other.game.offer, other.game.cube) == (dealer.game.offer, dealer.game.cube)


def test_a_match_id_with_a_double_on_offer_sets_it():
    dealer = Dealer().do(c.SetPosition("4HPwATDgc/ABMA:cBEAAAAAAAAA", "Resumed"))
    assert (dealer.game.offer.player, dealer.game.offer.value) == (BLACK, 2)


class Careless:
    """Deals what a careful dealer does, but slips at every step and mends it."""

    def __init__(self, chance, house, **options):
        self.chance = chance
        self.right, self.wrong = (Dealer(20, house, **options) for _ in range(2))

    def both(self, *commands):
        self.right.do(*commands)
        self.wrong.do(*commands)

    def slips(self):
        return self.chance.random() < 0.3

    def dice(self):
        return self.chance.randint(1, 6), self.chance.randint(1, 6)

    def any_play(self, game):
        plays = legal_plays(facing(game.board, game.turn), game.dice)
        return c.Play(write_steps(self.chance.choice([*plays.values()] or [()])))

    def roll(self):
        faces, other = self.dice(), self.dice()
        self.right.roll(*faces)
        if self.slips():
            self.wrong.roll(*other).do(c.ThrowAgain("Cocked die"))
        if self.slips() and other != faces:
            self.wrong.roll(*other).do(c.CorrectRoll(faces))
        else:
            self.wrong.roll(*faces)

    def turn(self):
        play = self.any_play(self.right.game)
        slipped = self.slips()
        self.right.do(play)
        self.wrong.do(self.any_play(self.wrong.game) if slipped else play)
        if self.slips() and attempt(self.wrong, c.Double()):
            self.wrong.do(c.Drop(), c.TakeBack("Wrong cube action"), play)
            slipped = False
        if self.slips() and attempt(self.wrong, c.Double()):
            self.wrong.do(c.Undo())
        if self.slips() and attempt(self.right, c.Double()):
            self.right.do(c.Take())
            self.wrong.do(c.Double(), c.Take())
        self.roll()
        if slipped:
            self.wrong.do(c.TakeBack("Play entered wrongly"), play)

    def game(self):
        while not (self.right.game and self.right.game.dice):
            self.roll()
        for _ in range(self.chance.randrange(4)):
            self.turn()
        assert self.wrong.game == replace(self.right.game, roll_called=False)
        loser, level = self.chance.randrange(2), self.chance.choice(LEVELS)
        self.both(c.Resign(loser, level), c.Accept())
        number, cube = self.right.game.number, self.right.game.cube.value
        truth = c.CorrectResult(number, 1 - loser, level, cube, "As it was")
        self.misrule(number, truth, [])
        self.both(c.ConfirmPaid())
        return truth

    def misrule(self, number, truth, then):
        if not self.slips():
            return
        for _ in range(3):
            winner, level = self.chance.randrange(2), self.chance.choice(LEVELS)
            rulings = [
                c.CorrectResult(number, winner, level, self.chance.choice([1, 2, 8]), "Slip"),
                c.CorrectSettlement(number, winner, 50 * self.chance.randrange(99), "Slip"),
                *[c.VoidGame(number, "Slip")] * len(then),
            ]
            if attempt(self.wrong, self.chance.choice(rulings)):
                self.wrong.do(*then)
        if attempt(self.wrong, truth):
            self.wrong.do(*then)


@pytest.mark.parametrize("seed", range(40))
def test_any_slips_and_rulings_end_in_the_money_of_playing_it_right(seed):
    chance = random.Random(seed)
    house = HouseRules(commission_basis_points=chance.choice([0, 500]))
    options = {"jacoby": True, "automatic_doubles": 2, "settlements": True}
    table = Careless(chance, house, match_length=chance.choice([0, 0, 5]), **options)
    truths = []
    while len(truths) < 6 and not table.right.sitting.match_won:
        truths.append(table.game())
        for truth in chance.sample(truths, len(truths)):
            table.misrule(truth.game, truth, [c.ConfirmPaid()])
        assert table.wrong.balances() == table.right.balances()
        assert table.wrong.sitting.score == table.right.sitting.score
    verdicts = referee(read_transcript(table.wrong.mat().encode()))
    assert not any(verdict.illegal for verdict in verdicts)
    assert [it.points for it in verdicts] == [it.points for it in table.right.sitting.results]
    assert table.wrong.round_trips()


def test_cube_and_result_needs_no_dice_and_does_not_ask_whose_turn_it_is():
    dealer = Dealer(mode="cube_and_result").do(c.Double(BLACK), c.Take(WHITE))
    assert not attempt(dealer, c.Double(BLACK))
    with pytest.raises(Refused, match="without the dice"):
        dealer.roll(3, 3)
    dealer.do(c.Double())
    with pytest.raises(Refused, match="It is for Black to answer"):
        dealer.do(c.Drop(WHITE))
    dealer.do(c.Drop(), c.TakeBack("Misheard"))
    assert (dealer.game.cube, dealer.game.result) == (Cube(2, WHITE), None)
    assert dealer.do(c.DeclareResult(WHITE, "gammon")).pay() == (40, -40)
    assert dealer.do(c.DeclareResult(BLACK, "single")).pay() == (-10, 10)
    with pytest.raises(Refused, match="Say who doubles"):
        dealer.do(c.Double())
    assert dealer.do(c.Double(WHITE), c.Drop()).pay() == (10, -10)
    verdicts = referee(read_transcript(dealer.mat().encode()))
    assert [(it.winner, it.points, it.illegal, it.notes) for it in verdicts] == [
        (WHITE, 4, [], []),
        (BLACK, 1, [], []),
        (WHITE, 1, [], []),
    ]


def test_only_a_match_can_be_for_no_money():
    dealer = Dealer(0, match_length=1, loss_limit_cents=100_00)
    assert dealer.opened().resign(WHITE).pay() == (0, 0)
    assert dealer.sitting.match_won
    assert not any(map(transfers, dealer.events))
    with pytest.raises(Refused, match="Only a match can be for no money"):
        Dealer(0)
