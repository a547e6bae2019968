"""The installed command, in processes of its own, and its API from outside.

JUMPBAR_COMMAND names another installation to test, such as one made from a wheel.
"""

import json
import os
import re
import subprocess
import sys
from contextlib import contextmanager
from http.cookiejar import CookieJar
from pathlib import Path
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

COMMAND = os.environ.get("JUMPBAR_COMMAND") or str(Path(sys.executable).with_name("jumpbar"))
PATIENCE_S = 120


def run(*arguments):
    return subprocess.run(
        [COMMAND, *map(str, arguments)], capture_output=True, encoding="utf-8", timeout=PATIENCE_S
    )


@contextmanager
def started(*arguments):
    with subprocess.Popen(
        [COMMAND, *map(str, arguments)], stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            yield process
        finally:
            process.kill()


class Client:
    def __init__(self, process):
        self.url = re.search(r"http://[\d.:]+", process.stdout.readline())[0]
        self._opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()))

    def open(self, path, body=None):
        data = body and json.dumps(body).encode()
        request = Request(self.url + path, data, {"Content-Type": "application/json"})
        return self._opener.open(request, timeout=PATIENCE_S)

    def json(self, path, body=None):
        with self.open(path, body) as response:
            return json.load(response)

    def sign_in(self, name="Dealer 1", pin="1111"):
        return self.json("/api/v1/session", {"name": name, "pin": pin})

    def command(self, kind, approval=None, **fields):
        version = self.json("/api/v1/state")["version"]
        body = {"id": f"tap-{version}", "version": version, "command": {"type": kind, **fields}}
        return self.json("/api/v1/commands", body | {"approval": approval})["state"]

    def roll(self):
        """Bets, and confirms what the camera reads."""
        self.command("place_bet", seat=1, jump_cents=1000, out_cents=1000)
        for _ in range(2):  # a starved machine can lose a throw, and the dealer rolls again
            self.command("arm_roll")
            if self.phase_after_rolling() == "confirm":
                break
        return self.command("confirm_roll")

    def phase_after_rolling(self):
        with self.open("/api/v1/events") as stream:
            for _, line in zip(range(3 * PATIENCE_S), stream, strict=False):
                state = json.loads(line[5:]) if line.startswith(b"data:") else {}
                if state.get("phase", "rolling") != "rolling":
                    return state["phase"]
        return "rolling"
