"""The follower at a live table, on scenes that are made with no pictures."""

from collections import Counter
from dataclasses import replace
from itertools import product

import pytest
from msgspec import structs

from controller.dice import FACES
from controller.games.backgammon import commands as c
from controller.games.backgammon.board import START, facing, side
from controller.games.backgammon.camera.seating import SEATINGS
from controller.games.backgammon.clock import wound
from controller.games.backgammon.notation import as_written, parse_moves, write_steps
from controller.throw import KeyRoll
from simulators.board.games import SimulatedPlay, game
from simulators.board.players import HABIT_RATES, Players
from simulators.board.tableau import Tableau
from simulators.render.board import Die, Reach
from tests.controller.backgammon.camera.scenes import (
    Blinkered,
    Flaws,
    LiveGame,
    scene_of,
    scenes_of,
)

WHITE, BLACK = 0, 1


class Table(LiveGame):
    """White sits at the bottom, so he throws into the right half of the picture."""

    def __init__(self, board=START, turn=None, read=scene_of):
        super().__init__(board, turn)
        self.read = read
        self.now, self.throws = Tableau(board, SEATINGS[0]), 0
        self.shows()

    def shows(self, flaws=None, **changes):
        self.now = replace(self.now, **changes)
        self.see(self.read(self.now, **(flaws or {})))

    def pair(self, player, first, second, **more):
        self.throws += 1
        x, y = (0.7 if player == WHITE else 0.2), 0.3 + 0.05 * (self.throws % 8)
        return Die(first, x, y, **more), Die(second, x + 0.1, y)

    def throws_dice(self, player, first, second, **flaws):
        self.shows(flaws, dice=self.pair(player, first, second))

    def moves(self, player, moves, **flaws):
        after = as_written(facing(self.now.board, player), parse_moves(moves))
        self.shows(flaws, board=facing(after, player))

    def lifts(self, **flaws):
        self.shows(flaws, dice=())

    def turn(self, player, roll, moves):
        self.throws_dice(player, *roll)
        self.moves(player, moves)
        self.lifts()

    @property
    def plays(self):
        return [write_steps(turn.steps) for turn in self.turns]

    @property
    def kinds_entered(self):
        return [type(command) for command in self.entered]


@pytest.fixture
def table():
    """White has 3-1 to play."""
    table = Table()
    table.shows(dice=(Die(1, 0.2, 0.5), Die(3, 0.8, 0.5)))
    return table


def test_each_opening_die_belongs_to_the_player_on_whose_right_it_lies():
    table = Table()
    table.shows(dice=(Die(4, 0.2, 0.5),))
    table.shows(dice=(Die(4, 0.2, 0.5), Die(4, 0.8, 0.5)))
    table.shows(dice=(Die(6, 0.3, 0.5), Die(2, 0.7, 0.5)))
    assert [call.faces for call in table.entered] == [(4, 4), (2, 6)]
    assert table.standing == (START, BLACK, (2, 6))


def test_an_opening_roll_thrown_into_one_half_is_given_to_whoever_plays_it():
    table = Table()
    table.turn(BLACK, (3, 1), "8/5 6/5")
    assert [(turn.player, turn.faces) for turn in table.turns] == [(BLACK, (1, 3))]


def test_opening_dice_in_each_others_halves_are_put_right_by_the_play(table):
    table.moves(BLACK, "8/5 6/5")
    table.lifts()
    table.throws_dice(WHITE, 6, 5)
    assert (table.turns[0].player, table.turns[0].faces) == (BLACK, (1, 3))


@pytest.mark.parametrize("how", ["lifted", "thrown", "pressed"])
def test_a_play_is_only_tried_until_it_is_made_final(table, how):
    table.state = structs.replace(
        table.state, sitting=structs.replace(table.state.sitting, clock=wound(12, 60))
    )
    table.moves(WHITE, "24/20")
    table.shows(hands=(Reach(0.8, 0.5, -1.5), Reach(0.2, 0.5, -1.5)))
    table.shows(hands=(), board=START)
    table.moves(WHITE, "8/5 6/5")
    assert (table.plays, table.question) == ([], None)
    if how == "pressed":
        table.taps(c.PressClock(WHITE))
        table.shows()
    else:
        table.lifts() if how == "lifted" else table.throws_dice(BLACK, 6, 5)
    assert table.plays == ["8/5 6/5"]


