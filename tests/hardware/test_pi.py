"""As much of the Pi's install files as can be checked without a Pi."""

import os
import re
import socket
import subprocess
import sys

import pytest

from hardware.machine import notify_ready
from tests.cli import jumpbar
from tests.needs import ROOT, program

PI = ROOT / "hardware" / "pi"


def run(*command, **options):
    return subprocess.run(command, capture_output=True, text=True, timeout=60, **options)


def fake_program(folder, name, script):
    (folder / name).write_text(f"#!/bin/sh\n{script}\n")
    (folder / name).chmod(0o755)


def test_the_scripts_pass_shellcheck():
    scripts = *ROOT.glob(".ci/*"), *ROOT.glob("tests/guest/**/*.sh")
    checked = run(program("shellcheck"), "-x", *PI.glob("*.sh"), *scripts)
    assert (checked.returncode, checked.stdout) == (0, "")


def test_systemd_accepts_the_unit(tmp_path):
    unit = tmp_path / "jumpbar.service"
    text = (PI / unit.name).read_text()
    unit.write_text(text.replace("/opt/jumpbar/bin/jumpbar", "/bin/true"))
    checked = run(program("systemd-analyze"), "verify", unit)
    assert checked.returncode == 0
    assert unit.name not in checked.stderr


def test_a_dry_run_shows_every_step_and_takes_none(tmp_path):
    # Each of these would stop the script if it were run.
    changers = ["apt-get", "chown", "find", "install", "journalctl", "ln", "mv", "rm", "runuser"]
    changers += ["sleep", "sync", "systemctl", "timedatectl", "udevadm", "useradd", "usermod"]
    for name in changers:
        fake_program(tmp_path, name, "exit 9")
    path = f"{tmp_path}:{os.environ['PATH']}"
    options = "--kiosk-user", "root", "--gnubg", "--time-zone", "UTC"
    plan = run(PI / "install.sh", "--dry-run", *options, env={"PATH": path})
    assert (plan.returncode, plan.stderr) == (0, "")
    for step in (
        "python3-rpi-lgpio",
        "gnubg",
        "set-timezone UTC",
        "enable jumpbar",
        "jumpbar-kiosk",
    ):
        assert step in plan.stdout
    assert "kiosk" not in run(PI / "install.sh", "--dry-run", "--no-kiosk").stdout


@pytest.mark.parametrize("option", ["--dryrun", "--kiosk-user", "--time-zone"])
def test_a_mistyped_option_stops_the_install(option):
    stopped = run(PI / "install.sh", "--dry-run", option)
    assert (stopped.returncode, stopped.stdout) == (1, "")
    assert option in stopped.stderr


def test_a_systemd_that_is_not_listening_does_not_stop_the_table(tmp_path, monkeypatch):
    monkeypatch.setenv("NOTIFY_SOCKET", str(tmp_path / "gone"))
    assert notify_ready() is None


def test_the_units_own_command_reports_ready_and_keeps_the_watchdog_fed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # a socket's path must be short
    with socket.create_server(("127.0.0.1", 0)) as spare:
        (tmp_path / "jumpbar.toml").write_text(f"[screen]\nport = {spare.getsockname()[1]}")
    jumpbar("init", tmp_path)
    [line] = re.findall(r"^ExecStart=\S+ (.*)", (PI / "jumpbar.service").read_text(), re.MULTILINE)
    command = [sys.executable, "-m", "jumpbar", *line.replace("/var/lib/jumpbar", ".").split()]
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind("notify")
        systemd.settimeout(60)
        with subprocess.Popen(command, env=os.environ | {"NOTIFY_SOCKET": "notify"}) as table:
            try:
                heard = [systemd.recv(64) for _ in range(3)]
            finally:
                table.terminate()
    assert heard == [b"READY=1", b"WATCHDOG=1", b"WATCHDOG=1"]
    assert table.returncode == 0
