"""The demo begins again from its simulator's page."""

import time
from contextlib import suppress

import pytest

from tests.installed import PATIENCE_S, Client, run, started


@pytest.mark.long
def test_a_ruined_demo_starts_afresh_on_the_same_port_and_leaves_its_folder_alone(tmp_path):
    def eventually(holds):
        for _ in range(10 * int(PATIENCE_S)):
            with suppress(OSError):
                if holds(client.json("/healthz")["halted"]):
                    return
            time.sleep(0.1)
        raise AssertionError("It never came to that.")

    with started("demo", "--port", "0", "--data", str(tmp_path), "--dice", "manual") as process:
        client = Client(process)
        client.sign_in()
        client.json("/api/v1/simulator/fault", {"fault": "corrupt"})
        client.command("place_bet", seat=1, jump_cents=1000, out_cents=1000)
        client.command("arm_roll")
        eventually(lambda halted: halted == "journal-damaged")
        client.json("/simulator/afresh", {"sure": True})
        eventually(lambda halted: halted is None)
        assert client.json("/api/v1/state")["phase"] == "betting"
    assert run("verify", "--data", str(tmp_path)).returncode != 0
