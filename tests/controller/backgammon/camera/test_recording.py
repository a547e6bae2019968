"""Recorded games, from scenes that are made with no pictures to a transcript that checks."""

import random
from dataclasses import replace
from itertools import takewhile

import pytest
from msgspec import structs

from controller.games.backgammon.board import facing, moved, side
from controller.games.backgammon.camera.film import FilmEnd
from controller.games.backgammon.camera.history import Hypothesis
from controller.games.backgammon.camera.recording import DoubtLine, Recording, TurnLine
from controller.games.backgammon.camera.search import HistorySearch
from controller.games.backgammon.ids import position_id
from controller.games.backgammon.notation import read_play
from controller.games.backgammon.transcript.check import referee
from controller.games.backgammon.transcript.read import read_transcript
from controller.games.backgammon.transcript.write import write_mat
from simulators.board.games import Doubled, SimulatedPlay, game
from simulators.board.players import Players
from simulators.board.tableau import Tableau
from tests.controller.backgammon.camera.scenes import Blinkered, scene_of, settle


def transcribe(items, match_length=0, read=scene_of):
    recording = Recording(("Ann", "Bob"), match_length)
    scenes = (read(it, at_s) for at_s, it in enumerate(items) if isinstance(it, Tableau))
    lines = list(recording.take(settle(scenes)))
    turns = [(line.dice, line.position) for line in lines if isinstance(line, TurnLine)]
    verdicts = (
        referee(read_transcript(write_mat(recording.events).encode())) if recording.games else []
    )
    assert not any(verdict.illegal or verdict.notes for verdict in verdicts)
    doubts = [line for line in lines if isinstance(line, DoubtLine)]
    assert doubts or not any(verdict.gaps for verdict in verdicts)
    return turns, [line.reason for line in lines if isinstance(line, DoubtLine)], verdicts


def truth(items):
    return [
        ((max(it.dice), min(it.dice)), position_id(facing(it.board, 1 - it.player)))
        for it in items
        if isinstance(it, SimulatedPlay)
    ]


def cut_game(seed):
    """Stills with no hands, in which each roll takes the place of the last."""
    return list(game(Players(seed, {"quick-throw": 1, "change-of-mind": 0.2}, cut=True)))


def with_dice(items, place):
    def moved(dice):
        return tuple(replace(die, **place(at, die)) for at, die in enumerate(dice))

    return [replace(it, dice=moved(it.dice)) if isinstance(it, Tableau) else it for it in items]


def first_turns(items, count):
    played = [at for at, it in enumerate(items) if isinstance(it, SimulatedPlay)]
    return items[: played[count]]


PLACINGS = {
    "in the wrong halves": lambda _, die: {"x": 1 - die.x},
    "always in one place": lambda at, _: {"x": 0.7 + at / 10, "y": 0.5},
    "anywhere": lambda _, die: {"x": random.Random(die.turn).uniform(0.05, 0.95)},
}


@pytest.mark.parametrize("placing", PLACINGS)
def test_stills_cut_together_are_followed_wherever_the_dice_lie(placing):
    items = with_dice(cut_game(2), PLACINGS[placing])
    turns, remarks, (verdict,) = transcribe(items)
    assert (turns, remarks, verdict.ending) == (truth(items), [], "bear_off")


@pytest.mark.parametrize("late", [False, True], ids=["with the roll", "after it"])
def test_the_other_players_idle_pair_is_never_the_roll(late):
    items, shown = first_turns(list(game(Players(2, {}, cut=True))), 6), []
    for it in items:
        if isinstance(it, Tableau) and len({die.x > 0.5 for die in it.dice}) == 1:
            shown += [it] * late
            idle = (replace(die, x=1 - die.x, face=7 - die.face) for die in it.dice)
            shown.append(replace(it, dice=(*it.dice, *idle)))
        else:
            shown.append(it)
    assert transcribe(shown)[:2] == (truth(items), [])


def test_a_win_is_kept_however_long_the_checkers_take_to_lay_out_again():
    players = Players(2, {"quick-throw": 1}, cut=True)
    items = list(game(players))
    handful = replace(players.now, board=(side({6: 5, 8: 3}), side({6: 5, 13: 5})))
    turns, remarks, (verdict,) = transcribe([*items, *[handful] * 20, *players.lay_out()])
    assert (turns, remarks, verdict.ending) == (truth(items), [], "bear_off")


@pytest.mark.parametrize("kept", [0, -1], ids=["before the play", "after it"])
def test_one_still_a_turn_is_enough(kept):
    items = list(game(Players(1, {"quick-throw": 1}, cut=True)))
    by_throw = {}
    for it in items:
        if isinstance(it, Tableau):
            by_throw.setdefault(tuple(die.turn for die in it.dice), []).append(it)
    stills = [*(each[kept] for each in by_throw.values()), items[-1]]
    assert transcribe(stills)[:2] == (truth(items), [])


def test_a_match_is_followed_with_its_cube_and_a_change_of_direction():
    players, items, cubes = Players(4, cut=True), [], []
    for _ in range(3):
        played = list(game(players, doubling=0.06))
        doubles = [it for it in played if isinstance(it, Doubled)]
        dropped = bool(doubles) and not doubles[-1].taken
        cubes.append((2 ** (len(doubles) - dropped), "drop" if dropped else "bear_off"))
        items += played
        seating = players.now.seating
        players.now = replace(
            players.now, seating=seating._replace(home_left=not seating.home_left)
        )
    turns, remarks, verdicts = transcribe([*items, *players.lay_out()], match_length=63)
    assert (turns, remarks) == (truth(items), [])
    assert [(verdict.cube, verdict.ending) for verdict in verdicts] == cubes
    assert {ending for _, ending in cubes} == {"drop", "bear_off"}


