"""Any sequence of rulings ends in the money of dealing it right, less what was written off."""

import tempfile
from collections import Counter
from contextlib import suppress
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from controller.games.casino.commands import (
    CorrectRound,
    Resolution,
    ResolveDifference,
    VoidRound,
)
from controller.journal.reader import JournalReader
from controller.records.verify import verify
from controller.refusal import Refused
from jumpbar.games.casino.auditor import Round
from tests.dealer import dealing

BETS = {1: (10_00, 0), 2: (25_00, 5_00)}
die = st.sampled_from([1, 2, 5, 6])  # few faces, so that doubles are common
three_rolls = st.tuples(*[st.tuples(die, die)] * 3)
settling = st.lists(st.sampled_from(["chips", "write off", "later"]), min_size=4, max_size=4)
ruling = st.tuples(st.sampled_from([1, 2]), st.none() | three_rolls, settling)


def throw_what_is_owed(dealer, rolls):
    while round_ := dealer.state.games.casino.in_play:
        dealer.roll(*rolls[len(round_.rolls)])


def rule(dealer, number, rolls):
    """Void the round if there are no rolls. Round 2 is on the felt, so dice give its third."""
    casino = dealer.state.games.casino
    given = rolls and (rolls[: len(casino.round.rolls)] if number == 2 else rolls)
    with suppress(Refused):  # it stands so already; the end would show any other refusal
        dealer.with_supervisor(
            CorrectRound(number, given, "x") if rolls else VoidRound(number, "x")
        )
    throw_what_is_owed(dealer, rolls)


def settle(dealer, ways, forgiven):
    for each, way in zip(dealer.state.games.casino.differences, ways, strict=False):
        how = Resolution.PAID if each.cents > 0 else Resolution.COLLECTED
        if way == "write off":
            how = Resolution.WRITTEN_OFF
            forgiven[each.round, each.seat] += abs(each.cents)
        if way != "later":
            dealer.with_supervisor(ResolveDifference(each.round, each.seat, how, each.cents))


@settings(max_examples=40)
@given(st.tuples(three_rolls, three_rolls), st.tuples(three_rolls, three_rolls), st.lists(ruling))
def test_rulings_come_to_the_right_money(as_read, as_thrown, rulings):
    with tempfile.TemporaryDirectory() as folder, dealing(Path(folder)) as dealer:
        opener, right, forgiven = dealer.state.tray_cents, Counter(), Counter()
        for number, read, thrown in zip([1, 2], as_read, as_thrown, strict=True):
            for seat, (stake, doubles) in BETS.items():
                dealer.bet(seat, stake // 100, doubles // 100)
            dealer.roll(*read[0])
            throw_what_is_owed(dealer, read)
            truth = Round(number, 1, dealer.state.games.casino.round.point, BETS, chip=1)
            truth.redeal(thrown)
            right.update(truth.rebook())

        for number, rolls, ways in rulings:
            rule(dealer, number, rolls)
            settle(dealer, ways, forgiven)
        # Twice, since the first may bring back a third roll that was itself misread.
        for number, thrown in [*enumerate(as_thrown, start=1)] * 2:
            rule(dealer, number, thrown)
        settle(dealer, ["chips"] * 4, forgiven)

        books = Counter(dealer.state.balances)
        assert {seat: books[f"seat:{seat}"] for seat in BETS} == {
            seat: right[seat] for seat in BETS
        }
        assert books["owed"] == 0
        assert books["tray"] == opener - right.total() - books["written_off"]
        assert abs(books["written_off"]) <= forgiven.total()
        with JournalReader(Path(folder)) as journal:
            assert list(verify(journal))[-1][1] == dealer.state
