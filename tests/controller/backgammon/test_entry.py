"""Entering a play by taps offers every legal play, and nothing else."""

import pytest
from hypothesis import given, settings

from controller.games.backgammon.board import START, side
from controller.games.backgammon.entry import draft, routes
from controller.games.backgammon.plays import legal_plays
from controller.refusal import Refused
from tests.controller.backgammon.test_plays import positions, rolls


def ends_reached(position, roll):
    ends, seen, waiting = set(), set(), [()]
    while waiting:
        moves = waiting.pop()
        so_far = draft(position, roll, moves)
        if (so_far.position, so_far.dice) in seen:
            continue
        seen.add((so_far.position, so_far.dice))
        onward = routes(so_far).values()
        waiting += [(*moves, route[0][:2]) for route in onward if len(route) == 1]
        if moves and not onward:
            ends.add(so_far.position)
    return ends


@settings(max_examples=60)
@given(positions(), rolls)
def test_the_taps_lead_to_the_legal_plays_exactly(position, roll):
    if len(plays := legal_plays(position, roll)) < 40:
        assert ends_reached(position, roll) == set(plays)


def test_a_step_that_would_strand_the_other_die_is_not_offered():
    position = side({24: 1, 8: 1}), side({7: 2, 12: 2, 23: 2})
    assert set(routes(draft(position, (6, 5)))) == {(24, 19), (8, 3)}
    position = side({24: 1, 13: 1}), side({7: 2, 12: 2, 23: 2})
    assert set(routes(draft(position, (6, 5), [(24, 19)]))) == {(13, 7)}
    assert (13, 8) not in routes(draft(position, (6, 5)))


def test_a_long_move_avoids_a_blot_and_never_chooses_between_two():
    one_blot = routes(draft((side({13: 1}), side({15: 1})), (3, 1)))
    assert not any(step.hit for step in one_blot[13, 9])
    assert (13, 9) not in routes(draft((side({13: 1}), side({15: 1, 13: 1})), (3, 1)))


def test_a_repeated_step_is_refused():
    with pytest.raises(Refused, match="8/5 is not part of a legal play"):
        draft(START, (3, 1), [(8, 5), (8, 5)])
