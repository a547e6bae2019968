"""`jumpbar staff`."""

from contextlib import closing
from pathlib import Path

import click

from controller.floor.commands import EnrolStaff, RetireStaff
from controller.floor.pins import PinBook, check_digits
from controller.floor.state import Role
from controller.journal.writer import Journal
from controller.messages import tidy
from controller.records.history import state_in
from controller.refusal import Refused
from controller.table.order import Order
from controller.table.table import Table
from hardware.clock import SystemClock
from jumpbar.cli import _options

_pin = click.option("--pin", help="Four digits. Left out, they are asked for and not shown.")


@click.group()
def command() -> None:
    """List and change a table's people, and reset a forgotten PIN.

    A supervisor can do all of this on the screen, under Staff.
    """


@command.command("list")
@_options.data
def list_(data: Path) -> None:
    """List the roster. The table may be running."""
    with_pin = PinBook(data, SystemClock()).names()
    for name, role in state_in(data).floor.staff.items():
        click.echo(f"{role:<12}{name}{'' if name in with_pin else '  (no PIN)'}")


@command.command()
@_options.data
@click.argument("name")
@click.option("--supervisor", is_flag=True, help="Enrol a supervisor, instead of a dealer.")
@_pin
def add(data: Path, name: str, supervisor: bool, pin: str | None) -> None:
    """Enrol NAME. The table must be stopped."""
    name, role = tidy(name), Role.SUPERVISOR if supervisor else Role.DEALER
    if state_in(data).floor.find(name):
        raise Refused(f"{name} is already on the roster. `jumpbar staff pin` gives a new PIN.")
    pin = _checked(pin)
    _submit(data, EnrolStaff(name, role))
    PinBook(data, SystemClock()).set(name, pin)
    click.echo(f"{name} is enrolled as a {role}.")


@command.command("pin")
@_options.data
@click.argument("name")
@_pin
def new_pin(data: Path, name: str, pin: str | None) -> None:
    """Give NAME a new PIN, and lift any lock-out. The table may be running."""
    name = _enrolled(data, name)
    PinBook(data, SystemClock()).set(name, _checked(pin))
    click.echo(f"{name} has a new PIN.")


@command.command()
@_options.data
@click.argument("name")
def retire(data: Path, name: str) -> None:
    """Take NAME off the roster. The table must be stopped."""
    name = _enrolled(data, name)
    _submit(data, RetireStaff(name))
    PinBook(data, SystemClock()).forget(name)
    click.echo(f"{name} is retired.")


def _enrolled(data: Path, typed: str) -> str:
    if name := state_in(data).floor.find(typed):
        return name
    raise Refused(f"{typed.strip()} is not on the roster: see `jumpbar staff list`.")


def _checked(pin: str | None) -> str:
    if pin is None:
        pin = str(click.prompt("PIN", hide_input=True, confirmation_prompt=True, err=True))
    check_digits(pin)
    return pin


def _submit(data: Path, change: EnrolStaff | RetireStaff) -> None:
    state = state_in(data)
    house = state.next_house or state.house
    with closing(Table(Journal(data), SystemClock(), house, simulated=state.simulated)) as table:
        table.submit(Order(change))
