"""The analysis and the take-home page, through their routes."""

import threading

import cv2
import numpy as np
import pytest

from controller.games.backgammon import commands as c
from controller.games.backgammon.analysis.findings import Findings
from controller.games.backgammon.terms import Options
from controller.table.messages import SwitchGame
from controller.throw import KeyRoll
from dealer_ui.games.board import analyst, past_games, take_home
from dealer_ui.games.board.links import LIFETIME, LINK_KEY_FILE
from tests.cli import jumpbar
from tests.dealer_ui.station import stationed
from tests.needs import program

GAME = (KeyRoll((3, 1)), c.Play("24/23 24/21"), c.Double(), c.Drop(), c.ConfirmPaid())
ANALYSIS = "/backgammon/sittings/1/analysis"


@pytest.fixture
def station(tmp_path):
    with stationed(tmp_path / "table") as station:
        station.dealer.does(SwitchGame("backgammon"))
        station.dealer.does(c.OpenSitting(10_00, ("<i>Ann</i>", "Bob")))
        does(station, *GAME)
        yield station


@pytest.fixture
def judge(monkeypatch):
    """In gnubg's place. It answers once `may_answer` is set."""

    def judge(course, _):
        judge.may_answer.wait()
        judge.games.append(course.record.number)
        return Findings()

    judge.games, judge.may_answer = [], threading.Event()
    monkeypatch.setattr(analyst, "analyse", judge)
    monkeypatch.setattr(past_games, "Gnubg", lambda idle: None)
    yield judge
    judge.may_answer.set()


def does(station, *commands):
    for command in commands:
        station.dealer.does(command)


def link(station, sitting=1):
    return station.client().get(f"/backgammon/sittings/{sitting}/take-home").json


def finished(client, path):
    client.get(path)
    for thread in threading.enumerate():
        if thread.name == "analyst":
            thread.join()
    return client.get(path).json


def test_the_screen_gets_the_worst_decisions_with_their_boards(station):
    program("gnubg")
    found = finished(station.client(), ANALYSIS)
    [play] = [error for error in found["errors"] if error["dice"]]
    assert (found["waiting"], found["games"], play["best"]) == (0, 1, "8/5 6/5")
    assert sorted(play["best_steps"]) == [[6, 5, False], [8, 5, False]]


def test_play_goes_on_while_it_runs_and_each_game_is_analysed_once(station, judge):
    assert station.client().get(ANALYSIS).json["waiting"] == 1
    does(station, *GAME)
    judge.may_answer.set()
    assert finished(station.client(), ANALYSIS)["games"] == 2
    assert station.client().get(f"{ANALYSIS}?game=2").json["games"] == 1
    assert sorted(judge.games) == [1, 2]


def test_it_is_never_shown_during_a_game(station, judge):
    phone, path = station.client(None), link(station)["path"]
    does(station, KeyRoll((3, 1)))
    for answer in station.client().get(ANALYSIS), phone.get(f"{path}/analysis"):
        assert (answer.status_code, "during a game" in answer.json["error"]) == (422, True)
    station.dealer.with_supervisor(c.VoidGame(2, "Board upset"))
    does(station, c.CloseSitting(), c.OpenSitting(10_00), KeyRoll((3, 1)))
    assert station.client().get(ANALYSIS).status_code == 422
    assert phone.get(f"{path}/analysis").status_code == 200, "those players have left the table"


def test_the_code_holds_the_tables_address_and_there_is_none_off_a_network(station, monkeypatch):
    assert (link(station)["url"], link(station)["code"]) == (None, None)
    monkeypatch.setattr(take_home, "network_urls", lambda: ["http://192.0.2.7:8080"])
    shown = link(station)
    light = 1 - np.pad(np.array(shown["code"], np.uint8), 4)
    picture = np.kron(light, np.full((8, 8), 255, np.uint8))
    # The signature is random, and OpenCV fails to find one code in sixty by itself.
    near, far = 32, len(picture) - 33
    corners = np.float32([[[near, near], [far, near], [far, far], [near, far]]])
    read, _ = cv2.QRCodeDetector().decode(picture, corners)
    assert read == shown["url"] == f"http://192.0.2.7:8080{shown['path']}"


