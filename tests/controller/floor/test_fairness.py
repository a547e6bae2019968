"""The watch on the dice. tests/benchmarks/fairness.py runs the same simulation at length."""

from itertools import product
from math import exp

import numpy as np
import pytest

from controller.dice import FACES
from controller.floor.commands import ChangeDice, CloseShift, KeepDice, OpenShift
from controller.floor.fairness import ALARM_ODDS, FaceTally
from controller.floor.state import Alarm
from tests.benchmarks.fairness import FAIR, doubling, favouring, independent, rolls_to_alarm
from tests.dealer import FLOAT


@pytest.mark.parametrize("tally", [FaceTally(), FaceTally((9, 30, 2, 11, 7, 21), doubles=13)])
def test_fair_dice_leave_the_evidence_unchanged_on_average(tally):
    """This is what bounds the false alarms at 1 in ALARM_ODDS, however long a set is watched."""
    after = [exp(tally.after(roll).log_evidence) for roll in product(FACES, FACES)]
    assert sum(after) / 36 == pytest.approx(exp(tally.log_evidence))
    assert FaceTally().log_evidence == pytest.approx(0)
    assert ALARM_ODDS >= 1000


def test_fair_sets_seldom_alarm():
    assert np.isfinite(rolls_to_alarm(independent(FAIR, FAIR), sets=2000, life=600)).sum() <= 2


def test_a_pair_that_show_a_six_a_quarter_of_the_time_is_caught_within_400_rolls():
    loaded = favouring(6, 1 / 4)
    assert np.median(rolls_to_alarm(independent(loaded, loaded), sets=300, life=600)) <= 400


def test_too_many_doubles_are_caught_though_every_face_is_fair():
    assert np.median(rolls_to_alarm(doubling(1 / 3), sets=300, life=400)) <= 200


def roll_until_the_alarm(dealer):
    for _ in range(30):
        dealer.bet(1, 10)
        dealer.round((1, 6), (1, 6))
        if dealer.state.floor.dice.alarm is Alarm.RAISED:
            return
    raise AssertionError("no alarm")


def test_the_alarm_does_not_stop_play_and_follows_the_dice_into_the_next_shift(dealer):
    roll_until_the_alarm(dealer)
    dealer.bet(1, 10)
    dealer.round((1, 2), (1, 2))
    dealer.with_supervisor(CloseShift(FLOAT))
    dealer.with_supervisor(OpenShift(FLOAT, "Set A"))
    assert dealer.state.floor.dice.alarm is Alarm.RAISED


@pytest.mark.parametrize("decision", [KeepDice("Inspected"), ChangeDice("Set B")])
def test_either_decision_starts_the_watch_afresh(dealer, decision):
    roll_until_the_alarm(dealer)
    dealer.with_supervisor(decision)
    assert (dealer.state.floor.dice.alarm, dealer.state.floor.dice.tally) == (
        Alarm.QUIET,
        FaceTally(),
    )
    roll_until_the_alarm(dealer)