def test_dice_pushed_aside_or_put_down_are_not_a_roll(table):
    table.moves(WHITE, "8/5")
    table.shows(dice=table.pair(WHITE, 1, 3))
    table.moves(WHITE, "6/5")
    table.lifts()
    idle = table.pair(WHITE, 6, 6)
    table.shows(dice=idle)
    assert table.standing.dice is None
    table.shows(dice=(*idle, *table.pair(BLACK, 6, 5)))
    table.moves(BLACK, "24/13")
    table.shows(dice=idle)
    assert table.plays == ["8/5 6/5", "24/18 18/13"]
    assert table.standing[1:] == (WHITE, None)


@pytest.mark.parametrize("faces", [(6, 6), (4, 2)])
def test_a_pair_put_down_beside_the_roll_does_not_take_its_place(faces):
    table = Table(turn=WHITE)
    table.throws_dice(WHITE, 4, 2)
    idle = table.pair(BLACK, *faces)
    table.shows(dice=(*table.now.dice, *idle))
    table.moves(WHITE, "8/4 6/4")
    assert (table.plays, table.question) == ([], None)
    table.shows(dice=idle)
    assert (table.plays, table.standing[1:]) == (["8/4 6/4"], (BLACK, None))


@pytest.mark.parametrize("player", [WHITE, BLACK])
def test_of_two_pairs_that_come_into_view_together_the_roll_is_in_the_movers_half(player):
    table = Table(turn=player)
    table.shows(dice=(*table.pair(player, 4, 2), *table.pair(1 - player, 6, 6)))
    assert table.standing.dice == (4, 2)


def test_a_throw_counts_though_one_die_falls_just_as_it_lay_idle():
    table = Table(turn=WHITE)
    idle = table.pair(BLACK, 6, 6)
    table.shows(dice=idle)
    table.shows(dice=(*idle, *table.pair(WHITE, 4, 2)))
    table.moves(WHITE, "8/4 6/4")
    table.shows(dice=idle)
    table.shows(dice=(idle[0], replace(idle[1], face=5)))
    table.moves(BLACK, "24/13")
    table.lifts()
    assert [turn.faces for turn in table.turns] == [(4, 2), (6, 5)]


def test_a_mark_that_passes_for_a_die_does_not_hide_an_illegal_play():
    table = Table(turn=WHITE)
    mark = (Die(1, 0.6, 0.5),)
    table.shows(dice=mark)
    table.shows(dice=(*mark, *table.pair(WHITE, 3, 1)))
    table.moves(WHITE, "8/5 6/4")
    table.shows(dice=mark)
    assert table.question.kind == "illegal"


def test_dice_put_down_one_by_one_are_no_roll_though_the_hand_was_seen_only_at_the_first():
    table = Table(turn=WHITE)
    for count in 1, 2:
        scene = scene_of(Tableau(dice=(Die(4, 0.7, 0.5), Die(5, 0.8, 0.4))[:count]))
        first, *rest = scene.dice
        table.see(structs.replace(scene, dice=(structs.replace(first, from_hand=True), *rest)))
    assert table.entered == []
    table.lifts()
    table.throws_dice(WHITE, 3, 1)
    assert table.entered == [KeyRoll((3, 1))]


@pytest.mark.parametrize(("face", "assumed"), [(6, False), (2, True)])
def test_one_die_settles_a_roll_where_the_play_alone_would_not(face, assumed):
    """13/5 is 6-2, 5-3, 4-4 or 2-2, and a 2 leaves two of them."""
    table = Table(turn=WHITE)
    table.shows(dice=table.pair(WHITE, face, 1)[:1])
    table.moves(WHITE, "13/5")
    table.lifts()
    table.turn(BLACK, (3, 1), "8/5 6/5")
    assert [turn.assumed for turn in table.turns] == [assumed, False]
    assert face in table.turns[0].faces
    assert table.turns[0].board[WHITE][5] == 1


