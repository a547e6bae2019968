from datetime import UTC, datetime
from fractions import Fraction
from itertools import product

import pytest

from controller.games.casino import betting, dealing
from controller.games.casino.evolve import evolve
from controller.games.casino.layout import JUMP, OUT, POINTS
from controller.games.casino.odds import chance, expected_return, house_edge
from controller.games.casino.paytable import DEFAULT_TERMS
from controller.games.casino.round import Bet
from controller.games.casino.state import Casino
from controller.money.currency import Currency
from tests.controller.casino import oracle

NOW = datetime(2025, 1, 1, tzinfo=UTC)
ROLLS = list(product(range(1, 7), repeat=2))


def deal_every_sequence(casino, thrown=(), settled=None):
    """Every sequence of three rolls, with how many were thrown and what each of them settled."""
    if not casino.in_play:
        for unthrown in product(ROLLS, repeat=3 - len(thrown)):
            yield (*thrown, *unthrown), len(thrown), settled
        return
    for roll in ROLLS:
        [rolled] = dealing.roll(casino, roll, roll, DEFAULT_TERMS)
        after = evolve(casino, rolled)
        for event in dealing.paid(after, NOW) if after.payout else ():
            after = evolve(after, event)
        now = {each.wager: (len(thrown) + 1, each.cents) for each in rolled.results}
        yield from deal_every_sequence(after, (*thrown, roll), (settled or {}) | now)


@pytest.mark.parametrize("side_bet", [0, 100])
@pytest.mark.parametrize("point", POINTS)
def test_every_sequence_agrees_with_the_oracle(point, side_bet):
    bet = Bet(500, {"doubles": side_bet} if side_bet else {})
    casino = Casino(shooter=1, point=point, passing=False, bets={1: bet})
    casino = evolve(casino, betting.no_more_bets(casino, DEFAULT_TERMS, NOW, Currency()))
    sequences, totals = 0, dict.fromkeys(bet.stakes, 0)
    for rolls, thrown, settled in deal_every_sequence(casino):
        assert (thrown, settled) == oracle.deal(point, rolls, 500, side_bet), rolls
        sequences += 1
        for wager, (_, cents) in settled.items():
            totals[wager] += cents
    assert sequences == 46_656
    for wager, cents in bet.stakes.items():
        promised = expected_return(point, DEFAULT_TERMS.pay_table(point), wager)
        assert Fraction(totals[wager], sequences) == promised * cents


@pytest.mark.parametrize(
    ("point", "jump", "out", "edge"),
    [
        (1, "25/36", "18733/46656", "4.29%"),
        (2, "4/9", "3143/11664", "6.39%"),
        (3, "1/4", "8441/46656", "5.84%"),
        (4, "1/9", "2791/23328", "3.00%"),
        (5, "1/36", "3497/46656", "5.58%"),
    ],
)
def test_the_chances_and_edges_are_the_known_ones(point, jump, out, edge):
    assert (str(chance(point, JUMP)), str(chance(point, OUT))) == (jump, out)
    assert f"{float(house_edge(point, DEFAULT_TERMS.pay_table(point))):.2%}" == edge


def test_every_side_bet_favours_the_house_at_its_usual_odds():
    pay_table = DEFAULT_TERMS.pay_table(1)
    assert max(expected_return(1, pay_table, wager) for wager in pay_table.side_bets) < 0
