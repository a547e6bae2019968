"""Practice keeps to its own journal, under the house's own rules, and ends by itself."""

import random
import threading
from contextlib import closing

import pytest
from msgspec.structs import replace

from controller.games.casino.commands import Paid, PlaceBet, SitOut
from controller.games.casino.game import CASINO
from controller.games.casino.paytable import DEFAULT_TERMS
from controller.games.game import Phase
from controller.table.house import House
from controller.throw import ArmRoll, ConfirmRoll, KeyRoll, NoRoll
from jumpbar import practice
from jumpbar.games.casino.coach import Coach
from jumpbar.games.casino.drills import DRILLS
from tests.dealer_ui.station import stationed

BET = {"type": "place_bet", "seat": 1, "jump_cents": 1000, "out_cents": 1000}


@pytest.fixture
def station(tmp_path, monkeypatch):
    monkeypatch.setattr(practice, "STARTS_EVERY_S", 0)
    with (
        stationed(tmp_path) as station,
        closing(practice.Practice(station.app, lambda: station.dealer.state.house)),
    ):
        yield station


def lessons_running():
    return [thread.name for thread in threading.enumerate()].count("practice")


def test_practice_runs_only_when_asked_for_and_never_reaches_the_live_journal(station):
    client, rows = station.client(), station.dealer.table.head.seq
    assert lessons_running() == 0
    root = client.get("/practice").location
    state = client.get(f"{root}api/v1/state").json
    assert (state["table"], state["simulated"], lessons_running()) == ("Practice", True, 1)
    envelope = {"id": "a", "version": state["version"], "command": BET}
    assert client.post(f"{root}api/v1/commands", json=envelope).status_code == 200

    from_practice = {"Referer": f"http://localhost{root}"}
    strayed = client.post("/api/v1/commands", json=station.envelope(BET), headers=from_practice)
    assert (strayed.status_code, station.dealer.table.head.seq) == (403, rows)
    enrolment = {"name": "Eve", "role": "dealer", "pin": "1234"}
    assert client.post(f"{root}floor/staff", json=enrolment).status_code == 403

    client.post(f"{root}lesson/end", json={})
    assert client.get(root).location == "/"
    assert client.get(f"{root}healthz").status_code == 410


def test_the_oldest_practice_gives_way_and_its_screens_count_as_watchers(station, monkeypatch):
    client = station.client(None)
    roots = [client.get("/practice").location for _ in range(practice.MAX_TABLES + 1)]
    assert [client.get(root).status_code for root in roots] == [302, 200, 200, 200, 200]
    monkeypatch.setattr(station.app.extensions["streams"], "_watchers", threading.Semaphore(0))
    assert client.get(f"{roots[-1]}api/v1/events?screen=dealer").status_code == 503


def deal_the_lesson(station, careful):
    dealer = station.dealer
    coach = Coach(dealer.table, station.bench.world, random.Random(1))
    while len((lesson := coach.lesson()).marks) < len(DRILLS):
        state, casino = dealer.state, dealer.state.of(CASINO)
        read = state.throw.faces if state.throw else casino.payout and casino.round.rolls[-1]
        if state.phase is Phase.BETTING:
            felt = coach._now.felt
            if gone := tuple(casino.last_bets.keys() - felt.keys()):
                dealer.does(SitOut(gone))
            for seat, bet in felt.items() if careful or not casino.bets else ():
                dealer.does(PlaceBet(seat, bet.stake_cents, bet.stake_cents, bet.side_cents))
            dealer.does(ArmRoll())
        elif state.phase is Phase.ROLLING:
            station.run_until(lambda state: state.phase is not Phase.ROLLING)
        elif careful and "out of the tray" in lesson.advice.words:
            dealer.does(NoRoll("Die left the tray", last=not state.throw))
        elif careful and read and lesson.tray != read:
            dealer.does(
                KeyRoll(lesson.tray) if state.throw else state.status.correct_roll(lesson.tray)
            )
        elif lesson.question:
            coach.answer(max(it.cents for it in casino.payout) if careful else None)
        else:
            dealer.does(
                {Phase.CONFIRM: ConfirmRoll(), Phase.PAY: Paid()}.get(state.phase, ArmRoll())
            )
    return [mark for marks in lesson.marks for mark in marks]


@pytest.mark.parametrize("terms", [{}, {"paid_confirms": True}, {"seats": 1}])
@pytest.mark.parametrize("careful", [True, False])
def test_a_careful_learner_gets_full_marks_and_one_who_only_taps_on_does_not(
    tmp_path, terms, careful
):
    house = replace(House(), casino=replace(DEFAULT_TERMS, **terms))
    with stationed(tmp_path, house=house) as station:
        wrong = " ".join(it.words for it in deal_the_lesson(station, careful) if not it.right)
    if careful:
        assert wrong == ""
    else:
        for slip in "Roll 1 lay 2–6", "Roll 2 was a bad throw", "began on the wrong bets", "pays":
            assert slip in wrong
