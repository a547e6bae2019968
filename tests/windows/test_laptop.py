"""What someone with only a laptop does. `.ci/windows` runs this on Windows's Python, under Wine."""

import json
import re
from contextlib import closing
from pathlib import Path

import pytest

from hardware.clock import SystemClock
from simulators.board.games import SimulatedPlay, game
from simulators.board.players import Players
from simulators.cable import SocketCable
from simulators.shaker import SimulatedShaker
from simulators.world import DiceWorld
from tests.installed import Client, run, started
from tests.jumpbar.flat_board import film
from tests.needs import ROOT

pytestmark = pytest.mark.long

TABLE = "Zoë's стол"


@pytest.fixture(autouse=True)
def _outside_the_checkout(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def printed(*arguments):
    ran = run(*arguments)
    assert ran.returncode == 0, ran.stderr
    return ran.stdout


def test_a_script_is_dealt_through_the_shakers_wire_then_reported_backed_up_and_restored():
    Path("script.txt").write_text(
        "bet 1 10\nfault unplug\nroll 2 3\nfault garble\nroll 4 5\npass\n"
    )
    printed("play", "script.txt", "--dice", "shaker", "--data", TABLE)
    report = json.loads(printed("report", "--json", "--data", TABLE))
    printed("backup", "copy", "--data", TABLE)
    printed("restore", "copy", "--data", TABLE, "--replace")
    printed("verify", "--data", TABLE)
    assert json.loads(printed("report", "--json", "--data", TABLE)) == report
    [round_] = map(json.loads, printed("rounds", "--json", "--data", TABLE).splitlines())
    assert round_["rolls"] == [[2, 3], [4, 5]]


def test_backgammon_is_played_exported_and_checked():
    printed("play", ROOT / "examples/backgammon.txt", "--dice", "manual", "--data", TABLE)
    printed("match", "export", "--data", TABLE, "-o", "match.mat")
    assert "double dropped" in printed("match", "check", "match.mat")


def test_the_card_is_printed():
    printed("print", "card", "-o", "card.pdf")
    assert Path("card.pdf").read_bytes().startswith(b"%PDF")


def test_the_demo_deals_by_camera_and_keeps_its_folder_to_itself():
    demo = "demo", "--port", "0", "--data", TABLE, "--seed", "1"
    with started(*demo) as process:
        client = Client(process)
        with client.open("/static/dealer.js") as script:
            assert script.headers.get_content_type() == "text/javascript"
        assert f"{TABLE} is in use" in run(*demo).stderr
        client.sign_in()
        assert client.roll()["phase"] == "pay"
        printed("verify", "--data", TABLE)


def test_a_live_table_starts_hears_a_shaker_and_is_left_alone_by_the_doctor(unused_port):
    pin = re.search(r"PIN is (\d{4})", printed("init", TABLE))[1]
    clock, config = SystemClock(), Path(TABLE, "jumpbar.toml")
    with closing(SocketCable(clock)) as cable:
        shaker = SimulatedShaker(DiceWorld(clock), clock, cable, reads=True)
        config.write_text(f'[screen]\nport = {unused_port}\n[shaker]\nport = "{cable.port}"')
        with started("run", "--config", config) as process:
            client = Client(process)
            assert client.sign_in("Supervisor", pin)["role"] == "supervisor"
            for _ in range(1000):
                shaker.tick()
                faults = [
                    it for it in client.json("/api/v1/state")["faults"] if "shaker" in str(it)
                ]
                if cable.host_is_listening and not faults:
                    break
            assert (faults, cable.host_is_listening) == ([], True)
            assert "The table is running" in run("doctor", "--config", config).stdout


def test_a_video_is_transcribed():
    players, tableaux, turns = Players(1, {}, cut=True), [], []
    for item in game(players):
        if len(turns) == 2 and not item.dice:
            break
        (turns if isinstance(item, SimulatedPlay) else tableaux).append(item)
    film([*tableaux, *players.lift()], Path("game.mp4"), fps=5)
    Path("game.mp4").rename(video := f"{TABLE}.mp4")
    lines = printed("board", "transcribe", video, "--json", "-o", "game.mat").splitlines()
    assert [json.loads(it)["dice"] for it in lines] == [sorted(it.dice)[::-1] for it in turns]
    printed("match", "check", "game.mat")
