"""Deals the same rolls twice, cleanly and under random faults, and compares the journals.

The full run is `python -m tests.simulators.soak --rolls 10000`.
"""

import logging
import random
import tempfile
from collections import Counter
from contextlib import suppress
from pathlib import Path

import click
from rich.console import Console
from rich.progress import track

from controller.floor.commands import Fill, Release
from controller.games.casino.commands import Paid
from controller.games.game import Phase
from controller.journal.reader import JournalReader
from controller.photos import Photos
from controller.records.verify import verify
from controller.refusal import Halted
from controller.runtime.loop import Devices, Runtime
from controller.table import replay
from controller.throw import ArmRoll, ConfirmRoll, DiceAccepted, RollArmed, ThrowReported
from hardware.shaker import SerialShaker, ShakerSettings
from jumpbar.games.casino.rounds import finished_rounds
from simulators.bench import Bench, Setup
from simulators.clock import ScriptClock
from simulators.storage import FaultyJournal
from tests.dealer import FLOAT, SUPERVISOR, dealing

MAX_TURNS_A_ROLL = 10_000
MISHAP_CHANCE = 0.05


class Disk(FaultyJournal):
    """Each restart opens a new journal; this keeps hold of the latest."""

    def __init__(self, folder):
        super().__init__(folder)
        Disk.in_use = self


class Shift:
    """The real table, runtime and drivers, and a dealer who rolls again until a throw stands."""

    def __init__(self, dealer, bench, trouble=None):
        self.dealer, self.bench, self.trouble = dealer, bench, trouble
        self.shaker = bench.shaker
        self.struck, self.shakes = Counter(), Counter()
        self._mishaps = {}  # by the turn of this roll at which each comes
        self._disk_full_until_s = 0
        self._start_runtime()

    def _start_runtime(self):
        devices = Devices(self.shaker, self.bench.camera, self.bench.panel)
        self.runtime = Runtime(self.dealer.table, devices, Photos(self.dealer.folder))

    def restart(self):
        """As after a crash: only the journal and the shaker itself remember anything."""
        self.struck["restart"] += 1
        self._disk_full_until_s = 0
        self.shaker.close()
        if self.bench.camera:
            self.bench.camera.disarm()
        self.dealer.restart()
        kind = "faces" if self.shaker.reads else "shake"
        settings = ShakerSettings(kind, str(self.bench.dome.cable.link))
        self.shaker = SerialShaker(settings, self.dealer.clock)
        self._start_runtime()

    def fill_disk(self):
        self.struck["disk-full"] += 1
        self._disk_full_until_s = self.dealer.clock.monotonic() + 3

    def step_clock(self):
        self.struck["clock-step"] += 1
        self.dealer.clock.step_wall(self.trouble.choice([-3600, 3600]))

    def roll(self, faces):
        self.bench.world.choose(faces)  # paying the last roll may have armed this one
        if self.trouble:
            self._make_trouble()
        for turn in range(MAX_TURNS_A_ROLL):
            self._mishaps.pop(turn, lambda: None)()
            with suppress(Halted):
                if self._tap(faces):
                    self._mishaps.clear()
                    return
            self._turn()
        raise AssertionError(f"The table stuck at {self.dealer.state.throw}")

    def _tap(self, faces):
        """Whether the roll now stands."""
        phase = self.dealer.state.phase
        if self.dealer.state.floor.hold:
            self.dealer.does(Release(), actor=SUPERVISOR)
        elif phase is Phase.CONFIRM:
            self.dealer.does(ConfirmRoll())
            return True
        elif phase is not Phase.ROLLING:
            self.bench.world.choose(faces)
            self.dealer.does(ArmRoll())
        return False

    def _make_trouble(self):
        names = [fault.name for fault in self.bench.faults]
        for name in self.trouble.sample(names, self.trouble.randrange(3)):
            self.struck[name] += 1
            self.bench.strike(name)
        for mishap in self.restart, self.fill_disk, self.step_clock:
            if self.trouble.random() < MISHAP_CHANCE:
                self._mishaps[self.trouble.randrange(45)] = mishap

    def _turn(self):
        Disk.in_use.disk_full = self.dealer.clock.monotonic() < self._disk_full_until_s
        self.runtime.turn()
        runs, throw = self.bench.dome.motor_runs, self.dealer.state.throw
        self.bench.step()
        self.shakes[throw and throw.roll_id] += self.bench.dome.motor_runs - runs


def deal(folder, setup, seed, rolls, trouble=None):
    players, clock = random.Random(seed), ScriptClock()
    with dealing(folder, clock=clock, journal=Disk) as dealer, Bench(setup, clock, seed) as bench:
        shift = Shift(dealer, bench, trouble)
        dealer.with_supervisor(Fill("1", FLOAT))
        for faces in rolls:
            if dealer.state.phase is Phase.BETTING:
                for seat in players.sample(range(1, 8), 2):
                    dealer.bet(seat, players.choice([5, 10, 25]), players.choice([0, 5]))
            shift.roll(faces)
            if dealer.state.phase is Phase.PAY:
                dealer.does(Paid())
        shift.shaker.close()
    return shift


def soak(folder, rolls, seed=1, setup=Setup.SHAKER, watch=lambda rolls, _: rolls):
    dice = random.Random(seed)
    thrown = [(dice.randint(1, 6), dice.randint(1, 6)) for _ in range(rolls)]
    clean = deal(folder / "clean", Setup.SHAKER, seed, watch(thrown, "Clean"))
    rough = deal(folder / "rough", setup, seed, watch(thrown, "Rough"), random.Random(seed + 1))

    with JournalReader(folder / "clean") as expected, JournalReader(folder / "rough") as journal:
        events = [event for row, _ in verify(journal) for event in replay.events_of(row)]
        rounds = [(r.rolls, r.results) for r in finished_rounds(journal)]
        assert rounds == [(r.rolls, r.results) for r in finished_rounds(expected)]
    assert [e.faces for e in events if isinstance(e, DiceAccepted)] == thrown
    assert rough.dealer.state.balances == clean.dealer.state.balances

    armed = [e.roll_id for e in events if isinstance(e, RollArmed)]
    if rough.dealer.state.throw:
        armed.pop()  # paying the last roll armed one that nobody threw
    throws = [e.throw for e in events if isinstance(e, ThrowReported)]
    assert [throw.roll_id for throw in throws] == armed, "Each armed roll is reported once"
    assert set(+rough.shakes) <= set(armed)
    assert max(rough.shakes.values()) == 1
    spoilt = Counter(throw.fault.value for throw in throws if throw.fault)
    return len(rounds), rough.struck, spoilt


@click.command(help=__doc__)
@click.option("--rolls", default=10_000)
@click.option("--seed", default=1)
@click.option("--setup", type=click.Choice(["shaker", "camera", "both"]), default="shaker")
def main(rolls, seed, setup):
    def watch(thrown, name):
        return track(thrown, name, console=Console(stderr=True))

    logging.disable()  # every fault is logged, and all of them are meant
    with tempfile.TemporaryDirectory() as folder:
        rounds, struck, spoilt = soak(Path(folder), rolls, seed, Setup(setup), watch)
    click.echo(f"{rolls} rolls in {rounds} rounds were paid exactly as in the clean run.")
    click.echo(f"{struck.total()} faults struck: {dict(struck.most_common())}")
    click.echo(f"{spoilt.total()} throws spoilt and thrown again: {dict(spoilt.most_common())}")


if __name__ == "__main__":
    main()
