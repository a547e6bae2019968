"""`jumpbar shaker-sim`: the simulated shaker alone, for developing against its serial port."""

import os
import select
import signal
import sys
import tempfile
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import click

from controller.refusal import Refused
from hardware.clock import SystemClock
from hardware.firmware.lines import Splitter
from simulators.bench import REAL_TICK_S
from simulators.cable import Cable
from simulators.catalogue import COCKED, Catalogue, Mishap
from simulators.shaker import FAULTS, SimulatedShaker
from simulators.world import DiceWorld


@click.command()
@click.option(
    "--kind",
    type=click.Choice(["faces", "shake"]),
    default="faces",
    show_default=True,
    help="Whether it reports the faces, or only shakes.",
)
@click.option(
    "--link",
    type=click.Path(path_type=Path),
    help="The port's stable name, made as a symbolic link.  [default: in a temporary folder]",
)
@click.option("--seed", type=int, help="Throw the same dice on every run.")
def command(kind: str, link: Path | None, seed: int | None) -> None:
    """Serve a simulated shaker on a pseudo-terminal.

    Prints the port's name, then runs until Ctrl-C. Meanwhile type two faces, such as `3 5`, to
    choose the next throw; a fault's name to strike it; or `help` to list the faults.
    """
    if link and os.path.lexists(link):
        raise Refused(f"{link} already exists: remove it, or give --link another name.")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    signal.signal(signal.SIGTTIN, signal.SIG_IGN)  # or, as a background job, typing would stop it
    clock = SystemClock()
    world = DiceWorld(clock, seed)
    with ExitStack() as stack, suppress(KeyboardInterrupt):
        link = link or Path(stack.enter_context(tempfile.TemporaryDirectory())) / "shaker"
        cable = stack.enter_context(closing(Cable(link, clock)))
        shaker = SimulatedShaker(world, clock, cable, reads=kind == "faces")
        faults = Catalogue()
        faults.add_device("shaker", FAULTS, shaker.strike)
        faults.add(Mishap("cocked", COCKED, "dice", world.cock_next))
        click.echo(link)
        _serve(shaker, world, faults)


def _serve(shaker: SimulatedShaker, world: DiceWorld, faults: Catalogue) -> None:
    typing = [sys.stdin.fileno()]
    splitter = Splitter()
    while True:
        shaker.tick()
        if not select.select(typing, [], [], REAL_TICK_S)[0]:
            continue
        try:
            typed = os.read(typing[0], 1024)
        except OSError:
            typed = b""
        if not typed:
            typing.clear()  # run in the background, it serves on with nobody typing
        for line in splitter.feed(typed):
            try:
                _obey(line.decode(errors="replace").split(), world, faults)
            except Refused as refusal:
                click.echo(refusal, err=True)


def _obey(words: list[str], world: DiceWorld, faults: Catalogue) -> None:
    match words:
        case [first, second] if first.isdecimal() and second.isdecimal():
            world.choose((int(first), int(second)))
            click.echo(f"The next throw lands {first} and {second}.", err=True)
        case ["fault", name] | [name] if name != "help":
            fault = faults.find(name)
            fault.action()
            click.echo(fault.help, err=True)
        case _:
            for fault in faults:
                click.echo(f"{fault.name:14} {fault.help}", err=True)
