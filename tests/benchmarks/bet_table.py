"""Rounds dealt under the bet camera: late chips, false alarms, keys, idle CPU and memory.

python -m tests.benchmarks.bet_table [--tables 10] [--rounds 20] [--first 1]
"""

import argparse
import random
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import cv2
import numpy as np
from msgspec.structs import replace

from controller.floor.pins import PinBook
from controller.games.casino.commands import LetBetsStand, Paid, PlaceBet
from controller.games.casino.game import CASINO
from controller.games.casino.layout import SEATS
from controller.games.casino.paytable import DEFAULT_TERMS
from controller.games.game import Phase
from controller.refusal import Refused
from controller.table.house import House
from controller.table.order import Order
from controller.throw import ArmRoll
from dealer_ui.table.app import create_app
from dealer_ui.web.auth import Auth
from hardware.bet_camera.driver import BetCameraDriver
from hardware.camera.files import save_rig
from jumpbar.simulated import DEALER, SUPERVISOR, SimulatedTable
from simulators.bench import Bench, Setup
from simulators.clock import ScriptClock
from simulators.ticking import TickingCamera

HOUSE = House(casino=replace(DEFAULT_TERMS, paid_confirms=True))
FIRST_LOOK = 7_000_000
IDLE_S = 60
MEMORY_ROUNDS = 60


class WatchedTable:
    """A shaker that reads, and Paid confirms: the least time that a late chip has to be seen."""

    def __init__(self, simulated):
        self.simulated, self.bench, self.felt = simulated, simulated.bench, simulated.bench.felt

    @property
    def state(self):
        return self.simulated.table.state

    @property
    def casino(self):
        return self.state.of(CASINO)

    def tap(self, command):
        self.simulated.table.submit(Order(command, DEALER, SUPERVISOR))

    def wait_while(self, waiting):
        for _ in range(2000):
            self.bench.step()
            self.simulated.turn()
            if not waiting():
                return
        raise AssertionError(f"The table is stuck in {self.state.phase}.")

    def settle(self):
        self.wait_while(lambda: self.felt.busy)

    def deal(self, slip, counts):
        self.felt.lay({seat: self.felt.any_bet() for seat in SEATS})
        self.settle()
        keys = self.felt.to_key(self.state)
        for spot in self.felt.stage.places:
            read = self.casino.felt.get(spot.seat, {}).get(spot.wager, 0)
            counts["spots unsure"] += isinstance(read, str)
            if isinstance(read, int) and read != self.felt.cents_on(spot):
                counts["spots misread"] += 1
                print(f"{spot} read {read}: {self.felt.stacks.get(spot)}")
        wrong = (bet != self.felt.bets[seat] for seat, bet in self.casino.bets.items())
        counts["wrong stakes"] += sum(wrong)
        counts["seats keyed"] += len(keys)
        counts["rounds with no key"] += not keys
        for key in keys:
            self.tap(key)
        if slip:
            self.felt.strike(slip)
        self.tap(ArmRoll())
        number, shown, paid_first = self.casino.round.number, set(), set()
        while self.casino.in_play:
            self.wait_while(lambda: self.state.phase is Phase.ROLLING)
            self.settle()
            if self.casino.late_chips:
                shown |= {(it.seat, it.wager) for it in self.casino.late_chips}
                self.tap(LetBetsStand())
            paid_first |= {(it.seat, it.wager) for it in self.casino.payout} - shown
            self.tap(Paid() if self.casino.payout else ArmRoll())
        tampered = {spot for at, spot in self.felt.tampered if at == number}
        counts["rounds"] += 1
        counts["late chips"] += len(tampered)
        counts["shown before paying"] += len(tampered & shown - paid_first)
        counts["rounds with a false alarm"] += bool(shown - tampered)
        if tampered != shown - paid_first:
            print(f"Round {number}: changed {tampered}, and showed {shown}.")


@contextmanager
def watched_table(look, setup=Setup.SHAKER):
    clock = ScriptClock()
    with tempfile.TemporaryDirectory() as folder, Bench(setup, clock, look) as bench:
        bench.fit_felt(HOUSE, look)
        with SimulatedTable(Path(folder), HOUSE, bench, clock) as simulated:
            simulated.open_shift()
            yield WatchedTable(simulated)


