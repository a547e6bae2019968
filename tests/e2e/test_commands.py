"""The installed command, from outside the checkout."""

import json
import re
import shlex
import signal
import subprocess
from pathlib import Path
from urllib.error import HTTPError

import pytest

from tests.hardware.test_camera_faults import until
from tests.installed import COMMAND, PATIENCE_S, Client, run, started
from tests.needs import ROOT


@pytest.fixture(autouse=True)
def _outside_the_checkout(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)


def test_the_demo_deals_by_camera_and_survives_being_killed_in_mid_round():
    demo = "demo", "--port", "0", "--data", "table", "--seed", "1"
    with started(*demo) as process:
        client = Client(process)
        assert client.json("/healthz") == {"halted": None, "pins_readable": True}
        for page in "/", "/display", "/simulator", "/static/dealer.js", "/api/v1/openapi.json":
            with client.open(page) as response:
                assert response.read()
        assert "already running" in run(*demo).stderr
        with pytest.raises(HTTPError, match="401"):
            client.command("repeat_bets")
        client.sign_in()
        assert client.roll()["phase"] == "pay"

    with started(*demo) as process:
        client = Client(process)
        client.sign_in()
        assert client.json("/api/v1/state")["phase"] == "pay"
        assert client.command("paid", roll_next=False)["phase"] == "to_roll"
        process.send_signal(signal.SIGTERM)
        assert process.wait(PATIENCE_S) == 0
    assert run("verify", "--data", "table").returncode == 0


@pytest.mark.long
@pytest.mark.parametrize(("kind", "dice"), [("shake", "camera"), ("faces", "shaker")])
def test_the_demo_takes_a_shaker_from_outside(kind, dice):
    with started("shaker-sim", "--kind", kind, "--seed", 1) as shaker:
        port = shaker.stdout.readline().strip()
        with started("demo", "--port", 0, "--seed", 1, "--shaker", port, "--dice", dice) as demo:
            assert port in demo.stdout.readline()
            client = Client(demo)
            client.sign_in()
            assert client.roll()["phase"] in ("pay", "to_roll")
            shaker.terminate()
            until(lambda: "shaker-unplugged" in str(client.json("/api/v1/state")["faults"]))


def test_a_live_table_has_no_default_pin_and_never_simulates(unused_port):
    pin = re.search(r"PIN is (\d{4})", run("init", "live").stdout)[1]
    assert "already a table" in run("init", "live").stderr
    assert "live table's" in run("demo", "--port", "0", "--data", "live/data").stderr
    settings = f'[screen]\nport = {unused_port}\n[shaker]\nport = "{Path.cwd()}/no-shaker"'
    Path("live/jumpbar.toml").write_text(settings)
    with started("run", "--config", "live/jumpbar.toml") as process:
        client = Client(process)
        assert client.sign_in("Supervisor", pin)["role"] == "supervisor"
        state = client.json("/api/v1/state")
        assert (state["simulated"], state["phase"]) == (False, "closed")
        with pytest.raises(HTTPError, match="404"):
            client.open("/simulator")


def test_every_round_that_play_printed_outlives_a_kill():
    Path("long.txt").write_text("bet 1 10\nroll 2 3\nroll 4 5\npass\n" * 5000)
    with started("play", "long.txt", "--dice", "shaker", "--data", "table", "--json") as process:
        printed = [process.stdout.readline() for _ in range(10)]
        process.kill()
        printed += process.stdout.readlines()
    kept = run("rounds", "--data", "table", "--json").stdout.splitlines()
    assert len(kept) >= len(printed)
    for then, now in zip(printed, kept, strict=False):
        assert json.loads(then).items() <= json.loads(now).items()  # `rounds` adds who and when
    assert run("verify", "--data", "table").returncode == 0


def test_the_readmes_commands_run():
    Path("examples").symlink_to(ROOT / "examples")
    lines = re.findall(r"(?m)^jumpbar (?!run |demo)(.*)$", (ROOT / "README.md").read_text())
    assert lines
    for line in lines:
        result = run(*shlex.split(line, comments=True))
        assert (result.returncode, bool(result.stdout)) == (0, True), (line, result.stderr)


def test_the_firmware_and_the_pi_files_are_installed():
    python = Path(COMMAND).with_name("python")
    where = [python, "-c", "import hardware; print(hardware.__path__[0])"]
    folder = Path(subprocess.run(where, capture_output=True, text=True, check=True).stdout.strip())
    for path in [*(ROOT / "hardware/pi").glob("*.*"), *(ROOT / "hardware/firmware").glob("*.py")]:
        assert (folder / path.parent.name / path.name).is_file()
