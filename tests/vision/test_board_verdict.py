"""From marked checkers to a position or a refusal, with no network."""

import numpy as np

from vision.board import counts
from vision.board.checkers import SeenChecker
from vision.board.geometry import SQUARE, Geometry, as_corners
from vision.board.maps import Plane
from vision.board.reading import BAR, OPENING, BoardReading, Layout, Palette
from vision.board.stacks import Stack
from vision.board.verdict import judged, named

SMALL_SET = Layout.of((3, 0, 0, -3, *[0] * 8), (-3, *[0] * 10, 3))


def checker(colour, chance=1.0):
    """The colour is the log odds of its being the lighter."""
    return SeenChecker(0, 0, chance, Plane.FLAT, np.zeros(1), np.zeros(2), colour)


def stacks_of(layout):
    stacks = [Stack([checker(12 * np.sign(n)) for _ in range(abs(n))]) for n in layout.points]
    return [*stacks, Stack()]


def judge(stacks, corners=SQUARE):
    points, hidden = counts.on_points(stacks[:BAR])
    reading = BoardReading(
        geometry=Geometry(as_corners(corners)),
        palette=Palette((1,), (0,)),
        points=np.log(points),
        bar=np.log(counts.on_bar(stacks[BAR])),
        hidden=np.append(hidden, 0),
        checkers_px=np.zeros((2, 2)),
        layout=None,
    )
    assert np.allclose(points.sum(1), 1)
    return judged(reading)[0]


def test_clear_positions_are_given():
    for layout in (OPENING, SMALL_SET):
        assert judge(stacks_of(layout)).layout == layout


def test_fifteen_a_side_settles_a_faint_checker_and_a_small_set_does_not():
    full, small = stacks_of(OPENING), stacks_of(SMALL_SET)
    full[0].checkers[-1].chance = small[0].checkers[-1].chance = 0.8
    assert judge(full).layout == OPENING
    assert (judge(small).layout, judge(small).doubts) == (None, (0,))


def test_a_small_set_with_one_side_short_is_refused():
    stacks = stacks_of(SMALL_SET)
    stacks[0].checkers.pop()
    assert "5 lighter and 6 darker" in judge(stacks).reason


def test_a_checker_of_each_colour_that_lies_squarely_on_another_is_not_a_smaller_set():
    for layout, points in (SMALL_SET, (0, 3)), (OPENING, (4, 16)):
        stacks = stacks_of(layout)
        for point in points:
            stacks[point].checkers.pop()
        assert "short is not bearing off" in judge(stacks).reason


def test_a_doubtful_sixteenth_checker_is_dropped_and_a_plain_one_refused():
    stacks = stacks_of(OPENING)
    stacks[BAR].checkers.append(checker(12, 0.7))
    assert judge(stacks).layout == OPENING
    stacks[BAR].checkers[0].chance = 1.0
    assert "a side has only 15" in judge(stacks).reason


def test_a_faint_mark_never_makes_up_the_number():
    stacks = stacks_of(OPENING)
    stacks[0].checkers.pop()
    stacks[2].checkers.append(checker(12, 0.4))
    assert judge(stacks).layout is None
    assert "top 3" in judge(stacks).reason


def test_the_totals_settle_the_colour_of_a_stack_under_glare():
    stacks = stacks_of(OPENING)
    stacks[6] = Stack([checker(0.5) for _ in range(5)])
    assert judge(stacks).layout == OPENING


def test_places_are_named_as_they_are_seen():
    assert named((2, 23, BAR)) == "top 3, bottom 12 and the bar"
    assert named(tuple(range(12))) == "much of the board"


def test_a_bear_off_is_refused_where_a_pile_or_the_near_rail_could_hide_a_checker():
    def bearing_off(most):
        return stacks_of(Layout.of((*[0] * 9, -3, -3, -2), (*[0] * 9, 2, 3, most)))

    assert judge(bearing_off(4)).layout
    assert "could hide more. Look at bottom 12." in judge(bearing_off(5)).reason
    slanting = [(0.2, 0), (0.8, 0), (1, 0.6), (0, 0.6)]
    assert "could hide more" in judge(bearing_off(4), slanting).reason
    assert judge(stacks_of(OPENING), slanting).layout == OPENING