def test_a_double_that_is_dropped_after_the_first_turn_ends_the_game():
    players = Players(1, {}, cut=True)
    items = list(takewhile(lambda it: not isinstance(it, Doubled), game(players, doubling=1)))
    turns, remarks, verdicts = transcribe([*items, *players.lay_out()])
    assert (turns, remarks) == (truth(items), [])
    assert [verdict.ending for verdict in verdicts] == ["drop"]


def test_a_video_that_stops_with_the_cube_on_offer_says_so():
    players = Players(1, {}, cut=True)
    items = takewhile(lambda it: not isinstance(it, Doubled), game(players, doubling=1))
    _, remarks, _ = transcribe([*items])
    assert "cube on offer" in str(remarks[-1])


def test_what_is_played_after_the_match_is_left_out():
    players = Players(4, {}, cut=True)
    first, second = list(game(players)), first_turns(list(game(players)), 3)
    turns, remarks, _ = transcribe([*first, *second], 1)
    assert (turns, len(remarks), "match is over" in str(remarks)) == (truth(first), 1, True)


def test_a_play_that_was_only_being_tried_when_the_video_stops_is_not_a_turn():
    items = first_turns(cut_game(0), 5)[:-1]
    turns, remarks, (verdict,) = transcribe(items)
    assert (turns, remarks) == (truth(items)[:4], ["The last play is not final."])
    assert verdict.ending == "unfinished"
    assert transcribe([*items, replace(items[-1], dice=())])[:2] == (truth(items), [])
    thrown = first_turns(cut_game(0), 5)
    assert transcribe(thrown)[:2] == (truth(thrown), [])


def test_turns_that_are_missing_from_the_video_cost_only_themselves():
    items = cut_game(3)
    gap = len(first_turns(items, 6)), len(first_turns(items, 9))
    turns, remarks, (verdict,) = transcribe(items[: gap[0]] + items[gap[1] - 1 :])
    assert turns == truth(items)[:6] + truth(items)[9:]
    assert (len(remarks), verdict.gaps, verdict.ending) == (1, [4], "bear_off")


def test_the_turn_after_a_gap_is_kept_though_its_dice_came_before_the_board_was_plain():
    items = cut_game(3)
    start, end = len(first_turns(items, 6)), len(first_turns(items, 9))

    def read(tableau, at_s):
        scene = scene_of(tableau, at_s, hidden=range(4) if at_s == start - 1 else ())
        return structs.replace(scene, blind_s=5.0 * (at_s == start - 1))

    cut = [*items[: start - 1], items[end - 1], *items[end - 1 :]]
    assert transcribe(cut, read=read)[0][-len(truth(items)[9:]) :] == truth(items)[9:]


def test_a_game_that_is_given_up_is_remarked_on_and_the_next_is_followed():
    players = Players(5, {}, cut=True)
    first = first_turns(list(game(players)), 4)[:-1]
    items = [*first, *game(players)]
    turns, remarks, verdicts = transcribe(items)
    assert turns == truth(items)
    assert remarks == ["Game 1 was given up, and its result is not known."]
    assert [verdict.ending for verdict in verdicts] == ["unfinished", "bear_off"]


def test_a_video_that_starts_in_mid_game_is_followed_from_its_first_clear_position():
    items = first_turns(cut_game(0), 20)[len(first_turns(cut_game(0), 6)) - 1 :]
    turns, (remark,), (verdict,) = transcribe(items)
    assert verdict.gaps == [0]
    assert turns == truth(items)[1:]  # the first dice were lying there already, and had no play
    assert "first turns are missing" in remark


def test_a_reader_that_misses_checkers_loses_few_turns_and_invents_none():
    items = list(game(Players(7, cut=True)))
    turns, _, _ = transcribe(items, read=Blinkered.random(7))
    assert set(turns) <= set(truth(items))
    assert len(turns) > 0.6 * len(truth(items))


def test_a_hit_is_not_lost_when_the_checker_comes_straight_back_to_its_point():
    players = Players(0, {}, cut=True)
    items = [*players.lay_out()]
    plays = [((2, 1), "24/21"), ((2, 1), "6/4* 4/3"), ((3, 1), "bar/21"), ((6, 5), "24/13")]
    for count, (roll, moves) in enumerate(plays):
        player = count % 2
        position = facing(players.now.board, player)
        steps = read_play(position, roll, moves)
        items += players.throw(player if count else None, roll)
        items.append(SimulatedPlay(player, roll, facing(moved(position, *steps), player)))
        items += players.play(player, roll, steps)
    assert transcribe(items)[:2] == (truth(items), [])


def test_a_covered_board_does_not_pass_for_the_opening_position():
    covered = scene_of(Tableau(), hidden=range(25))
    assert [type(it) for it in settle([covered])] == [FilmEnd]


def test_a_film_that_starts_in_mid_game_keeps_a_first_turn_thrown_into_the_wrong_half():
    items = list(game(Players(2, {})))
    start, end = (len(first_turns(items, it)) - 2 for it in (6, 7))
    astray = with_dice(items[start:end], PLACINGS["in the wrong halves"])
    turns, _, _ = transcribe([*astray, *items[end:]])
    assert turns == truth(items)[6:]


def test_at_the_end_of_a_film_a_play_beats_a_knock_that_was_never_put_right():
    search = HistorySearch()
    search.beam = [Hypothesis(0.0, turn=0, misfit=9.0), Hypothesis(1.0, turn=1)]
    search.close()
    assert search.best.turn == 1
