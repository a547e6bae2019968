"""A command while gnubg analyses, against one while it does not; and our totals against its own.

One table is timed throughout. Its gnubg is suspended for every other command, so that other load
falls on both sides alike.
"""

import json
import os
import random
import signal
import statistics
import tempfile
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import click

from controller.games.backgammon import commands as c
from controller.games.backgammon.board import facing
from controller.games.backgammon.notation import write_steps
from controller.games.backgammon.plays import legal_plays
from controller.table.messages import SwitchGame
from controller.throw import KeyRoll
from tests.benchmarks.table import PAUSE_S, Screens, compare, server
from tests.cli import json_lines
from tests.dealer import dealing
from tests.gnubg import TEN_MATCHES, largest_gap, own_totals
from tests.needs import ROOT

GAMES, TURNS = 20, 40


def play_a_sitting(folder):
    luck = random.Random(1)
    with dealing(folder) as dealer:
        dealer.does(SwitchGame("backgammon"))
        dealer.does(c.OpenSitting(10_00))
        for _ in range(GAMES):
            for _ in range(TURNS):
                dealer.does(KeyRoll(tuple(luck.sample(range(1, 7), 2))))
                game = dealer.state.games.backgammon.sitting.game
                plays = legal_plays(facing(game.board, game.turn), game.dice)
                dealer.does(c.Play(write_steps(luck.choice([*plays.values()] or [()]))))
            for command in (c.Resign(0, "single"), c.Accept(), c.ConfirmPaid()):
                dealer.does(command)
        dealer.does(c.CloseSitting())
        dealer.does(SwitchGame("casino"))


def children_of(pid):
    children = []
    with suppress(OSError):
        for thread in Path(f"/proc/{pid}/task").iterdir():
            children += map(int, (thread / "children").read_text().split())
    return children


def signal_children(process, number):
    """Whether there was a gnubg, under its tether. Between two games there is none."""
    children = [child for tether in children_of(process.pid) for child in children_of(tether)]
    for child in children:
        with suppress(ProcessLookupError):
            os.kill(child, number)
    return bool(children)


def time_commands(commands):
    sides = {"analysing": signal.SIGCONT, "not analysing": signal.SIGSTOP}
    taken = {name: [] for name in sides}
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as stack:
        play_a_sitting(Path(scratch, "table"))
        table = Screens(*stack.enter_context(server("table", Path(scratch, "table"))), stack)
        stack.callback(signal_children, table.process, signal.SIGKILL)
        assert json.loads(table.ask("/backgammon/sittings/1/analysis"))["waiting"] == GAMES
        for _ in range(commands):
            for name, number in sides.items():
                has_gnubg = signal_children(table.process, number)
                time.sleep(PAUSE_S)
                started = time.perf_counter()
                table.tap()
                taken[name] += [(time.perf_counter() - started) * 1000] * has_gnubg
    what = f"Command, {len(taken['analysing'])} times on {len(os.sched_getaffinity(0))} core(s)"
    compare(f"{what}, median", {k: statistics.median(ms) for k, ms in taken.items()}, *sides)
    slow = {name: statistics.quantiles(ms, n=20)[-1] for name, ms in taken.items()}
    compare(f"{what}, 95th percentile", slow, *sides)


def compare_totals(folder, plies):
    for name in TEN_MATCHES:
        [ours] = json_lines("match", "analyse", folder / name, "--plies", plies)
        gap = largest_gap(ours["players"], own_totals(folder / name, plies))
        print(f"{name}, {ours['games']} game(s): no total is more than {gap:.4f} from gnubg's own")


@click.command(help=__doc__)
@click.option("--commands", default=1000, help="On each side; 0 for none.")
@click.option("--matches", type=Path, default=ROOT.parent / "shared" / "backgammon" / "matches")
@click.option("--plies", default=2)
def main(commands, matches, plies):
    if commands:
        time_commands(commands)
    if (matches / TEN_MATCHES[0]).exists():
        compare_totals(matches.resolve(), plies)
    else:
        print(f"The totals are not compared: the matches are not in {matches}.")


if __name__ == "__main__":
    main()
