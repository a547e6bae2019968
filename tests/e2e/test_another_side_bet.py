"""One entry in `SIDE_BETS` is enough for the settings, the odds, scripts and the books."""

import json
import subprocess
import sys

from tests.needs import ROOT


def jumpbar(*arguments):
    command = [sys.executable, "-m", "tests.seven", *map(str, arguments)]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)


def test_its_odds_are_worked_out_and_can_be_set(tmp_path):
    assert json.loads(jumpbar("odds", "--json").stdout)["seven"] == "-1/12"
    generous = tmp_path / "jumpbar.toml"
    generous.write_text('[casino.seven]\nany = "3 to 1"\n')
    refusal = jumpbar("odds", "--config", generous).stderr
    assert "line 2, casino.seven.any: Seven would favour the player by 22.22%" in refusal


def test_it_is_dealt_and_is_blind_to_a_third_roll_that_doubles_earned(tmp_path):
    script, data = tmp_path / "script.txt", tmp_path / "data"
    bet = "bet 1 10 seven 5 doubles 1\n"
    script.write_text(f"{bet}roll 3 4\nroll 1 2\n{bet}roll 6 6\nroll 5 6\nroll 3 4\n")
    played = jumpbar("play", script, "--dice", "manual", "--data", data, "--json")
    seats = [json.loads(line)["seats"]["1"] for line in played.stdout.splitlines()]
    assert [(each["seven"], each["doubles"]) for each in seats] == [(1000, -100), (-500, 100)]
    assert jumpbar("verify", "--data", data).returncode == 0
