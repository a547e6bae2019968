"""`jumpbar shaker-sim`, as someone writing their own host would use it."""

import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

from controller.devices.ports import Read
from hardware.clock import SystemClock
from hardware.shaker import SerialShaker, ShakerSettings

COMMAND = [sys.executable, "-m", "jumpbar", "shaker-sim"]


def test_it_serves_the_typed_throw_and_clears_up_after_itself():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(COMMAND, text=True, **pipes) as sim:
        try:
            port = sim.stdout.readline().strip()
            sim.stdin.write("7 1\ngarbel\ngarble\n3 5\n")
            sim.stdin.close()
            answers = [sim.stderr.readline() for _ in range(4)]
            with closing(SerialShaker(ShakerSettings("faces", port), SystemClock())) as driver:
                driver.arm("00c0ffee0001")
                while not (reports := driver.poll()):
                    time.sleep(0.02)
        finally:
            sim.terminate()
    assert "not 7" in answers[0]
    assert "Did you mean garble?" in answers[1]
    assert reports == [Read("00c0ffee0001", (3, 5))]
    assert sim.returncode == 0
    assert not Path(port).parent.exists()


def test_it_will_not_replace_a_file_with_its_link(tmp_path):
    notes = tmp_path / "notes"
    notes.write_text("keep")
    ended = subprocess.run([*COMMAND, "--link", notes], capture_output=True, text=True, timeout=60)
    assert ended.returncode == 1
    assert f"{notes} already exists" in ended.stderr
    assert notes.read_text() == "keep"
