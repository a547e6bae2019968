"""Any sequence of rulings ends in the right money, and every record of it tells the same."""

import random
import tempfile
from collections import Counter
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from controller.games.casino.commands import (
    CorrectRound,
    CorrectStake,
    LeaveSeat,
    NameSeat,
    Resolution,
    ResolveDifference,
    VoidRound,
)
from controller.journal.reader import JournalReader
from controller.records.verify import verify
from controller.refusal import Refused
from jumpbar.soak.casino.auditor import Round
from tests.cli import json_lines
from tests.dealer import dealing
from tests.dealer_ui.station import stationed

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


def deal_and_rule_at_random(dealer, seed, rounds=6):
    """Seats change hands, and any round may be voided or have its rolls or stakes corrected."""
    luck = random.Random(seed)

    def any_rolls():
        return tuple((luck.choice([1, 5, 6]), luck.choice([2, 5, 6])) for _ in range(3))

    for number in range(1, rounds + 1):
        dealer.does(LeaveSeat(seat := luck.randint(1, 3)))
        dealer.does(NameSeat(seat, luck.choice(["Ann", "Bob", "Cy", None])))
        for seat in luck.sample([1, 2, 3], 2):
            dealer.bet(seat, luck.choice([5, 25]), luck.choice([0, 5]))
        dealer.roll(*any_rolls()[0])
        for _ in range(3):
            ruled, cents = luck.randint(1, number), luck.choice([0, 10_00, 50_00])
            doubles = {"doubles": luck.choice([0, cents // 10])}
            restake = CorrectStake(ruled, luck.randint(1, 3), cents, cents, doubles)
            others = VoidRound(ruled, "x"), CorrectRound(ruled, any_rolls(), "x")
            with suppress(Refused):
                dealer.with_supervisor(luck.choice([restake, restake, *others]))
            throw_what_is_owed(dealer, any_rolls())
            settle(dealer, luck.choices(["chips", "write off", "later"], k=4), Counter())


def by_person(seats):
    """From `(name, cents)` for each seat of each round."""
    won = Counter()
    for name, cents in seats:
        won[name] += cents
    return {name: cents for name, cents in won.items() if cents}


@pytest.mark.parametrize("seed", range(8))
def test_every_record_gives_the_same_figures_for_the_same_people(tmp_path, seed):
    with stationed(tmp_path) as station:
        deal_and_rule_at_random(station.dealer, seed)
        client, state = station.client(), station.dealer.state
        recalled = [client.get(f"/floor/rounds/{it}").json["steps"][-1] for it in range(1, 7)]
        with JournalReader(tmp_path) as journal:
            assert list(verify(journal))[-1][1] == state
    lines = json_lines("rounds", "--data", tmp_path)
    [report] = json_lines("report", "--data", tmp_path)

    won = by_person(
        (line["players"].get(seat), sum(results.values()))
        for line in lines
        for seat, results in line["seats"].items()
    )
    seats = [seat for step in recalled for seat in step["seats"]]
    assert by_person((it["player"], it["net_cents"]) for it in seats) == won
    assert report["figures"]["actual_win_cents"] == -sum(won.values())
    won.pop(None, None)
    assert by_person((it["name"], it["actual_cents"]) for it in report["players"]) == won
    assert by_person(state.games.casino.standings.items()) == won

    stood = [line for line in lines if not line.get("void")]
    staked = by_person(
        (line["players"].get(seat), sum(stakes.values()))
        for line in stood
        for seat, stakes in line["stakes"].items()
    )
    figures = report["figures"]
    assert (figures["rounds"], figures["staked_cents"]) == (len(stood), sum(staked.values()))
    staked.pop(None, None)
    assert by_person((it["name"], it["staked_cents"]) for it in report["players"]) == staked