def test_a_die_of_the_last_roll_is_no_half_of_the_next_though_it_came_alone():
    table = Table(turn=WHITE)
    first, second = table.pair(WHITE, 6, 1)
    table.shows(dice=(first,))
    table.shows(dice=(first, second))
    table.moves(WHITE, "13/7 8/7")
    search = table.camera._search
    search.habits = search.best_habits._replace(own_halves=None)  # they throw anywhere
    reply = table.pair(BLACK, 6, 3)
    table.shows(dice=(first, reply[0]))
    assert table.standing.dice != (6, 6)
    table.shows(dice=reply)
    table.moves(BLACK, "24/21 13/7")
    assert table.standing[1:] == (BLACK, (6, 3))


def test_one_throw_into_the_wrong_half_does_not_make_idle_dice_a_roll():
    table = Table(turn=WHITE)
    for moves, player in product(["13/10", "10/7", "7/4"], (WHITE, BLACK)):
        table.turn(player, (2, 1), moves)
    table.throws_dice(BLACK, 4, 2)
    table.moves(WHITE, "8/4 6/4")
    table.lifts()
    table.throws_dice(WHITE, 6, 6)
    assert (len(table.plays), table.standing[1:]) == (7, (BLACK, None))


def test_dice_that_are_misread_under_a_passing_hand_have_not_been_lifted(table):
    first, second = table.now.dice
    table.shows(dice=(replace(second, face=6),), hands=(Reach(0.3, 0.9, -1.5),))
    table.shows(dice=(first, second), hands=())
    table.moves(WHITE, "8/5")
    assert (table.plays, table.question) == ([], None)


@pytest.mark.parametrize("its_dice", ["unseen", "still down"])
def test_a_play_is_kept_though_the_whole_next_turn_is_not_seen(its_dice):
    table = Table(turn=WHITE)
    if its_dice == "still down":
        table.throws_dice(WHITE, 4, 2)
    table.moves(WHITE, "8/4 6/4")
    after = as_written(facing(table.now.board, BLACK), parse_moves("24/13"))
    table.now = replace(table.now, board=facing(after, BLACK), dice=())
    table.see(structs.replace(scene_of(table.now), blind_s=5.0))
    table.turn(WHITE, (2, 1), "13/10")
    assert table.plays == ["8/4 6/4", "24/18 18/13", "13/11 11/10"]


def test_a_die_on_a_checker_is_thrown_again():
    table = Table(turn=WHITE)
    table.shows(dice=table.pair(WHITE, 6, 6, lift=1))
    assert (table.entered, table.question.kind) == ([], "dice")
    table.throws_dice(WHITE, 2, 1)
    assert (table.standing.dice, table.question) == ((2, 1), None)


def test_a_good_roll_that_is_thrown_again_stands_until_a_tap():
    table = Table(turn=WHITE)
    table.throws_dice(WHITE, 2, 1)
    table.throws_dice(WHITE, 6, 6)
    assert (table.standing.dice, table.question.kind) == ((2, 1), "dice")
    table.answers(0)
    table.moves(WHITE, "24/18(2) 13/7(2)")
    table.lifts()
    assert table.turns[0].faces == (6, 6)


def test_an_illegal_play_shows_its_points_until_it_is_put_right(table):
    table.moves(WHITE, "8/5 6/4")
    assert table.question is None
    table.lifts()
    assert table.question.kind == "illegal"
    assert len(table.question.points) == 2
    table.moves(WHITE, "4/5")
    assert (table.plays, table.question) == (["8/5 6/5"], None)


def test_a_legal_try_does_not_count_once_it_is_changed_for_an_illegal_play(table):
    table.moves(WHITE, "8/5 6/5")
    table.moves(WHITE, "5/4")
    table.throws_dice(BLACK, 6, 5)
    table.moves(BLACK, "24/13")
    table.lifts()
    assert (table.plays, table.question.kind) == ([], "illegal")
    table.answers(-1)
    assert table.kinds_entered == [KeyRoll, c.SetPosition, KeyRoll, c.Play]
    assert table.standing.board == table.now.board