def idle_share(table):
    """Of a core, with 21 stacks down, and each frame decoded from a JPEG as a webcam's is."""
    table.felt.lay({seat: table.felt.any_bet() for seat in SEATS})
    table.settle()
    jpeg = cv2.imencode(".jpg", table.felt.frame())[1]
    table.felt.lens.retrieve = lambda: cv2.imdecode(jpeg, cv2.IMREAD_COLOR)
    camera, watcher, clock = table.felt.camera, table.simulated.devices.bets, table.simulated.clock
    for seconds in 5, IDLE_S:
        began = time.process_time()
        for _ in range(seconds * 50):
            clock.advance(0.02)
            camera.frames.pump()
            watcher.turn()
    return (time.process_time() - began) / IDLE_S


def film_felts(folder):
    """A set-up and a few rounds' bets, so that no renderer need run beside the table."""
    with watched_table(0) as table:
        save_rig(table.felt.camera.rig, folder / "bets.json")
        for number in range(4):
            table.felt.lay({seat: table.felt.any_bet() for seat in SEATS})
            table.settle()
            cv2.imwrite(str(folder / f"{number}.jpg"), table.felt.frame())


def deal_for_memory(folder, rounds):
    """In a process of its own: the web application, both cameras, and photographs of both."""
    clock, felts = ScriptClock(), [it.read_bytes() for it in sorted(folder.glob("*.jpg"))]

    def frame():
        jpeg = felts[len(used_mb) % len(felts)]
        return cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)

    used_mb = []
    with Bench(Setup.CAMERA, clock, 0) as bench:
        camera = BetCameraDriver(TickingCamera(clock, frame).open, clock, folder / "bets.json")
        bench.fit_bet_camera(camera)
        with SimulatedTable(folder / "data", HOUSE, bench, clock) as simulated:
            simulated.open_shift()
            table, pins = WatchedTable(simulated), PinBook(folder / "data", clock)
            app = create_app(simulated.table, simulated.devices, Auth(simulated.table, pins))
            for _ in range(rounds):
                until_s = clock.monotonic() + 3
                table.wait_while(lambda until_s=until_s: clock.monotonic() < until_s)
                for seat in SEATS:
                    table.tap(PlaceBet(seat, 5_00, 5_00))
                table.tap(ArmRoll())
                while table.casino.in_play:
                    table.wait_while(lambda: table.state.phase is Phase.ROLLING)
                    app.test_client().get("/api/v1/state")
                    table.tap(Paid() if table.casino.payout else ArmRoll())
                used_mb.append(int(Path("/proc/self/statm").read_text().split()[1]) * 4096 / 2**20)
    peak_mb = int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1024
    first, last = median(used_mb[rounds // 4 : rounds // 2]), median(used_mb[-rounds // 4 :])
    print(f"Memory: {first:.0f} MB early, {last:.0f} MB late, and {peak_mb:.0f} MB at most.")


def main():
    parser = argparse.ArgumentParser()
    for name, default in ("--tables", 10), ("--rounds", 20), ("--first", 1):
        parser.add_argument(name, type=int, default=default)
    parser.add_argument("--memory-of", type=Path, help=argparse.SUPPRESS)
    asked, counts = parser.parse_args(), Counter()
    cv2.setNumThreads(1)
    if asked.memory_of:
        return deal_for_memory(asked.memory_of, MEMORY_ROUNDS)
    for look in range(FIRST_LOOK + asked.first, FIRST_LOOK + asked.first + asked.tables):
        luck = random.Random(look)
        try:
            with watched_table(look) as table:
                for _ in range(asked.rounds):
                    table.deal(luck.choice(["late-chip", "withdrawn-chip"]), counts)
        except Refused as refusal:
            counts["tables that could not be set up"] += 1
            print(f"Table {look}: {refusal}")
        print(dict(counts), flush=True)
    with watched_table(0) as table:
        print(f"While nothing moves: {idle_share(table):.1%} of a core.", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        film_felts(Path(folder))
        subprocess.run([sys.executable, "-m", __spec__.name, "--memory-of", folder], check=True)
    return None


if __name__ == "__main__":
    main()
