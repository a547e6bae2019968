"""A backgammon option takes its declaration and its rule, and the rest of Jumpbar follows."""

import json
import subprocess
import sys
from contextlib import closing

import pytest

from tests import installed
from tests.browser.screen import Screen
from tests.needs import ROOT

COMMAND = [sys.executable, "-m", "tests.no_gammons"]
GAMMON = "cube-and-result\nwins white gammon\nclose\n"


def jumpbar(*arguments):
    command = [*COMMAND, *map(str, arguments)]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout


def test_it_has_a_key_in_the_settings_and_a_script_word(tmp_path):
    config, script = tmp_path / "jumpbar.toml", tmp_path / "script.txt"
    config.write_text("[backgammon]\ngammons = false\n")
    words = "", "jacoby", "cube-cap 8", "no-gammons"
    script.write_text("".join(f"sitting 10 {each} {GAMMON}" for each in words))
    played = jumpbar("play", script, "--dice", "manual", "--config", config, "--json")
    assert [json.loads(line)["points"] for line in played.splitlines()] == [1, 1, 2, 1]


@pytest.mark.long
def test_it_is_in_the_template_and_on_both_screens(browser, tmp_path, unused_port):
    jumpbar("init", tmp_path, "--solo", "--supervisor", "Ann", "--pin", "2468")
    config = tmp_path / "jumpbar.toml"
    assert "gammons = true             # Off, every win is a single" in config.read_text()
    config.write_text(config.read_text().replace("8080", str(unused_port)))
    run = [*COMMAND, "run", "--config", config]
    with subprocess.Popen(run, cwd=ROOT, stdout=subprocess.PIPE, text=True) as table:
        try:
            client = installed.Client(table)
            client.sign_in("Ann", "2468")
            client.command("open_shift")
            client.command("switch_game", game="backgammon")
            ann = {"name": "Ann", "pin": "2468"}
            with closing(Screen(browser, client.url, signature=ann)) as screen:
                turn_it_off(screen.hurry())
            sitting = client.json("/api/v1/state")["backgammon"]["sitting"]
            chosen = {"gammons": False, "raccoons": True, "beavers": True, "cube_cap": 8}
            assert chosen.items() <= sitting["terms"]["options"].items()
        finally:
            table.kill()


def turn_it_off(screen):
    screen.tap("Menu", "Settings", "Backgammon")
    screen.sees("Gammons")
    screen.main("Back to the table")
    said = screen.page.get_by_label("Terms")
    said.get_by_text("Gammons").wait_for()
    screen.check_layout()
    screen.touch(screen.page.get_by_role("button", name="Options"))
    screen.tap("Gammons")
    said.get_by_text("Gammons").wait_for(state="detached")
    screen.tap("Beavers", "Raccoons", "Cube cap 64", "8", "Done")
    screen.main("Open sitting")
    said.wait_for(state="hidden")