def test_a_checker_knocked_to_another_point_between_turns_is_a_mismatch(table):
    table.moves(WHITE, "8/5 6/5")
    table.lifts()
    table.moves(WHITE, "8/7")
    assert (table.question.kind, table.question.points) == ("mismatch", (7, 8))
    table.moves(WHITE, "7/8")
    assert table.question is None


def test_a_hidden_play_is_offered_and_is_settled_by_the_next_turn(table):
    hidden = [table.now.seating.place(point) for point in (4, 5, 6, 7, 8)]
    table.moves(WHITE, "8/5 6/5", hidden=hidden)
    table.throws_dice(BLACK, 6, 5, hidden=hidden)
    assert table.question.kind == "unsure"
    assert "8/5 6/5" in [choice.label for choice in table.question.choices]
    table.moves(BLACK, "24/18")
    assert (table.plays, table.standing.dice) == (["8/5 6/5"], (6, 5))


@pytest.mark.parametrize(("points", "plays"), [((19, 13), ["8/5 6/5"]), ((5, 4), [])])
def test_hidden_points_matter_only_if_a_slip_could_have_reached_them(table, points, plays):
    hidden = [table.now.seating.place(point) for point in points]
    table.moves(WHITE, "8/5 6/5", hidden=hidden)
    table.throws_dice(BLACK, 6, 5, hidden=hidden)
    assert table.plays == plays


def test_a_checker_on_the_bar_counts_though_its_colour_is_misread():
    table = Table((side({13: 10, 6: 5}), side({18: 1, 13: 9, 6: 5})), WHITE)
    table.throws_dice(WHITE, 6, 2)
    table.moves(WHITE, "13/7* 13/11", bar=(1, 0))
    table.lifts(bar=(1, 0))
    assert (table.standing.board, table.question) == (table.now.board, None)


def short_on_piles(tableau):
    """Reads five of any pile, and thinks each further checker a little less likely."""
    scene = Blinkered((), ())(tableau)
    rows = [
        [-min(abs(count - 5) / 2, 9) if count >= 5 else -14 for count in range(-15, 16)]
        if true > 5
        else row
        for true, row in zip(tableau.layout.points, scene.points, strict=True)
    ]
    return structs.replace(scene, points=rows)


@pytest.mark.parametrize(("moves", "entered"), [("6/off 5/2", True), ("6/off 5/off", False)])
def test_a_checker_has_joined_a_pile_only_if_the_pile_looks_different(moves, entered):
    table = Table((side({6: 4, 5: 3, 2: 7}), side({6: 4, 5: 4, 4: 4})), BLACK, short_on_piles)
    table.turn(BLACK, (6, 5), "6/off 5/off")
    table.turn(WHITE, (6, 3), moves)
    assert (len(table.plays), table.question is None) == (1 + entered, entered)


@pytest.mark.parametrize("pile", [7, 9])
def test_one_too_many_off_a_pile_is_found_as_the_pile_gets_lower_and_nobody_is_accused(pile):
    table = Table((side({2: pile, 1: 2}), side({6: 5, 5: 5, 4: 5})), BLACK, short_on_piles)
    table.turn(BLACK, (2, 1), "6/3")
    table.turn(WHITE, (6, 5), "2/off(3)")
    for moves in "6/3", "5/2", "4/1":
        if table.question is None:
            table.turn(BLACK, (2, 1), moves)
        if table.question is None:
            table.turn(WHITE, (6, 5), "2/off(2)")
    assert (table.question.kind, table.question.points) == ("mismatch", (2,))
    assert "pile" in table.question.words
    table.answers(-1)
    assert (table.standing.board, table.question) == (table.now.board, None)


def test_a_play_is_not_entered_while_the_opponent_seems_to_have_borne_one_off():
    """His own turn may have been the one with these dice."""
    table = Table((side({5: 1, 4: 2, 2: 5}), side({6: 3, 4: 1, 1: 4})), BLACK)
    table.throws_dice(BLACK, 4, 1)
    table.moves(WHITE, "5/off")
    table.moves(BLACK, "6/2 1/off")
    table.lifts()
    assert (table.plays, table.question.kind) == ([], "unsure")


