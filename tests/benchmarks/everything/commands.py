"""Times each command in a process of its own. Its children count; a database server does not."""

import os
import shutil
import subprocess
import sys
from functools import cache
from string import Formatter

import click

from jumpbar.cli import main
from tests.benchmarks.everything import inputs
from tests.benchmarks.everything.timing import Cost, NoSample
from tests.cli import jumpbar

# A word in braces is a method of `Makings`. A command may have several samples.
SAMPLES = """
backup --data {casino} {new}
board read {board_pictures}
board review {board_video} -o {new}
board transcribe {board_video}
calibrate {dice_pictures} --out {new}
chips read {chips_pictures}
demo --port 0 --data {copy}
doctor --config {config}
init {new}
match analyse --plies 0 {short_mat}
match check {mat}
match export --data {backgammon}
odds
pit enrol {role} --db {empty_pit}
pit manager Ann --db {empty_pit}
pit report --db {pit}
pit restore --data {new} --db {pit} --table {table_id}
pit serve --db {pit} --port 0
pit sync --data {casino} --db {empty_pit}
pit upgrade --db {pit}
play {script} --dice manual
plays
print card -o {new}
print dealer -o {new}
print felt -o {new}
read {dice_pictures}
report --data {casino}
report --data {casino} --csv
report --data {backgammon} --json
restore {backup} --data {new}
rounds --data {casino}
run --config {config} --rehearse
shaker-sim
soak --seed 1 --rounds {rounds} --dice manual
staff add Ann --pin 2468 --data {copy}
staff list --data {casino}
staff pin {dealer} --pin 2468 --data {copy}
staff retire {idle} --data {copy}
verify --data {casino}
verify --data {backgammon}
verify --data {chouette}
""".strip().splitlines()
# Stopped once they have said that they are up.
SERVERS = ("board review", "demo", "pit serve", "shaker-sim")
TYPED = {
    "plays": lambda times: '{"position": "4HPwATDgc/ABMA", "dice": [3, 1]}\n' * 100 * times,
    "pit manager": lambda _: "a long password\n" * 2,
}

_IMPORT_THEN_RUN = """
import sys, time
from jumpbar.cli import main
main.get_command(None, sys.argv[1])
print(time.process_time(), file=sys.stderr, flush=True)
main()
"""
# As installed, with its bytecode.
_ENVIRONMENT = {
    "PYTHONDONTWRITEBYTECODE": "",
    "PYTHONPYCACHEPREFIX": str(inputs.KEPT / "bytecode"),
}


def every_command(group=main, path=()):
    context = click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        if isinstance(command, click.Group):
            yield from every_command(command, (*path, name))
        else:
            yield " ".join((*path, name))


def samples_of(command):
    return [it for it in SAMPLES if f"{it} ".startswith(f"{command} ")]


@cache
def compile_bytecode():
    help_ = [sys.executable, "-m", "jumpbar", "--help"]
    subprocess.run(help_, env=os.environ | _ENVIRONMENT, capture_output=True, check=True)


class Makings:
    """What a sample's words in braces stand for, at one size. Others are in `inputs`."""

    def __init__(self, times, scratch, pits):
        self.times, self.scratch, self._pits = times, scratch, pits

    def __getattr__(self, name):
        return lambda: getattr(inputs, name)(self.times)

    def arguments(self, sample):
        for word in sample.split():
            [(_, name, *_)] = Formatter().parse(word)
            made = getattr(self, name)() if name else word
            yield from map(str, made if isinstance(made, list) else [made])

    def new(self):
        return self.scratch / "new"

    def copy(self):
        copy = self.scratch / "copy"
        return copy if copy.exists() else shutil.copytree(inputs.casino(self.times), copy)

    def config(self):
        jumpbar("init", self.scratch / "table")
        return self.scratch / "table" / "jumpbar.toml"

    def dealer(self):
        return "Dealer 1"

    def idle(self):
        jumpbar("staff", "add", "Idle", "--pin", "2468", "--data", self.copy())
        return "Idle"

    def rounds(self):
        return 10 * self.times

    def role(self):
        return f"table_{self.times}"

    def dice_pictures(self):
        return [inputs.dice_picture(number) for number in range(3)] * self.times

    def chips_pictures(self):
        return [inputs.chips_picture(1)] * self.times

    def board_pictures(self):
        return [inputs.board_picture(1)] * self.times

    def empty_pit(self):
        return self._pits.empty()

    def pit(self):
        return self._pits.holding(self.times)

    def table_id(self):
        return self._pits.table_id(self.times)


def cost(command, sample, makings):
    arguments = [sys.executable, "-c", _IMPORT_THEN_RUN, *makings.arguments(sample)]
    typed, errors = makings.scratch / "typed", makings.scratch / "errors"
    typed.write_text(TYPED[command](makings.times) if command in TYPED else "")
    with typed.open() as stdin, errors.open("w") as stderr:
        process = subprocess.Popen(
            arguments,
            stdin=stdin,
            stdout=subprocess.PIPE,
            stderr=stderr,
            env=os.environ | _ENVIRONMENT,
            start_new_session=True,  # so that a password is not asked for at the terminal
        )
    answer = process.stdout.readline()
    if command in SERVERS and answer:
        process.terminate()
    answer += process.stdout.read()
    _, status, used = os.wait4(process.pid, 0)
    process.stdout.close()
    process.returncode = status
    imports_s, *complaints = errors.read_text().splitlines()
    # A server was stopped, and the doctor fails a machine that is no Pi.
    if status and not (answer and command in (*SERVERS, "doctor")):
        raise NoSample(complaints[-1] if complaints else answer.decode()[-200:])
    written = [makings.new(), *makings.new().rglob("*")]
    size = len(answer) + sum(it.stat().st_size for it in written if it.is_file())
    work_s = used.ru_utime + used.ru_stime - float(imports_s)
    return Cost(1e3 * work_s, size, 1e3 * float(imports_s))