def test_a_link_needs_no_pin_outlives_a_restart_and_follows_a_correction(station):
    path = link(station)["path"]
    station.restart()
    phone = station.client(None)
    assert "-$10" in phone.get(path).text
    station.dealer.with_supervisor(c.CorrectResult(1, 0, "gammon", 2, "Wrong winner"))
    page = phone.get(path).text
    assert "+$40" in page
    assert "&lt;i&gt;Ann" in page
    assert "<i>" not in page
    assert "Wins 4 points" in phone.get(f"{path}/match.mat").text
    assert [scene["words"] for scene in phone.get(f"{path}/games/1").json["scenes"]] == [
        "<i>Ann</i> rolls 3-1: 24/23 24/21",
        "Bob doubles to 2",
        "<i>Ann</i> drops",
        "The end",
    ]
    for staff_only in ("take-home", "analysis", "games/1"):
        assert phone.get(f"/backgammon/sittings/1/{staff_only}").status_code == 401


def test_a_link_opens_no_other_sitting_and_cannot_be_altered(station):
    does(station, c.CloseSitting(), c.OpenSitting(10_00, ("Cy", "Di")), *GAME)
    home, _, token = link(station)["path"].rpartition("/")
    _, hour, signature = token.split("-", 2)
    phone, rows = station.client(None), station.dealer.table.head.seq
    assert "Cy" not in phone.get(f"{home}/{token}").text.replace(token, "")
    for bad in (
        f"2-{hour}-{signature}",
        f"9-{hour}-{signature}",
        f"1-{int(hour) + 1}-{signature}",
        f"1-{hour}-{signature[::-1]}",
        token[:-1],
        "é",
    ):
        assert "not one of this table" in phone.get(f"{home}/{bad}").text
        for part in ("", "/analysis", "/games/1", "/match.mat"):
            assert phone.get(f"{home}/{bad}{part}").status_code == 404
    assert phone.post(f"{home}/{token}").status_code == 405
    assert station.dealer.table.head.seq == rows


def test_a_link_expires_and_deleting_the_key_ends_them_all(station):
    phone, old = station.client(None), link(station)
    station.dealer.clock.advance(LIFETIME.total_seconds() - 1)
    assert phone.get(old["path"]).status_code == 200
    station.dealer.clock.advance(3601)
    answer, new = phone.get(old["path"]), link(station)
    assert (answer.status_code, "expired" in answer.text) == (410, True)
    assert (old["just_ended"], new["just_ended"]) == (True, False)
    assert phone.get(new["path"]).status_code == 200
    (station.dealer.folder / LINK_KEY_FILE).unlink()
    assert phone.get(new["path"]).status_code == 404


def test_a_link_still_opens_on_a_restored_table(station, tmp_path):
    path = link(station)["path"]
    jumpbar("backup", "--data", station.dealer.folder, tmp_path / "backup")
    jumpbar("restore", "--data", tmp_path / "new", tmp_path / "backup")
    with stationed(tmp_path / "new") as restored:
        assert restored.client(None).get(path).status_code == 200


def test_a_match_for_no_money_with_no_moves_is_a_score_sheet_alone(station):
    match = c.OpenSitting(0, options=Options(match_length=1), mode="cube_and_result")
    does(station, c.CloseSitting(), match)
    path = link(station, 2)["path"]
    assert station.client(None).get(f"{path}/match.mat").status_code == 404
    does(station, c.DeclareResult(1, "single"), c.ConfirmPaid())
    page = station.client(None).get(path).text
    assert "Black wins the match" in page
    assert "No moves were entered" in page
    assert "$" not in page
    assert "no moves" in station.client().get("/backgammon/sittings/2/analysis").json["error"]


def test_one_game_is_exported_as_the_command_exports_it(station):
    does(station, *GAME, *GAME)
    station.dealer.with_supervisor(c.CorrectResult(2, 0, "gammon", 2, "Wrong winner"))
    for game in 1, 2, 3:
        whole = jumpbar("match", "export", "--data", station.dealer.folder, "--game", game).stdout
        assert station.client().get(f"/backgammon/sittings/1/games/{game}.mat").text == whole
