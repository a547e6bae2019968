"""Faults that players have met in other backgammon programs, one test for each kind."""

import msgspec
import pytest

from controller.games.backgammon import commands as c
from controller.games.backgammon.board import BAR, CHECKERS, START, Step, facing, moved, side
from controller.games.backgammon.commands import Command
from controller.games.backgammon.ids import parse_position_id, position_id
from controller.games.backgammon.notation import read_play
from controller.games.backgammon.plays import legal_plays
from controller.games.backgammon.transcript.check import referee
from controller.games.backgammon.transcript.read import read_transcript
from controller.refusal import Refused
from tests.controller.backgammon.dealer import BLACK, WHITE, Dealer

CLOSED_BOARD = dict.fromkeys(range(1, 7), 2)


def at(position, **options):
    return Dealer(**options).do(c.SetPosition(position, "Test"))


def shown(dealer):
    return position_id(facing(dealer.game.board, dealer.game.turn))


def leading(points):
    dealer = Dealer(match_length=7)
    for _ in range(points):
        dealer.opened().resign(BLACK).pay()
    return dealer.opened()


def test_an_id_keeps_the_checkers_on_the_bar():
    position = parse_position_id("4P8HAEDg/w8AAA")
    assert position[1] == side({BAR: 1, 6: 14})
    assert position_id(position) == "4P8HAEDg/w8AAA"


def test_a_blocked_checker_does_not_make_a_play_ambiguous():
    position = parse_position_id("ADAAAGAGAAAAAA")
    assert {after[0][13] for after in legal_plays(position, (1, 1))} == {2}
    plays = {
        moved(position, *read_play(position, (1, 1), p)) for p in ("11/9(2)", "11/8 11/10", "11/7")
    }
    assert plays == set(legal_plays(position, (1, 1)))


def test_the_last_checker_off_ends_the_game_with_a_die_to_spare():
    assert at("4AMAgAAAAAAAAA").turn(6, 5, "2/off").game.result.winner == WHITE


def test_the_second_player_counts_the_points_from_his_own_side():
    assert shown(Dealer().turn(1, 3, "8/5 6/5")) == "sGfwATDgc/ABMA"


def test_turns_can_pass_one_after_another():
    dealer = Dealer().set_up({BAR: 1, **CLOSED_BOARD}, {BAR: 1, **CLOSED_BOARD})
    board = dealer.game.board
    for turn in range(12):
        assert (dealer.game.board, dealer.game.turn) == (board, turn % 2)
        dealer.turn(1 + turn % 6, 3)
    assert not legal_plays(parse_position_id("27YBBwDg/wcAQA"), (6, 6))


@pytest.mark.parametrize(("straggler", "pays"), [(18, 20), (19, 30), (BAR, 30)])
def test_gammons_and_backgammons_pay_their_multiple(straggler, pays):
    dealer = Dealer(dollars=10).set_up({1: 1}, {6: 14, straggler: 1}).turn(2, 1, "1/off")
    assert dealer.pay() == (pays, -pays)


def test_a_game_that_ends_early_wins_only_its_points():
    dealer = leading(4).resign(BLACK, "gammon")
    assert dealer.pay() == (0, 0)
    assert dealer.sitting.score == (6, 0)
    assert dealer.opened().game.crawford


@pytest.mark.parametrize(("level", "score"), [("single", 6), ("gammon", 7)])
def test_a_resignation_costs_the_level_that_was_named_and_accepted(level, score):
    dealer = leading(5).resign(BLACK, level)
    dealer.pay()
    assert (dealer.sitting.score, dealer.sitting.match_won) == ((score, 0), score == 7)


def test_a_double_stays_open_until_it_is_answered_in_so_many_words():
    dealer = Dealer().opened().do(c.Double())
    for habit in (c.Play(), c.ConfirmPaid(), c.Accept(), c.Decline(), c.Double()):
        with pytest.raises(Refused):
            dealer.do(habit)
    with pytest.raises(Refused, match="White must first answer the double"):
        dealer.roll(3, 1)
    assert dealer.game.offer
    with pytest.raises(msgspec.ValidationError):
        msgspec.convert({"type": ""}, Command)


def test_a_hit_needs_no_star():
    assert shown(at("wfY/AADg/wcAQA").turn(6, 1, "Bar/24")) == "4P8HACBg+x8AQA"


def test_galaxys_losses_beside_wins_is_one_result():
    text = b"5 point match\n Game 1\n A : 0    B : 0\n  1)            43: 13/9 13/10\n"
    [game] = referee(read_transcript(text + b"  2)  Losses 1 point    Wins 1 point\n"))
    assert (game.winner, game.points, game.illegal) == (1, 1, [])


def test_a_step_that_arrives_twice_moves_one_checker():
    dealer = Dealer().roll(3, 1)
    with pytest.raises(Refused):
        dealer.do(c.Play("8/5 8/5"))
    dealer.do(c.Play("8/5 6/5"))
    with pytest.raises(Refused):
        dealer.do(c.Play("8/5 6/5"))
    assert dealer.game.board == moved(START, Step(8, 5), Step(6, 5))
    assert [sum(checkers) for checkers in dealer.game.board] == [CHECKERS, CHECKERS]


def test_an_empty_name_latin_1_and_an_impossible_total():
    text = (
        "1 point match\n Game 1\n  : 0                Bl\xe5 : 0\n"
        "  1) 31: 8/5 6/5       Doubles => 2\n  2)  Drops            Wins 4016 point\n"
    )
    [record] = read_transcript(text.encode("latin-1"))
    [game] = referee([record])
    assert record.names == ("", "Bl\xe5")
    assert (game.winner, game.points) == (1, 1)
    assert game.notes == ["The file says 4016 points; the play gives 1."]
