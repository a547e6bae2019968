import random

import pytest

from controller.devices.faults import Fault
from controller.floor.commands import ChangeDice
from controller.games.casino.commands import CorrectRoll, CorrectRound, Paid, VoidRound
from controller.games.game import Phase
from controller.records.readings import ReadOutcome, has_worsened
from controller.table.order import Order
from controller.throw import ArmRoll, ConfirmRoll, KeyRoll, Reading, ReportThrow, Source, Throw
from tests.dealer_ui.station import stationed

READ, REFUSED, CORRECTED = ReadOutcome


def report(dealer, faces=None, fault=None):
    if dealer.state.phase is Phase.PAY:
        dealer.does(Paid())
    if dealer.state.phase is Phase.BETTING:
        dealer.bet(1, dollars=5 * dealer.state.version)
    if not dealer.state.throw:
        dealer.does(ArmRoll())
    readings = (Reading(Source.CAMERA, faces),) if faces else ()
    dealer.table.submit(Order(ReportThrow(Throw(dealer.state.throw.roll_id, readings, fault))))


def test_the_dice_screen_counts_what_was_read_refused_and_corrected(tmp_path):
    with stationed(tmp_path) as station:
        dealer, client = station.dealer, station.client()

        def counts():
            return [client.get("/floor/readings").json["all"][outcome] for outcome in ReadOutcome]

        for then in ConfirmRoll(), KeyRoll((5, 3)):
            report(dealer, (3, 5))
            dealer.does(then)
        assert counts() == [2, 0, 0]
        for fault in Fault.COCKED, Fault.CAMERA_UNPLUGGED:
            report(dealer, fault=fault)
            dealer.does(KeyRoll((1, 2)))
        assert counts() == [2, 1, 0]
        report(dealer, (3, 5))
        dealer.does(KeyRoll((2, 5)))
        report(dealer, (3, 5))
        dealer.does(ConfirmRoll())
        dealer.does(CorrectRoll((2, 5)))
        assert counts() == [2, 1, 2]
        dealer.with_supervisor(CorrectRound(1, ((2, 5), (3, 5)), "Misread"))
        dealer.with_supervisor(VoidRound(2, "A quarrel"))
        assert counts() == [1, 1, 3]
        assert client.get("/floor/readings").json["worse"]
        dealer.with_supervisor(ChangeDice("Set B"))
        assert counts() == [0, 0, 0]
        assert station.client(None).get("/floor/readings").status_code == 401


@pytest.mark.parametrize(
    ("outcomes", "worse"),
    [
        ([], False),
        ([READ] * 200 + [REFUSED] * 2, False),
        ([READ] * 200 + [REFUSED, READ] * 5, True),
        ([REFUSED, READ, READ, READ] * 60, False),
        ([REFUSED] * 3, True),
        ([READ] * 200 + [REFUSED] * 8 + [READ] * 30, False),
    ],
)
def test_a_warning_needs_more_trouble_than_this_table_usually_has(outcomes, worse):
    assert has_worsened(outcomes) is worse


def test_a_steady_table_is_seldom_warned():
    rng = random.Random(1)
    nights = [rng.choices([READ, REFUSED], [95, 5], k=300) for _ in range(500)]
    assert sum(map(has_worsened, nights)) <= 3