def test_a_question_that_nobody_answers_does_not_block_the_game(table):
    table.moves(WHITE, "8/5 6/4")
    table.lifts()
    table.turn(BLACK, (6, 5), "24/13")
    table.turn(WHITE, (2, 1), "13/11 6/5")
    table.turn(BLACK, (4, 2), "8/4 6/4")
    assert [call.reason for call in table.entered if isinstance(call, c.SetPosition)] == [
        "That is not a legal play of 3-1"
    ]
    assert len(table.plays) == 3
    assert (table.standing.board, table.question) == (table.now.board, None)


def test_a_point_that_is_always_misread_is_asked_about_once():
    table = Table(turn=WHITE)
    piled = {"misread": {table.now.seating.place(6): 5}}
    table.throws_dice(WHITE, 5, 2)
    table.moves(WHITE, "13/6", **piled)
    table.lifts(**piled)
    table.answers(0)
    table.throws_dice(BLACK, 6, 5, **piled)
    table.moves(BLACK, "24/13", **piled)
    table.lifts(**piled)
    assert (len(table.plays), table.standing.board) == (2, table.now.board)


def test_a_die_that_was_not_read_counts_if_the_play_bears_out_the_best_guess():
    table = Table(turn=WHITE)
    table.throws_dice(WHITE, 4, 2, unread=1)
    assert table.entered == []
    table.moves(WHITE, "8/4 6/4", unread=1)
    table.lifts()
    assert table.turns[0].faces == (4, 2)


@pytest.mark.parametrize(("other_faces", "entered"), [(0.001, True), (0.05, False)])
def test_two_rolls_that_make_one_play_are_told_apart_only_by_long_odds(other_faces, entered):
    def doubting(tableau):
        scene = scene_of(tableau)
        dice = [
            structs.replace(
                die,
                face=None,
                chances=tuple(0.7 if it == die.face else other_faces for it in FACES),
            )
            for die in scene.dice
        ]
        return structs.replace(scene, dice=tuple(dice))

    table = Table(turn=WHITE, read=doubting)
    table.turn(WHITE, (5, 3), "13/5")
    assert [turn.faces for turn in table.turns] == [(5, 3)] * entered


def test_a_cocked_third_die_does_not_spoil_a_throw():
    table = Table(turn=WHITE)
    table.shows(dice=(*table.pair(WHITE, 4, 2), Die(1, 0.9, 0.8, lift=1)))
    assert table.standing.dice == (4, 2)


def test_a_dance_with_a_die_that_was_not_read_is_not_lost():
    table = Table((side({1: 3, 3: 3, 4: 3, 5: 3, 13: 3}), side({25: 1, 6: 14})), BLACK)
    table.throws_dice(BLACK, 4, 3, unread=1)
    table.lifts()
    table.throws_dice(WHITE, 2, 1)
    table.answers(0)
    assert (table.turns[0].faces, table.standing.dice) == ((4, 3), (2, 1))


def test_the_opponents_roll_is_not_taken_for_a_play_whose_dice_were_missed():
    table = Table((side({7: 1, 4: 4}), side({8: 2, 6: 5})), WHITE)
    table.shows(board=(side({4: 3, 3: 1, 1: 1}), table.now.board[1]), dice=table.pair(BLACK, 4, 3))
    table.lifts()
    assert (table.plays, bool(table.question)) == ([], True)


def test_the_opponents_roll_is_not_taken_for_a_dance_whose_dice_were_missed():
    table = Table((side({25: 1, 6: 14}), side({2: 2, 13: 8, 8: 5})), WHITE)
    table.throws_dice(BLACK, 2, 2)
    table.moves(BLACK, "13/11 13/11")
    table.shows(dice=tuple(replace(die, y=die.y + 0.04) for die in table.now.dice))
    table.moves(BLACK, "8/6 8/6")
    table.lifts()
    table.throws_dice(WHITE, 6, 5)
    assert WHITE not in [turn.player for turn in table.turns]


def test_a_play_with_no_dice_seen_takes_a_tap():
    table = Table(turn=WHITE)
    table.moves(WHITE, "8/4 6/4")
    assert (table.entered, table.question.words) == ([], "The dice were not read.")
    table.answers(0)
    assert table.turns[0].faces == (4, 2)


