"""`jumpbar shaker-sim`: the simulated shaker alone, for developing against its serial port."""

import os
import queue
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path

import click

from controller.refusal import Refused
from hardware.clock import SystemClock
from hardware.firmware.lines import Splitter
from simulators.bench import REAL_TICK_S
from simulators.cable import lay_cable
from simulators.catalogue import COCKED, Catalogue, Mishap
from simulators.shaker import FAULTS, SimulatedShaker
from simulators.world import DiceWorld

MAX_WAITING_LINES = 100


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
    """Serve a simulated shaker on a pseudo-terminal; on Windows, at a socket:// URL.

    Prints the port's name, then runs until Ctrl-C. Meanwhile type two faces, such as `3 5`, to
    choose the next throw; a fault's name to strike it; or `help` to list the faults.
    """
    if link and os.path.lexists(link):
        raise Refused(f"{link} already exists: remove it, or give --link another name.")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if sys.platform != "win32":  # or, as a background job, typing would stop it
        signal.signal(signal.SIGTTIN, signal.SIG_IGN)
    clock = SystemClock()
    world = DiceWorld(clock, seed)
    with ExitStack() as stack, suppress(KeyboardInterrupt):
        cable = stack.enter_context(lay_cable(clock, link))
        shaker = SimulatedShaker(world, clock, cable, reads=kind == "faces")
        faults = Catalogue()
        faults.add_device("shaker", FAULTS, shaker.strike)
        faults.add(Mishap("cocked", COCKED, "dice", world.cock_next))
        click.echo(cable.port)
        _serve(shaker, world, faults)


def _serve(shaker: SimulatedShaker, world: DiceWorld, faults: Catalogue) -> None:
    typed: queue.Queue[bytes] = queue.Queue(MAX_WAITING_LINES)
    threading.Thread(target=_read_typing, args=[typed.put], daemon=True).start()
    while True:
        shaker.tick()
        try:
            _obey(typed.get(timeout=REAL_TICK_S).decode(errors="replace").split(), world, faults)
        except queue.Empty:
            continue
        except Refused as refusal:
            click.echo(refusal, err=True)


def _read_typing(on_line: Callable[[bytes], None]) -> None:
    splitter = Splitter()
    with suppress(OSError):  # run in the background, it serves on with nobody typing
        while typed := os.read(sys.stdin.fileno(), 1024):
            for line in splitter.feed(typed):
                on_line(line)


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
