"""Times every command and every route, on a usual input and on one ten times the size.

`python -m tests.benchmarks.everything [WORD...]` times only what has one of the words in its name:
`report`, `jumpbar` for the commands, or `/` for the routes. The worst is printed first.
"""

import sys
import tempfile
from collections import defaultdict
from contextlib import ExitStack, contextmanager
from datetime import time
from functools import cache, cached_property
from pathlib import Path

from controller.pit import link, schema
from tests.benchmarks.everything import commands, inputs, routes
from tests.benchmarks.everything.timing import SIZES, NoSample, Timed, attempt, print_worst_first
from tests.cli import jumpbar
from tests.postgres import postgres, sql


class Pits:
    """Databases on a server of our own, which starts when the first is wanted."""

    day_starts = time(6)

    def __init__(self, stack):
        self._stack = stack
        self.holding = cache(self._holding)

    @cached_property
    def _server(self):
        return self._stack.enter_context(postgres())

    def empty(self):
        with link.connect(url := self._server.url(self._server.new_database())) as db:
            schema.ensure(db)
        return url

    def _holding(self, times):
        jumpbar("pit", "sync", "--data", inputs.casino(times), "--db", url := self.empty())
        return url

    def table_id(self, times):
        return sql(self.holding(times), "SELECT id FROM pit.tables")[0][0]

    def first_day(self, times):
        return sql(self.holding(times), "SELECT min(day) FROM pit.shifts")[0][0]


@contextmanager
def scratch_folder():
    with tempfile.TemporaryDirectory() as folder:
        yield Path(folder)


def time_commands(pits, wanted):
    for command in commands.every_command():
        samples = commands.samples_of(command)
        if not samples and wanted(f"jumpbar {command}"):
            yield f"jumpbar {command}", NoSample("it is not among the samples")
        for sample in samples:
            for times in SIZES if wanted(name := f"jumpbar {sample}") else ():
                commands.compile_bytecode()
                with scratch_folder() as scratch:
                    makings = commands.Makings(times, scratch, pits)
                    yield name, attempt(commands.cost, command, sample, makings)


def time_routes(pits, wanted):
    found = set()

    def noting(name):
        found.add(name.partition(" (")[0])
        return wanted(name)

    for times in SIZES:
        for place in routes.PLACES:
            with scratch_folder() as scratch:
                yield from routes.table_costs(place, times, scratch, noting).items()
        with scratch_folder() as scratch:
            yield from routes.review_costs(times, scratch, wanted).items()
        yield from routes.pit_costs(pits, times, wanted).items()
    with scratch_folder() as scratch:
        for name in filter(wanted, set(routes.live_routes(scratch)) - found):
            yield name, NoSample("only a live table has it")


def main(words):
    def wanted(name):
        return not words or any(word in name for word in words)

    only_commands = words and all(word.startswith("jumpbar") for word in words)
    costs = defaultdict(list)
    with ExitStack() as stack:
        pits = Pits(stack)
        for measure in (time_commands,) if only_commands else (time_commands, time_routes):
            for name, cost in measure(pits, wanted):
                costs[name].append(cost)
                print(".", end="", file=sys.stderr, flush=True)
    print(file=sys.stderr)
    missed = {name: it for name, both in costs.items() for it in both if isinstance(it, NoSample)}
    print_worst_first([Timed(name, *both) for name, both in costs.items() if name not in missed])
    for name, problem in sorted(missed.items()):
        print(f"No sample: {name}: {problem}")


if __name__ == "__main__":
    main(sys.argv[1:])