def test_turns_entered_by_touch_are_followed_on_from(table):
    table.moves(WHITE, "8/5 6/5")
    table.taps(c.Play("8/5 6/5"))
    table.lifts()
    table.taps(KeyRoll((6, 5)))
    table.throws_dice(BLACK, 6, 5)
    table.moves(BLACK, "24/13")
    table.lifts()
    assert (table.plays, table.question) == (["8/5 6/5", "24/18 18/13"], None)


CLOSED = side({1: 2, 2: 2, 3: 2, 4: 2, 5: 2, 6: 2, 13: 3}), side({25: 1, 6: 5, 5: 5, 4: 4})


@pytest.mark.parametrize("throws", [True, False])
def test_a_player_who_is_closed_out_may_throw_or_not(throws):
    table = Table(CLOSED, BLACK)
    if throws:
        table.throws_dice(BLACK, 4, 3)
        table.lifts()
    table.turn(WHITE, (2, 1), "13/10")
    assert [(turn.player, turn.faces) for turn in table.turns][throws:] == [(WHITE, (2, 1))]
    assert table.standing == (table.now.board, BLACK, None)


def test_the_last_checker_off_ends_the_game_with_the_dice_still_down():
    table = Table((side({1: 1, 3: 1}), side({6: 4})), WHITE)
    table.throws_dice(WHITE, 5, 2)
    table.moves(WHITE, "3/off 1/off")
    assert table.standing is None


@pytest.mark.parametrize(("seed", "rate"), [(0, 0), (2, 0.04)])
def test_whole_games_have_no_wrong_play_however_badly_they_are_read(seed, rate):
    live, read, truth = LiveGame(), Flaws(seed, rate), []
    for at_s, item in enumerate(game(Players(seed))):
        if isinstance(item, SimulatedPlay):
            truth.append((item.player, max(item.dice), min(item.dice), item.board))
        else:
            live.see(read(item, at_s))
    called = Counter((it.player, max(it.faces), min(it.faces), it.board) for it in live.turns)
    assert not called - Counter(truth)
    assert called.total() >= len(truth) * (0.85 if rate else 1)


def test_points_that_nobody_touched_are_known_however_they_are_read():
    table = Table(read=Blinkered(missed=[SEATINGS[0].place(9)], doubted=[4, 16]))
    table.shows(dice=(Die(1, 0.2, 0.5), Die(3, 0.8, 0.5)))
    table.moves(WHITE, "13/9")
    table.lifts()
    table.turn(BLACK, (6, 5), "24/13")
    table.turn(WHITE, (2, 1), "9/6")
    assert (len(table.plays), table.standing.board) == (3, table.now.board)


def test_a_play_that_was_tried_when_the_dice_were_pushed_aside_does_not_count(table):
    table.now = replace(table.now, dice=table.pair(WHITE, 1, 3))
    table.moves(WHITE, "24/21 24/23")
    table.shows(board=START)
    unclear = {"misread": {table.now.seating.place(9): 0}}
    table.moves(WHITE, "13/9", **unclear)
    table.lifts(**unclear)
    assert table.plays == []


@pytest.mark.parametrize("seed", range(3))
def test_whole_games_with_every_habit_need_no_tap_and_show_no_roll_that_nobody_threw(seed):
    rates = HABIT_RATES | {"put-down": 0.3, "wrong-half": 0.15, "hidden-throw": 0}
    live, items = LiveGame(), list(game(Players(seed, rates)))
    for scene in scenes_of(items):
        live.see(scene)
    truth = [
        (it.player, sorted(it.dice), it.board) for it in items if isinstance(it, SimulatedPlay)
    ]
    assert [(it.player, sorted(it.faces), it.board) for it in live.turns] == truth
    assert {type(it) for it in live.entered} == {KeyRoll, c.Play}


def test_a_play_whose_dice_were_missed_is_entered_once_it_settles_them_and_the_reply_is_made():
    table = Table(turn=WHITE)
    table.moves(WHITE, "8/4 6/4")
    table.turn(BLACK, (6, 5), "24/13")
    assert ([it.faces for it in table.turns], table.question) == ([(4, 2), (6, 5)], None)
