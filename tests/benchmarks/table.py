"""A command against a bare Flask route, a long journal against a short one, and memory.

The two sides of each ratio take turns, so that other load falls on both alike.
"""

import json
import random
import re
import signal
import socket
import statistics
import subprocess
import sys
import tempfile
import time
import uuid
from collections import defaultdict
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection
from itertools import cycle
from pathlib import Path

import click

from tests.benchmarks.journals import make_journal
from tests.dealer import DEALER, Dealer
from tests.needs import ROOT

SHORT_ROWS = 10_000
STARTS = 7
SIGN_INS = 200
REOPENINGS = 50
PAUSE_S = 0.011  # out of step with the camera's frames and the writer's turns

SEVEN_BETS = [
    {"type": "place_bet", "seat": seat, "jump_cents": 1000, "out_cents": 1000}
    for seat in range(1, 8)
]
ROUND = [
    {"type": "arm_roll"},
    {"type": "key_roll", "faces": [4, 5]},
    {"type": "paid"},
    {"type": "key_roll", "faces": [6, 5]},
    {"type": "paid"},
    {"type": "repeat_bets"},
    {
        "type": "place_bet",
        "seat": 3,
        "jump_cents": 2500,
        "out_cents": 2500,
        "side_cents": {"doubles": 500},
    },
]


@contextmanager
def server(kind, folder):
    command = [sys.executable, "-m", "tests.benchmarks.servers", kind, folder]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process, int(process.stdout.readline().rpartition(":")[2])
        finally:
            process.terminate()


class Client:
    def __init__(self, process, port, stack):
        self.process, self.port = process, port
        self._http = stack.enter_context(closing(HTTPConnection("127.0.0.1", port)))
        self._headers = {"Content-Type": "application/json"}

    def ask(self, path, body=None):
        sent = body and json.dumps(body).encode()
        self._http.request("POST" if body else "GET", path, sent, self._headers)
        response = self._http.getresponse()
        text = response.read()
        if response.status != 200:
            raise RuntimeError(text)
        if cookie := response.headers["Set-Cookie"]:
            self._headers["Cookie"] = cookie.partition(";")[0]
        return text

    def command(self, command=ROUND[-1], version=0):
        envelope = {"id": uuid.uuid4().hex, "version": version, "command": command}
        return self.ask("/api/v1/commands", envelope)

    def memory_mb(self, kind="VmRSS"):
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.search(rf"{kind}:\s*(\d+)", status)[1]) / 1024


class Screens(Client):
    """The dealer's screen and a player display. A tap is done when both have the new state."""

    def __init__(self, process, port, stack):
        super().__init__(process, port, stack)
        self.sign_in()
        state = json.loads(self.ask("/api/v1/state"))
        self._version, self._rounds = state["version"], state["floor"]["round"]
        self._streams = [self._listen(query, stack) for query in ("?screen=dealer", "")]
        self._taps, self._luck = cycle(ROUND), random.Random(1)
        for bet in SEVEN_BETS:
            self.tap(bet)

    def sign_in(self):
        self.ask("/api/v1/session", {"name": DEALER, "pin": "1111"})

    def reopen_camera(self):
        self.process.send_signal(signal.SIGUSR1)
        self.process.stdout.readline()

    def _listen(self, query, stack):
        stream = stack.enter_context(socket.create_connection(("127.0.0.1", self.port), 30))
        stream.sendall(f"GET /api/v1/events{query} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode())
        return stream

    def tap(self, command=None):
        self.command(command or next(self._taps), self._version)
        self._version += 1
        for stream in self._streams:
            heard = b""
            while b'"version":%d,' % self._version not in heard or not heard.endswith(b"\n\n\r\n"):
                heard += stream.recv(2**16)

    def recall(self):
        self.ask(f"/floor/rounds/{self._luck.randint(1, self._rounds)}")


def by_turns(actions, times):
    """The median time of each action, in milliseconds."""
    taken = defaultdict(list)
    for _ in range(times):
        for name, action in actions.items():
            time.sleep(PAUSE_S)
            started = time.perf_counter()
            action()
            taken[name].append((time.perf_counter() - started) * 1000)
    return {name: statistics.median(each) for name, each in taken.items()}


def compare(what, medians, over, under):
    ratio = medians[over] / medians[under]
    times = f"{over} {medians[over]:.2f} ms, {under} {medians[under]:.2f} ms"
    print(f"{what}: {times}, ratio {ratio:.2f}")


def time_starts(journals):
    def serve(folder):
        with server("table", folder):
            pass

    opening = {name: lambda it=it: Dealer(it).table.close() for name, it in journals.items()}
    compare("Opening the journal", by_turns(opening, STARTS), *journals)
    serving = {name: lambda it=it: serve(it) for name, it in journals.items()}
    compare("Starting and stopping the server", by_turns(serving, STARTS), *journals)


def time_play(journals, scratch, commands):
    with ExitStack() as stack:
        bare = Client(*stack.enter_context(server("bare", scratch)), stack)
        tables = {
            name: Screens(*stack.enter_context(server("table", folder)), stack)
            for name, folder in journals.items()
        }
        long, short = tables
        taps = {name: table.tap for name, table in tables.items()} | {"bare Flask": bare.command}
        recalls = {name: table.recall for name, table in tables.items()}
        by_turns(taps, commands // 4)
        by_turns(recalls, 10)
        before_mb = {name: table.memory_mb() for name, table in tables.items()}
        medians = by_turns(taps, commands)
        compare("Command", medians, short, "bare Flask")
        compare("Command", medians, long, short)
        compare("Recall", by_turns(recalls, commands // 4), long, short)
        by_turns({name: table.sign_in for name, table in tables.items()}, SIGN_INS)
        by_turns({name: table.reopen_camera for name, table in tables.items()}, REOPENINGS)
        for name, table in tables.items():
            print(
                f"Memory, {name}: {before_mb[name]:.0f} MB warm, {table.memory_mb():.0f} MB after, "
                f"{table.memory_mb('VmHWM'):.0f} MB at most"
            )


@click.command(help=__doc__)
@click.option("--rows", default=1_000_000, help="In the long journal.")
@click.option("--commands", default=2000)
@click.option("--keep", type=Path, help="Keep the journals here, and use them again.")
def main(rows, commands, keep):
    with tempfile.TemporaryDirectory() as scratch:
        journals = {
            f"{count:,} rows": make_journal((keep or Path(scratch)) / str(count), count)
            for count in (rows, SHORT_ROWS)
        }
        time_starts(journals)
        time_play(journals, Path(scratch), commands)


if __name__ == "__main__":
    main()
