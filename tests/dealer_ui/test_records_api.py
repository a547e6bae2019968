"""Rounds, reports and transcripts through the API are what the command line gives."""

import json

import pytest

from controller.floor.commands import TakeTable
from controller.games.backgammon import commands as bg
from controller.table.messages import SwitchGame
from tests.cli import jumpbar
from tests.dealer import SUPERVISOR
from tests.dealer_ui.station import stationed


@pytest.fixture
def station(tmp_path):
    with stationed(tmp_path) as station:
        yield station


def test_rounds_come_a_page_at_a_time_as_the_command_lists_them(station, monkeypatch):
    monkeypatch.setattr("dealer_ui.games.casino.api.ROUNDS_A_PAGE", 2)
    for dollars in 10, 20, 30:
        station.dealer.bet(1, dollars, doubles=1)
        station.dealer.round((3, 5), (1, 2))
    station.dealer.bet(1, 10)
    station.dealer.roll(1, 2)
    client = station.client()
    first, second = (client.get(f"/api/v1/rounds?from={it}").json for it in (1, 3))
    assert (first["next"], second["next"]) == (3, None)
    printed = jumpbar("rounds", "--data", station.dealer.folder, "--json").stdout.splitlines()
    listed = [it | {"type": "round"} for it in first["rounds"] + second["rounds"]]
    assert listed == [json.loads(it) | {"void": False} for it in printed]
    assert client.get("/api/v1/rounds?from=0").status_code == 422
    assert station.client(None).get("/api/v1/rounds").status_code == 401


def test_a_report_is_for_a_supervisor_who_has_no_blind_count_to_make(station):
    station.dealer.bet(1, 10)
    station.dealer.round((3, 5), (2, 4))
    supervisor = station.client(SUPERVISOR)
    printed = jumpbar("report", "--data", station.dealer.folder, "--json").stdout
    assert supervisor.get("/api/v1/report?shift=1").json == json.loads(printed)
    assert "no shift 2" in supervisor.get("/api/v1/report?shift=2").json["error"]
    assert supervisor.get("/api/v1/report?week=2").status_code == 422
    assert station.client(None).get("/api/v1/report").status_code == 401
    assert station.client().get("/api/v1/report").status_code == 403
    station.dealer.does(TakeTable(), actor=SUPERVISOR)
    assert "blind" in supervisor.get("/api/v1/report").json["error"]


def test_a_transcript_is_for_anyone_on_the_staff(station):
    for command in SwitchGame("backgammon"), bg.OpenSitting(20_00):
        station.dealer.does(command)
    station.dealer.roll(3, 1)
    station.dealer.does(bg.Play("8/5 6/5"))
    client, url = station.client(), "/api/v1/transcripts/backgammon/1"
    printed = jumpbar("match", "export", "--data", station.dealer.folder).stdout
    assert "8/5" in printed
    assert client.get(url).text == printed
    assert station.client(None).get(url).status_code == 401
    assert client.get("/api/v1/transcripts/backgammon/2").status_code == 422
    assert "backgammon and chouette" in client.get("/api/v1/transcripts/casino/1").json["error"]
