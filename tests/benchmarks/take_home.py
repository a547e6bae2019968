"""The take-home page after one new roll, in a short sitting and in a full one."""

import random
import statistics
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from controller.games.backgammon import commands as c
from controller.games.backgammon.board import facing
from controller.games.backgammon.notation import write_steps
from controller.games.backgammon.plays import legal_plays
from controller.table.messages import SwitchGame
from controller.throw import KeyRoll
from tests.benchmarks.table import compare
from tests.dealer_ui.station import stationed
from tests.pit.play import QuickJournal

SIZES, TURNS, TIMES = (50, 499), 20, 30


def take_a_turn(dealer, luck):
    dealer.does(KeyRoll(tuple(luck.sample(range(1, 7), 2))))
    game = dealer.state.games.backgammon.sitting.game
    plays = legal_plays(facing(game.board, game.turn), game.dice)
    dealer.does(c.Play(write_steps(luck.choice([*plays.values()] or [()]))))


def seat(station, games, luck):
    """Gives a function that times the page, in ms of processor time."""
    for command in SwitchGame("backgammon"), c.OpenSitting(10_00):
        station.dealer.does(command)
    for _ in range(games):
        for _ in range(TURNS):
            take_a_turn(station.dealer, luck)
        for command in c.Resign(0, "single"), c.Accept(), c.ConfirmPaid():
            station.dealer.does(command)
    phone = station.client()

    def timed(url):
        started = time.thread_time()
        answer = phone.get(url)
        assert answer.status_code == 200
        return 1000 * (time.thread_time() - started), answer

    code_ms, code = timed("/backgammon/sittings/1/take-home")
    print(f"{games} games, from cold: {code_ms + timed(code.json['path'])[0]:.0f} ms")
    return lambda: timed(code.json["path"])[0]


def main():
    luck, taken = random.Random(1), {f"{games} games": [] for games in reversed(SIZES)}
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as stack:
        tables = {}
        for games in SIZES:
            folder = Path(scratch, str(games))
            station = stack.enter_context(stationed(folder, journal=QuickJournal))
            tables[f"{games} games"] = station.dealer, seat(station, games, luck)
        for _ in range(TIMES):
            for name, (dealer, page_ms) in tables.items():
                take_a_turn(dealer, luck)
                taken[name].append(page_ms())
    medians = {name: statistics.median(ms) for name, ms in taken.items()}
    compare("The take-home page after a new roll, median", medians, *medians)


if __name__ == "__main__":
    main()
