"""A game that no product file names is dealt, paid, reported and forwarded."""

import json
import subprocess
import sys

from tests.needs import ROOT

JUMPBAR = [sys.executable, "-m", "tests.highs"]
SCRIPT = "bet 1 10\nroll 1 2\nroll 1 2\ngame highs\nstake 20\nroll 4 5\nstake 150\nroll 2 3\n"
# The house takes both of the casino's bets, pays the first coup, and takes the second.
WIN_CENTS = 20_00 - 20_00 + 150_00


def jumpbar(*arguments):
    ran = subprocess.run([*JUMPBAR, *map(str, arguments)], cwd=ROOT, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
    return ran.stdout


def test_it_is_dealt_on_its_own_terms_and_reaches_the_reports_and_the_pit(tmp_path, server):
    script, config, data = tmp_path / "script.txt", tmp_path / "jumpbar.toml", tmp_path / "data"
    script.write_text(SCRIPT)
    config.write_text("[highs]\nmax = 150\n")
    played = jumpbar("play", script, "--config", config, "--data", data, "--json")
    coups = [line for line in map(json.loads, played.splitlines()) if line["type"] == "coup"]
    assert [coup["cents"] for coup in coups] == [20_00, -150_00]
    jumpbar("verify", "--data", data)
    figures = json.loads(jumpbar("report", "--data", data, "--json"))["figures"]
    assert (figures["rounds"], figures["win_cents"]) == (3, WIN_CENTS)

    url = server.url(server.new_database())
    jumpbar("pit", "sync", "--data", data, "--db", url)
    [table] = json.loads(jumpbar("pit", "report", "--db", url, "--json"))["tables"]
    assert table["win"] == WIN_CENTS
