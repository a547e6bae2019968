"""Backgammon through the API and the screen's own routes."""

import pytest

from controller.floor.commands import CloseShift, OpenShift
from controller.games.backgammon import commands as c
from controller.records import history
from controller.refusal import Refused
from controller.table.messages import SwitchGame
from controller.table.replay import events_of
from controller.throw import ArmRoll, KeyRoll, NoRoll
from dealer_ui.games.board import archive
from tests.cli import jumpbar
from tests.dealer import SUPERVISOR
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
    assert client.get("/backgammon/sittings/1").json["totals"] == {"White": 0, "Black": 0}


@pytest.mark.parametrize(
    ("path", "why"),
    [
        ("sittings/0", "no sitting 0"),
        (f"sittings/{10**30}/match.mat", "no sitting"),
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


def does(station, *commands):
    for command in commands:
        station.dealer.with_supervisor(command)


def test_a_closed_sitting_is_reopened_and_corrected_under_its_own_number(station):
    does(station, c.Resign(1, "single"), c.Accept(), c.ConfirmPaid(), c.CloseSitting())
    does(station, c.OpenSitting(5_00, mode="cube_and_result"), c.DeclareResult(0, "gammon"))
    with pytest.raises(Refused, match="still sitting"):
        does(station, c.ReopenSitting(1, "Wrong winner"))
    does(station, c.ConfirmPaid(), c.CloseSitting())
    with pytest.raises(Refused, match="no sitting 3"):
        does(station, c.ReopenSitting(3, "Wrong winner"))
    does(station, c.ReopenSitting(1, "Wrong winner"), c.CorrectResult(1, 1, "single", 1, "Slip"))
    assert shown(station)["sitting"]["difference_cents"] == [-20_00, 20_00]
    does(station, c.ConfirmPaid(), c.CloseSitting(), c.OpenSitting(5_00))
    assert (shown(station)["number"], station.dealer.state.balances["player:0"]) == (3, 0)
    client = station.client()
    assert client.get("/backgammon/sittings/1").json["totals"] == {"White": -10_00, "Black": 10_00}
    frames = client.get("/backgammon/sittings/1/games/1").json["frames"]
    assert frames[-1]["words"] == "Corrected: White pays Black $10 (Slip)"
    assert "Black : 0" in client.get("/backgammon/sittings/1/match.mat").text
    assert jumpbar("verify", "--data", station.dealer.folder).exit_code == 0


def test_recall_reads_no_play_of_other_games_and_numbers_a_set_position(station, monkeypatch):
    ending = c.Resign(1, "single"), c.Accept(), c.ConfirmPaid()
    does(station, c.Play("8/5 6/5"), *ending, KeyRoll((3, 1)))
    does(station, c.SetPosition("4HPwATDgc/ABMA", "Board upset", turn=1), *ending)
    does(station, KeyRoll((3, 1)), c.Play("8/5 6/5"))
    read = []
    for module in history, archive:
        monkeypatch.setattr(module, "events_of", lambda row: read.append(row) or events_of(row))
    frames = station.client().get("/backgammon/sittings/1/games/2").json["frames"]
    assert [frame["player"] for frame in frames] == [0, 1, 1, 1, 1]
    assert frames[0]["sitting"]["net_cents"] == [10_00, -10_00]
    assert not [row for row in read if "bg_played" in row.events]


def send(station, kind, **fields):
    """Through the API, as a supervisor. Gives the sitting, or the refusal."""
    envelope = station.envelope({"type": kind, **fields})
    answer = station.client(SUPERVISOR).post("/api/v1/commands", json=envelope).json
    return answer.get("error") or answer["state"]["backgammon"]["sitting"]


def correct(station, game, winner, level, cube):
    ruling = {"game": game, "winner": winner, "level": level, "cube": cube, "reason": "Slip"}
    return send(station, "bg_correct_result", **ruling)


def sit_again(station, stake_cents, **options):
    does(station, c.VoidGame(1, "Test"), c.CloseSitting())
    does(station, c.OpenSitting(stake_cents, options=c.Options(**options), mode="cube_and_result"))


def test_correcting_only_the_winner_under_jacoby_keeps_the_amount(station):
    sit_again(station, 1000_00, jacoby=True, automatic_doubles=1)
    does(station, KeyRoll((4, 4)), KeyRoll((3, 1)), c.DeclareResult(1, "gammon"), c.ConfirmPaid())
    assert correct(station, 1, 0, "gammon", 2)["net_cents"] == [2000_00, -2000_00]


def test_rulings_on_a_match_charge_its_stake_once(station):
    sit_again(station, 10_00, match_length=3)
    for winner in (1, 0, 1):
        does(station, c.DeclareResult(winner, "single"), c.ConfirmPaid())
    does(station, c.VoidGame(3, "Dispute"), c.ConfirmPaid())
    assert correct(station, 2, 1, "gammon", 1)["net_cents"] == [-10_00, 10_00]
    does(station, c.ConfirmPaid())
    assert "won before game 3" in correct(station, 3, 1, "single", 1)
    assert station.dealer.state.balances["player:1"] == 10_00


def test_a_paid_settlement_is_corrected(station):
    sit_again(station, 10_00, settlements=True)
    does(station, c.OfferSettlement(0, 75_00), c.Accept(), c.ConfirmPaid())
    ruling = {"game": 1, "winner": 1, "amount_cents": 7_50, "reason": "Keyed wrongly"}
    assert send(station, "bg_correct_settlement", **ruling)["difference_cents"] == [67_50, -67_50]


def test_a_wrong_play_a_cocked_die_and_a_misread_after_set_position_are_mended(station):
    does(station, c.Play("24/20"), KeyRoll((6, 5)))
    assert send(station, "bg_take_back", reason="Wrong play")["game"]["dice"] == [3, 1]
    game = send(station, "bg_play", moves="8/5 6/5")["game"]
    assert (game["position_id"], game["dice"]) == ("sGfwATDgc/ABMA", [6, 5])
    game = send(station, "bg_throw_again", reason="Cocked die")["game"]
    assert (game["turn"], game["dice"], shown(station)["cube_actions"]) == (1, None, [])
    does(station, KeyRoll((2, 1)), c.SetPosition("4HPwATDgc/ABMA", "Board upset"))
    game = send(station, "bg_correct_roll", faces=[4, 1])["game"]
    assert (game["position_id"], game["dice"]) == ("4HPwATDgc/ABMA", [4, 1])


@pytest.mark.parametrize(
    "terms",
    [
        {"names": ["Jos\N{LATIN SMALL LETTER E WITH ACUTE}", "JOSE\N{COMBINING ACUTE ACCENT}"]},
        {"names": ["A" * 25, "Bob"]},
        {"names": ["Ann", "Bob", "Cy"]},
        {"stake_cents": 0},
        {"clock": {"delay_s": 121}},
        {"clock": {"reserve_s": 0}},
        {"clock": {"time_out": "gammon"}, "options": {"match_length": 3}},
    ],
)
def test_a_bad_name_stake_or_clock_is_refused_and_changes_nothing(station, terms):
    does(station, c.VoidGame(1, "Test"), c.CloseSitting())
    head = station.dealer.table.head
    assert isinstance(send(station, "bg_open_sitting", **{"stake_cents": 10_00} | terms), str)
    assert station.dealer.table.head == head


def test_a_match_for_no_money_needs_no_tray(tmp_path):
    with stationed(tmp_path / "table") as station:
        empty = dict.fromkeys(station.dealer.state.house.chips_cents, 0)
        does(station, CloseShift(empty), OpenShift(empty, "Club"), SwitchGame("backgammon"))
        does(station, c.OpenSitting(0, options=c.Options(match_length=1), mode="cube_and_result"))
        does(station, c.DeclareResult(0, "gammon"))
        assert send(station, "bg_confirm_paid")["match_won"]
        assert "tray-low" not in station.client().get("/api/v1/state").text
