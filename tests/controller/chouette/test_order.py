"""The order of play, partners, those who come and go, and the payments."""

import random

import pytest

from controller.games.chouette.payments import Payment, fewest_payments
from controller.refusal import Refused
from jumpbar.soak.chouette import auditor
from tests.controller.chouette.night import SIX

BOX_LOSES_BUT_BEATS_BOB = "double Ann, take Di Cy, drop Bob, wins team single"


@pytest.mark.parametrize(
    ("options", "lines", "order"),
    [
        ("", "wins box single", "Ann Cy Di Bob"),
        ("", "wins team single", "Bob Cy Di Ann"),
        ("", "double Bob, drop Bob, wins box gammon", "Bob Cy Di Ann"),
        ("", BOX_LOSES_BUT_BEATS_BOB, "Ann Cy Di Bob"),
        ("profit-keeps-box", BOX_LOSES_BUT_BEATS_BOB, "Cy Di Bob Ann"),
        (
            "profit-keeps-box",
            "double Ann Bob Di, drop Bob Di, double Cy, take Cy, wins team single",
            "Ann Cy Di Bob",
        ),
    ],
)
def test_the_captains_result_moves_the_queue(night, options, lines, order):
    night.open(options=options).plays(*lines.split(", "))
    assert night.order == order


def test_partners_split_the_result_with_the_odd_point_to_the_box(night):
    night.open(SIX, "partners").says("partner Cy")
    won = night.plays("double Ann Di", "take Di", "wins box single")
    assert won == {"Ann": 30, "Bob": -10, "Cy": 20, "Di": -20, "Ed": -10, "Flo": -10}
    assert (night.chouette.lineup.captain, night.chouette.lineup.partner) == ("Di", "Cy")

    won = night.plays("double Ed", "take Ed", "wins team single")
    assert (won["Ann"], won["Cy"]) == (-30, -20)
    assert (night.order, night.chouette.lineup.partner) == ("Di Cy Ed Flo Bob Ann", None)


def test_a_partnership_ends_when_fewer_than_six_play(night):
    night.open(SIX, "partners").says("partner Ed", "leave Di")
    assert night.chouette.lineup.partner is None


def test_a_leaver_is_settled_and_may_come_back_last(night):
    night.open().plays("wins box gammon")
    night.says("leave Ann", "join Ed")
    assert (night.order, night.balances) == ("Cy Di Bob Ed", {})
    night.says("join ANN")
    assert (night.order, night.chouette.won_cents["Ann"]) == ("Cy Di Bob Ed Ann", 60_00)


@pytest.mark.parametrize(
    ("names", "lines", "why"),
    [
        ("Ann Bob Cy", "join bob", "cannot both be called Bob"),
        ("A B C D E F G H", "join I", "full at 8"),
        ("Ann Bob Cy", "leave Di", "Nobody called 'Di'"),
        ("Ann Bob Cy", "leave Cy, wins box single", "needs 3 players"),
        ("Ann Bob Cy", "leave Cy, leave Bob", "Close the chouette"),
        ("Ann Bob Cy", "chouette 5 A B C", "still open"),
        ("Ann Bob Cy", "close, join Di", "Open a chouette first"),
        (SIX, "partner Cy", "without partners"),
        (f"{SIX} partners", "partner Bob", "Bob is captain"),
        ("A B C D E partners", "partner C", "when 6 or more play"),
    ],
)
def test_a_bad_name_or_queue_is_refused(night, names, lines, why):
    *before, refused = lines.split(", ")
    state = night.open(names).says(*before).dealer.state
    with pytest.raises(Refused, match=why):
        night.says(refused)
    assert night.dealer.state == state


def test_groups_that_are_square_among_themselves_settle_apart():
    # The largest loser paying the largest winner would take four.
    owed = {"Ann": 60, "Bob": 50, "Cy": -50, "Di": -40, "Ed": -20}
    assert set(fewest_payments(owed)) == {
        Payment("Cy", "Bob", 50),
        Payment("Di", "Ann", 40),
        Payment("Ed", "Ann", 20),
    }


@pytest.mark.parametrize("players", [3, 5, 8, 10, 20])
def test_the_payments_clear_the_sheet_and_no_fewer_could(players):
    luck = random.Random(players)
    for _ in range(40):
        amounts = [luck.randint(-9, 9) for _ in range(players - 1)]
        owed = dict(zip(map(str, range(players)), [*amounts, -sum(amounts)], strict=True))
        payments, left = fewest_payments(owed), dict(owed)
        for each in payments:
            assert owed[each.payer] < 0 < owed[each.payee]
            left[each.payer] += each.cents
            left[each.payee] -= each.cents
        assert not any(left.values())
        if players <= 10:
            assert len(payments) == auditor.fewest_payments(list(owed.values()))
