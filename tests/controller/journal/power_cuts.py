"""Cuts the power to a table again and again, on a disk that keeps only what was synced.

The full run is `python -m tests.controller.journal.power_cuts --cuts 300`.
"""

import multiprocessing
import os
import random
import shutil
import signal
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

import click

from controller.journal.reader import JournalReader
from controller.journal.writer import Journal
from controller.records.verify import verify
from controller.table.order import Order
from tests.controller.journal.play import next_command, signer
from tests.dealer import DEALER, Dealer, dealing
from tests.needs import ROOT, program

SHIM = "power_cut.so"
MOST_TAPS_A_LIFE = 40
# One life in ten is long enough for SQLite to fold its log into the file, and start a new one.
MOST_TAPS_A_LONG_LIFE = 400


class Script:
    """The taps, as a table that never loses power takes them."""

    def __init__(self, dealer, dice):
        self.dealer, self.orders = dealer, []
        self._dice = dice

    def through(self, count):
        while len(self.orders) < count:
            command = next_command(self.dealer.state, self._dice)
            witness = signer(self.dealer.state, command)
            self.orders.append(Order(command, DEALER, witness, id=f"tap-{len(self.orders)}"))
            self.dealer.table.submit(self.orders[-1])
        return self.orders[:count]


def live(folder, orders, power, answers):
    """The table's life between two cuts, in a process of its own."""
    os.environ.update(power)
    table = Dealer(folder).table
    for order in orders:
        table.submit(order)
        answers.value += 1
    signal.raise_signal(signal.SIGKILL)


def run_until_cut(kept, orders, luck):
    """Gives how many of the orders were acknowledged."""
    running = kept.with_name("live").resolve()
    shutil.rmtree(running, ignore_errors=True)
    shutil.copytree(kept, running)
    power = {
        "POWER_LIVE": str(running),
        "POWER_KEPT": str(kept),
        "POWER_CUT": str(luck.randint(1, len(orders))),
        "POWER_MOMENT": str(luck.randrange(3)),
    }
    forking = multiprocessing.get_context("fork")
    answers = forking.RawValue("i")
    life = forking.Process(target=live, args=(running, orders, power, answers))
    life.start()
    life.join()
    assert life.exitcode == -signal.SIGKILL, "The table did not come back"
    return answers.value


def taps_kept(kept):
    """Looks at a copy, so that the next life meets the disk just as the cut left it."""
    look = kept.with_name("look")
    shutil.rmtree(look, ignore_errors=True)
    with JournalReader(shutil.copytree(kept, look)) as journal:
        journal.check_pages()
        return [row.command_id for row in journal.rows() if row.command_id.startswith("tap-")]


def cut_power(folder, cuts, seed):
    luck, kept, tally = random.Random(seed), folder / "kept", Counter()
    Dealer(kept).table.close()
    acknowledged = 0
    with dealing(folder / "steady") as steady:
        script = Script(steady, random.Random(seed))
        for cut in range(cuts):
            most = MOST_TAPS_A_LONG_LIFE if cut % 10 == 9 else MOST_TAPS_A_LIFE
            # The sender tries again with the tap that was unanswered, and with two that were.
            first = max(0, acknowledged - 2)
            orders = script.through(acknowledged + most)[first:]
            answered = run_until_cut(kept, orders, luck)
            acknowledged = max(acknowledged, first + answered)
            taps = taps_kept(kept)
            assert taps == [order.id for order in script.orders[: len(taps)]]
            tally["lost an acknowledged command"] += len(taps) < acknowledged
            tally["kept a command that was not acknowledged"] += len(taps) > acknowledged
            acknowledged = min(acknowledged, len(taps))
        with dealing(kept) as survivor, JournalReader(kept) as journal:
            for order in script.orders[max(0, acknowledged - 2) :]:
                survivor.table.submit(order)
            taps = [row.command_id for row, _ in verify(journal) if row.actor == DEALER][1:]
            assert taps == [order.id for order in script.orders]
            assert survivor.state.balances == steady.state.balances, "Something was paid twice"
            assert survivor.state.games.casino.recent == steady.state.games.casino.recent
    return tally, len(script.orders)


def run_on_the_shim(*arguments, **options):
    """Start this program again, with its syncs going through power_cut.c."""
    with tempfile.TemporaryDirectory() as folder:
        source, shim = Path(__file__).with_name("power_cut.c"), Path(folder) / SHIM
        subprocess.run([program("cc", "gcc"), "-shared", "-fPIC", "-o", shim, source], check=True)
        command = [sys.executable, "-m", __spec__.name, *arguments]
        environment = os.environ | {"LD_PRELOAD": str(shim)}
        return subprocess.run(command, cwd=ROOT, env=environment, **options)


@click.command(help=__doc__)
@click.option("--cuts", default=300)
@click.option("--seed", default=1)
@click.option("--synchronous", type=click.Choice(["FULL", "NORMAL", "OFF"]), default="FULL")
def main(cuts, seed, synchronous):
    if not os.environ.get("LD_PRELOAD", "").endswith(SHIM):
        sys.exit(run_on_the_shim(*sys.argv[1:]).returncode)
    Journal.synchronous = synchronous
    with tempfile.TemporaryDirectory() as folder:
        tally, taps = cut_power(Path(folder), cuts, seed)
    click.echo(f"{cuts} cuts in {taps:,} commands, with synchronous={synchronous}.")
    for what, times in tally.items():
        click.echo(f"{times:>6} {what}")
    sys.exit(bool(tally["lost an acknowledged command"]))


if __name__ == "__main__":
    main()
