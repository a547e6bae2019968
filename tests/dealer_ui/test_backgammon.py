"""Backgammon through the API and the screen's own routes."""

import pytest

from controller.games.backgammon import commands as c
from controller.table.messages import SwitchGame
from controller.throw import ArmRoll, KeyRoll, NoRoll
from tests.dealer_ui.station import stationed

START = "XGID=-b----E-C---eE---c-e----B-:0:0:1"


@pytest.fixture
def station(tmp_path):
    with stationed(tmp_path / "table") as station:
        for command in (SwitchGame("backgammon"), c.OpenSitting(10_00), KeyRoll((3, 1))):
            station.dealer.does(command)
        yield station


def shown(station):
    return station.client().get("/api/v1/state").json["backgammon"]


def test_a_play_that_arrives_twice_is_made_once(station):
    client, envelope = station.client(), station.envelope({"type": "bg_play", "moves": "8/5 6/5"})
    answers = [client.post("/api/v1/commands", json=envelope) for _ in range(2)]
    assert [answer.status_code for answer in answers] == [200, 200]
    assert shown(station)["sitting"]["game"]["position_id"] == "sGfwATDgc/ABMA"


def test_a_spoilt_throw_does_not_give_the_double_back(station):
    station.dealer.does(c.Play("8/5 6/5"))
    assert shown(station)["cube_actions"] == ["bg_double"]
    station.dealer.does(ArmRoll())
    station.dealer.does(NoRoll("Cocked die"))
    assert shown(station)["cube_actions"] == []


def test_a_payment_on_show_at_a_power_cut_comes_back_unconfirmed(station):
    for command in (c.Resign(1, "single"), c.Accept()):
        station.dealer.does(command)
    station.restart()
    assert shown(station)["sitting"]["payment_unconfirmed"]
    station.dealer.does(c.ConfirmPaid())
    assert not shown(station)["sitting"]["payment_unconfirmed"]
    assert station.dealer.state.balances["player:0"] == 10_00


def test_recall_keeps_what_was_misread_and_what_was_corrected(station):
    dealer = station.dealer
    for command in (c.CorrectRoll((4, 1)), c.Play("24/23 13/9"), NoRoll("Cocked die")):
        dealer.does(command)
    for command in (c.Resign(1, "single"), c.Accept(), c.ConfirmPaid()):
        dealer.does(command)
    dealer.with_supervisor(c.VoidGame(1, "Faulty dice"))
    for command in (c.ConfirmPaid(), c.CloseSitting()):
        dealer.does(command)
    client = station.client()
    frames = client.get("/backgammon/sittings/1/games/1").json["frames"]
    assert [frame["words"] for frame in frames] == [
        "White rolls 3-1",
        "Taken back to the roll of 3-1 (misread). White rolls 4-1",
        "White plays 24/23 13/9",
        "No roll (Cocked die)",
        "Black offers to resign a single",
        "Black pays White $10",
        "The result is confirmed",
        "The game is void (Faulty dice)",
    ]
    assert frames[-1]["by"] == "Dealer 1 and Supervisor 1"
    assert client.get("/backgammon/sittings/1").json["net_cents"] == [0, 0]


@pytest.mark.parametrize(
    ("path", "why"),
    [
        ("sittings/0", "no sitting 0"),
        (f"sittings/{10**30}.mat", "no sitting"),
        ("sittings/1/games/2", "no game 2"),
        ("sittings/1/games/0.mat", "no game 0"),
        ("entry", "neither a Position ID"),
        (f"entry?xgid={START}:00", "no roll to play"),
        (f"entry?xgid={START}:31&moves=13/12", "not part of a legal play"),
        ("position?id=<b>", "neither a Position ID"),
    ],
)
def test_the_routes_refuse_strangers_and_bad_input(station, path, why):
    assert station.client(None).get(f"/backgammon/{path}").status_code == 401
    answer = station.client().get(f"/backgammon/{path}")
    assert answer.status_code == 422
    assert why in answer.json["error"]
