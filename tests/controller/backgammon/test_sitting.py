"""The opening, the cube, the endings and the money."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from controller.games.backgammon import commands as c
from controller.games.backgammon.board import BAR, CHECKERS
from controller.games.backgammon.cube import roll_armed
from controller.games.backgammon.decide import decide
from controller.games.backgammon.stakes import at_risk_cents
from controller.games.backgammon.state import MAX_GAMES, Cube
from controller.games.backgammon.terms import HouseRules, Options
from controller.games.backgammon.turns import wants_roll
from controller.refusal import Refused
from tests.controller.backgammon.dealer import BLACK, WHITE, Dealer, attempt, take_a_step


def refuses(dealer, command, why):
    with pytest.raises(Refused, match=why):
        dealer.do(command)


def gammon(dealer):
    dealer.set_up({1: 1}, {6: 15}).turn(2, 1, "1/off")
    return dealer.pay()


def test_the_higher_die_opens_and_a_tie_is_thrown_again():
    dealer = Dealer().roll(4, 4)
    assert (dealer.game.turn, dealer.game.cube) == (None, Cube(1))
    refuses(dealer, c.Double(), "before the opening play")
    dealer.roll(2, 5)
    assert (dealer.game.turn, dealer.game.dice) == (BLACK, (2, 5))
    assert not wants_roll(dealer.sitting)


def test_a_player_doubles_only_before_his_roll_and_with_access_to_the_cube():
    dealer = Dealer().opened().do(c.Double())
    assert not wants_roll(dealer.sitting)
    dealer.do(c.Take()).roll(6, 5)
    assert dealer.game.cube == Cube(2, WHITE)
    refuses(dealer, c.Double(), "only before going for the dice")
    dealer.do(c.Play("24/13")).turn(6, 5, "24/13")
    refuses(dealer, c.Double(), "The cube is White's")


def test_going_for_the_dice_gives_up_the_double_for_that_turn():
    dealer = Dealer().opened()
    dealer.record(roll_armed(dealer.sitting))
    refuses(dealer, c.Double(), "only before going for the dice")
    assert dealer.turn(6, 5, "24/13").do(c.Double()).game.offer.player == WHITE


@pytest.mark.parametrize(
    ("answers", "black_wins"),
    [([], 10), ([c.Beaver()], -20), ([c.Beaver(), c.Raccoon()], 40)],
)
def test_a_drop_pays_the_value_before_the_offer(answers, black_wins):
    dealer = Dealer(raccoons=True).opened().do(c.Double(), *answers, c.Drop())
    assert dealer.pay() == (-black_wins, black_wins)


def test_the_taker_keeps_the_cube_through_a_beaver_and_a_raccoon():
    beavered = Dealer().opened().do(c.Double(), c.Beaver())
    refuses(beavered, c.Raccoon(), "without raccoons")
    refuses(beavered, c.Beaver(), "answers a double")
    assert beavered.do(c.Take()).game.cube == Cube(4, WHITE)
    raccooned = Dealer(raccoons=True).opened().do(c.Double(), c.Beaver(), c.Raccoon(), c.Take())
    assert (raccooned.game.cube, raccooned.game.turn) == (Cube(8, WHITE), BLACK)


def test_the_cube_stops_at_its_cap():
    dealer = Dealer(cube_cap=2).opened().do(c.Double())
    refuses(dealer, c.Beaver(), "cube cap of 2")
    refuses(dealer.do(c.Take()).turn(6, 5, "24/13"), c.Double(), "cube cap of 2")


def test_under_jacoby_only_a_players_double_makes_gammons_count():
    assert gammon(Dealer(jacoby=True)) == (10, -10)
    assert gammon(Dealer(jacoby=True, automatic_doubles=1).roll(3, 3).roll(5, 5)) == (20, -20)
    assert gammon(Dealer(jacoby=True).opened().do(c.Double(), c.Take())) == (40, -40)


def test_the_loss_limit_comes_before_the_commission():
    house = HouseRules(commission_basis_points=500)
    dealer = Dealer(dollars=25, house=house, loss_limit_cents=39_00)
    assert gammon(dealer) == (37.50, -39)  # 5% is $1.95, rounded down to 50 cent chips
    assert dealer.balances() == {"player:0": 37_50, "player:1": -39_00, "tray": 1_50}


def test_the_commission_has_a_cap():
    house = HouseRules(commission_basis_points=500, commission_cap_cents=3_00)
    assert gammon(Dealer(dollars=100, house=house)) == (197, -200)


def test_the_most_a_player_could_lose():
    def at_risk(dealer):
        return [at_risk_cents(dealer.sitting, dealer.game, p) / 100 for p in (WHITE, BLACK)]

    assert at_risk(Dealer().opened()) == [30, 30]
    assert at_risk(Dealer(jacoby=True).opened()) == [10, 10]
    assert at_risk(Dealer(jacoby=True).opened().do(c.Double())) == [60, 60]
    assert at_risk(Dealer(loss_limit_cents=25_00).opened()) == [25, 25]
    assert at_risk(Dealer().set_up({3: 14}, {8: 15})) == [10, 20]


def test_a_resignation_can_be_refused_and_must_be_possible():
    dealer = Dealer().set_up({3: 14}, {8: 15}).do(c.Resign(BLACK, "single"))
    refuses(dealer, c.Double(), "White must first answer the resignation")
    dealer.do(c.Decline())
    refuses(dealer, c.Resign(WHITE, "gammon"), "can no longer lose a gammon")
    assert dealer.resign(BLACK, "gammon").pay() == (20, -20)


def test_a_settlement_needs_the_option_both_players_and_whole_chips():
    refuses(Dealer().opened(), c.OfferSettlement(WHITE, 5_00), "without settlements")
    dealer = Dealer(settlements=True).opened()
    refuses(dealer, c.OfferSettlement(WHITE, 7_25), "cannot be paid in")
    refuses(dealer, c.OfferSettlement(WHITE, 5000_00), "more than \\$1,920")
    assert dealer.do(c.OfferSettlement(WHITE, 7_50), c.Accept()).pay() == (-7.5, 7.5)


def test_cube_and_result_mode_keeps_turns_cube_and_money():
    dealer = Dealer(mode="cube_and_result").roll(6, 1).roll(4, 4)
    refuses(dealer, c.Play("13/7 8/7"), "Moves are not entered")
    dealer.do(c.Double(), c.Take(), c.DeclareResult(BLACK, "gammon"))
    assert dealer.game.cube == Cube(2, BLACK)
    assert dealer.pay() == (-40, 40)


def test_move_entry_can_stop_in_mid_turn_and_resumes_with_the_next_game():
    dealer = Dealer().roll(3, 1)
    refuses(dealer, c.DeclareResult(WHITE, "single"), "ends by play")
    dealer.do(c.ChooseMode("cube_and_result"), c.ChooseMode("moves"))
    assert (dealer.game.board, dealer.game.turn) == (None, BLACK)
    dealer.do(c.DeclareResult(WHITE, "single")).pay()
    assert dealer.opened().game.board


def test_a_match_pays_its_stake_once_and_has_one_crawford_game():
    dealer = Dealer(dollars=50, match_length=3, jacoby=True)
    assert dealer.sitting.terms.options == Options(match_length=3, beavers=False)
    assert gammon(dealer) == (0, 0)
    refuses(dealer.opened(), c.Double(), "Crawford")
    dealer.resign(WHITE).pay()
    assert dealer.opened().do(c.Double(), c.Take()).resign(WHITE).pay() == (-50, 50)
    assert not wants_roll(dealer.sitting)


def test_a_sitting_closes_only_when_all_is_paid():
    dealer = Dealer().opened().resign(WHITE)
    refuses(dealer, c.CloseSitting(), "confirm its payment")
    refuses(dealer, c.OpenSitting(10_00), "still sitting")
    assert dealer.balances()["player:0"] == 0
    dealer.pay()
    assert dealer.do(c.CloseSitting()).sitting is None


def test_a_sitting_is_bounded():
    dealer = Dealer()
    for game in range(1, MAX_GAMES + 1):
        dealer.roll(2, 1).do(c.VoidGame(game, "Test"))
    with pytest.raises(Refused, match="Close it and open another"):
        dealer.roll(2, 1)


@pytest.mark.parametrize(
    ("command", "why"),
    [
        (c.OpenSitting(5000_00), "The stake here is \\$1 to \\$1,000"),
        (c.OpenSitting(1_25), "cannot be paid in"),
        (c.OpenSitting(5_00, ("Left", " left ")), "Tell them apart"),
        (c.OpenSitting(5_00, ("x" * 25, "y")), "to 24 characters"),
        (c.OpenSitting(5_00, options=Options(cube_cap=48)), "power of two"),
        (c.OpenSitting(5_00, options=Options(beavers=False, raccoons=True)), "need beavers"),
        (c.OpenSitting(5_00, options=Options(loss_limit_cents=1_00)), "below the stake"),
        (c.Double(), "Open a backgammon sitting"),
    ],
)
def test_bad_terms_are_refused(command, why):
    with pytest.raises(Refused, match=why):
        decide(None, command, HouseRules())


def any_command(chance):
    player, game = chance.randrange(2), chance.randint(0, 4)
    level = chance.choice(["single", "gammon", "backgammon"])
    faces = chance.randint(1, 6), chance.randint(1, 6)
    return chance.choice(
        [
            *(kind() for kind in (c.Double, c.Take, c.Drop, c.Beaver, c.Accept, c.Decline)),
            c.ConfirmPaid(),
            c.ChooseMode(chance.choice(["moves", "moves", "cube_and_result"])),
            c.Resign(player, level),
            c.OfferSettlement(player, 50 * chance.randrange(99)),
            c.DeclareResult(player, level),
            c.CorrectRoll(faces),
            c.TakeBack("Test", chance.choice([None, faces])),
            c.SetPosition("XGID=-BB--a----------------bb--:1:1:1:00", "Test"),
            c.VoidGame(game, "Test"),
            c.CorrectResult(game, player, level, 2, "Test"),
        ]
    )


@settings(derandomize=True, max_examples=40, deadline=None, database=None)
@given(st.integers(), st.integers(0, 1000), st.sampled_from([0, 0, 5]), st.booleans())
def test_whatever_is_asked_checkers_and_money_are_conserved(seed, basis_points, length, jacoby):
    house, chance = HouseRules(commission_basis_points=basis_points), random.Random(seed)
    options = {"match_length": length, "jacoby": jacoby, "automatic_doubles": 2}
    dealer = Dealer(7, house, raccoons=True, settlements=True, **options)
    for _ in range(200):
        sitting = dealer.sitting
        stuck = (
            sitting.match_won or sitting.difference_cents or (dealer.game and dealer.game.proposal)
        )
        if stuck or chance.random() < 0.4:
            attempt(dealer, any_command(chance))
        else:
            take_a_step(dealer, chance)
        if dealer.game and (board := dealer.game.board):
            assert [sum(checkers) for checkers in board] == [CHECKERS, CHECKERS]
            assert min(board[0] + board[1]) >= 0
            assert not any(board[0][p] and board[1][BAR - p] for p in range(1, BAR))
    balances = dealer.balances()
    assert (balances["player:0"], balances["player:1"]) == dealer.sitting.net_cents
    assert balances["tray"] == sum(result.commission_cents for result in dealer.sitting.results)
    assert sum(dealer.sitting.net_cents) + balances["tray"] == 0
    assert all(cents % 50 == 0 for cents in balances.values())
    assert dealer.round_trips()
    assert "point match" in dealer.mat()
