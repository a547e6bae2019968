"""Legal plays, their notation, and the IDs of positions."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from controller.games.backgammon import commands as c
from controller.games.backgammon.board import (
    BAR,
    CHECKERS,
    START,
    Step,
    check_position,
    moved,
    side,
)
from controller.games.backgammon.ids import (
    parse_id,
    parse_position_id,
    parse_xgid_points,
    position_id,
    xgid,
    xgid_points,
)
from controller.games.backgammon.notation import read_play, write_steps
from controller.games.backgammon.plays import legal_plays
from controller.games.backgammon.state import Cube
from controller.refusal import Refused
from tests.controller.backgammon.dealer import BLACK, WHITE, Dealer
from tests.needs import shared

seeded = settings(derandomize=True, max_examples=100, deadline=None, database=None)
rolls = st.tuples(st.integers(1, 6), st.integers(1, 6))


@st.composite
def positions(draw):
    def checkers(points):
        drawn = draw(st.lists(st.sampled_from(points), min_size=1, max_size=CHECKERS))
        return side({point: drawn.count(point) for point in drawn})

    mine = checkers(range(1, draw(st.sampled_from([7, 9, BAR + 1]))))
    return mine, checkers([p for p in range(1, BAR + 1) if p == BAR or not mine[BAR - p]])


def test_every_reference_case_agrees_with_gnu_backgammon():
    lines = shared("backgammon/legal-plays.jsonl").read_text().splitlines()
    assert len(lines) == 3021
    for case in map(json.loads, lines):
        plays = legal_plays(parse_position_id(case["position"]), tuple(case["dice"]))
        assert sorted(position_id(after[::-1]) for after in plays) == case["results"], case


@seeded
@given(positions(), rolls)
def test_a_play_keeps_fifteen_checkers_a_side_and_reads_back_as_written(position, roll):
    for after, steps in list(legal_plays(position, roll).items())[:5]:
        check_position(after)
        assert [sum(checkers) for checkers in after] == [CHECKERS, CHECKERS]
        assert min(after[0] + after[1]) >= 0
        assert moved(position, *read_play(position, roll, write_steps(steps))) == after


@seeded
@given(positions())
def test_ids_round_trip(position):
    assert parse_position_id(position_id(position)) == position
    assert parse_xgid_points(xgid_points(position)) == position


@pytest.mark.parametrize(
    ("mine", "theirs", "roll", "plays"),
    [
        ({24: 1}, {12: 2}, (6, 5), {"24/18"}),  # either die alone, so the larger
        ({24: 1}, {7: 2, 12: 2}, (6, 5), {"24/19"}),
        ({24: 1}, {7: 2}, (6, 5), {"24/19 19/13"}),
        ({BAR: 1, 8: 1}, {6: 2}, (6, 1), {"bar/24 8/2", "bar/24 24/18"}),
        ({6: 1, 2: 1}, {1: 1}, (4, 3), {"6/2 2/off", "6/3 3/off"}),
        ({6: 1, 5: 1}, {1: 1}, (4, 3), {"6/2 5/2", "6/3 5/1"}),  # an empty point means a move
        ({13: 1}, {18: 2}, (2, 2), {"13/11 11/9"}),
        ({6: 1}, {20: 1}, (6, 1), {"6/5* 5/off"}),  # both dice, even for the last checker
    ],
)
def test_the_rules_of_movement(mine, theirs, roll, plays):
    position = side(mine), side(theirs)
    expected = {moved(position, *read_play(position, roll, play)) for play in plays}
    assert set(legal_plays(position, roll)) == expected


@pytest.mark.parametrize("text", ["24/13", "24/18/13", "18/13, 24/18", "24-18 18-13", " 24/13* "])
def test_one_play_written_many_ways(text):
    assert moved(START, *read_play(START, (6, 5), text)) == moved(START, Step(24, 13))


def test_a_long_move_hits_on_the_way_only_when_it_says_so_or_must():
    one_blot = side({13: 1}), side({15: 1})
    assert not any(step.hit for step in read_play(one_blot, (3, 1), "13/9"))
    assert write_steps(read_play(one_blot, (3, 1), "13/10/9")) == "13/10* 10/9"
    other_way_shut = side({13: 1}), side({15: 1, 13: 2})
    assert write_steps(read_play(other_way_shut, (3, 1), "13/9")) == "13/10* 10/9"
    with pytest.raises(Refused, match="Say which"):
        read_play((side({13: 1}), side({15: 1, 13: 1})), (3, 1), "13/9")


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("13/12 13/10", "Point 12 is blocked"),
        ("7/4 6/5", "not enough checkers on point 7"),
        ("8/5", "not a legal play of 3-1"),
        ("", "not a legal play of 3-1"),
        ("8/5 six/5", "'six/5' is not a move"),
        ("38/35 6/5", "names point 38"),
        ("8/5(4) " * 5, "more than 16 moves"),
    ],
)
def test_an_illegal_play_is_refused_with_its_cause(text, why):
    with pytest.raises(Refused, match=why):
        read_play(START, (3, 1), text)


def test_the_xgid_follows_the_game():
    dealer = Dealer(jacoby=True).roll(1, 3)
    assert xgid(dealer.sitting) == "XGID=-b----E-C---eE---c-e----B-:0:0:-1:13:0:0:3:0:6"
    dealer.do(c.Play("8/5 6/5"), c.Double(), c.Take()).roll(6, 2)
    assert xgid(dealer.sitting) == "XGID=-b----E-C---eE---b-db---B-:1:-1:1:62:0:0:3:0:6"
    setup = parse_id(xgid(dealer.sitting), turn=BLACK)
    assert (setup.board, setup.turn) == (dealer.game.board, WHITE)
    assert (setup.cube, setup.dice) == (Cube(2, BLACK), (6, 2))


def test_a_gnu_match_id_gives_turn_cube_and_dice():
    setup = parse_id("Position ID: 4HPwATDgc/ABMA Match ID: QYkqASAAIAAA", turn=WHITE)
    assert (setup.turn, setup.cube, setup.dice) == (BLACK, Cube(2, WHITE), (5, 2))


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("4HPwATDgc", "neither a Position ID"),
        ("//////////////", "has 80 checkers"),
        ("AAAAAAAAAAAAgA", "beyond the board"),
        ("AQAAAAAAAgAAAA", "Both players have checkers on point 24"),
        ("XGID=Ab----E-C---eE---c-e----A-:0:0:1:00", "other player's bar"),
        ("XGID=-b----E-C---eE---c-e----B-:0:0:1:70", "not 7"),
    ],
)
def test_a_bad_id_is_refused_with_its_cause(text, why):
    with pytest.raises(Refused, match=why):
        parse_id(text, turn=WHITE)
