"""A chouette's own routes: score sheets, recall, transcripts and what is taken home."""

import pytest

from controller.games.backgammon import commands as backgammon
from controller.games.backgammon.state import Cube
from controller.games.chouette import commands as c
from controller.games.chouette.lineup import BOX, TEAM
from tests import needs
from tests.cli import json_lines, jumpbar
from tests.controller.chouette.night import Night
from tests.controller.chouette.test_cubes import LAST_CHECKER, OPENING
from tests.dealer_ui.station import stationed


@pytest.fixture
def station(tmp_path):
    with stationed(tmp_path / "table") as station:
        yield station


@pytest.fixture
def night(station):
    return Night(station.dealer)


@pytest.fixture
def get(station):
    return station.client().get


@pytest.fixture
def played(night):
    """Cy outlasts his captain in game 1; in game 2 a cube is set; game 3 is void."""
    night.open(moves=True).says(*OPENING, "roll 6 5", "move 24/13", "double Ann", "drop Di Cy")
    night.rules(c.TakeBack("Misheard"))
    night.says("drop Di Bob", "take Cy", "roll 4 2", "move 8/4 6/4", "roll 2 1")
    night.rules(backgammon.TakeBack("Wrong play"))
    night.says("move 24/20 24/22", "move 13/10", LAST_CHECKER)
    night.plays("roll 2 1", "move 1/off")
    night.says("join Ed", *OPENING).rules(c.SetCube("Cy", Cube(2, BOX), "Not entered"))
    night.plays("wins team single")
    night.says("roll 1 2").rules(c.VoidGame(3, "Board upset"))
    night.rules(c.CorrectResult(1, (c.MemberResult("Di", TEAM),), "Dispute"))
    return night.says("leave Ed", "close")


def test_a_past_sheet_is_as_it_was_and_each_game_is_recalled(played, station, get):
    sheet = get("/chouette/sittings/1").json
    played.open("Flo Gus Hal")
    assert get("/chouette/sittings/1").json == sheet
    assert sheet["totals"]["Ann"] == -10_00

    recalled = get("/chouette/sittings/1/games/1").json
    words = [frame["words"] for frame in recalled["frames"]]
    assert words[4:9] == [
        "Ann doubles Bob, Cy, Di",
        "Di drops. Cy drops",
        "Correction: The last cube action or result is taken back. Misheard",
        "Di drops. Bob drops",
        "Cy takes",
    ]
    assert words[-3:] == [
        "Ann plays 1/off. The box wins a gammon",
        "Recorded: Ann +$60, Bob -$10, Cy -$40, Di -$10",
        "Game 1 is now: Ann +$40, Bob -$10, Cy -$40, Di +$10. "
        "The difference: Ann -$20, Di +$20 (Dispute)",
    ]
    assert recalled["frames"][-1]["cubes"][2]["result"]["winner"] == TEAM
    assert recalled["frames"][8]["cubes"][1]["cube"] == {"value": 2, "owner": TEAM}
    assert get("/chouette/sittings/1/games/3").json["frames"][-1]["words"].startswith("Void")
    assert get(f"/chouette/sittings/1/rows/{station.dealer.table.head.seq}").json == {"game": 3}
    for path in "1/games/4", "1/games/0", "3", "0", "3/match.mat":
        assert get(f"/chouette/sittings/{path}").status_code in (400, 404, 422), path
    assert station.client(None).get("/chouette/sittings/1").status_code == 401


def test_the_transcript_gives_each_play_to_the_member_who_made_it(played, get, tmp_path):
    (path := tmp_path / "chouette.mat").write_bytes(get("/chouette/sittings/1/match.mat").data)
    lines = [" ".join(line.split()) for line in path.read_text().splitlines()]
    first = lines.index("Game 1")
    assert lines[first + 1 : first + 11] == [
        "Ann : 0 Bob : 0",
        "1) 31: 8/5 6/5 65: 24/18 18/13",
        "2) Doubles => 2 Drops",
        "Wins 1 point",
        "",
        "Game 501 (game 1, continued)",
        "Ann : 0 Cy : 0",
        "; Set Pos=-a---BD-B---fE---c-e----B-/0",
        "1) Doubles => 2 Takes",
        "2) 42: 24/20 24/22 21: 13/11 11/10",
    ]
    assert "Wins 4 points" in lines
    assert "Game 3" not in lines
    [checked] = json_lines("match", "check", path)
    found = [(it["game"], it["winner"], it["points"], it["illegal"]) for it in checked["games"]]
    assert found == [(1, BOX, 1, []), (1, BOX, 4, []), (2, TEAM, 2, [])]


def test_the_take_home_page_has_the_sheet_the_payments_and_the_replay(played, station, get):
    path, phone = get("/chouette/sittings/1/take-home").json["path"], station.client(None)
    page = phone.get(path).text
    for words in "Chouette 1", "Ann v Bob (corrected)", "Ed leaves: ", "The chouette closes: ":
        assert words in page
    assert "Sitting" not in page
    assert "chouette-1.mat" in phone.get(f"{path}/match.mat").headers["Content-Disposition"]
    assert all(phone.get(f"{path}/games/{game}").json["scenes"] for game in (1, 2))
    assert phone.get(path.replace("chouette", "backgammon")).status_code == 404


def test_analysis_names_those_who_moved(played, get, tmp_path):
    needs.program("gnubg", "/usr/games/gnubg")
    (path := tmp_path / "chouette.mat").write_bytes(get("/chouette/sittings/1/match.mat").data)
    # gnubg gives way to the other tests, so it is asked for little.
    [found] = json_lines("match", "analyse", path, "--plies", 0)
    assert [player["name"] for player in found["players"]] == ["Ann", "Bob", "Cy"]
    assert any(error["played"].startswith("24/") for error in found["errors"])


def test_a_report_has_the_games_the_rulings_and_the_payments(played, station):
    arguments = "report", "--data", station.dealer.folder
    [report] = json_lines(*arguments)
    assert (report["figures"]["games"], report["figures"]["win_cents"]) == (2, 0)
    text = " ".join(jumpbar(*arguments).output.split())
    for words in "Board upset", "Not entered", "Ed leaves":
        assert words in text
