"""Gives the command that a game has asked for at a set time, as a running clock does."""

from contextlib import suppress

from controller.refusal import Halted, Refused
from controller.table.order import Order
from controller.table.table import Table


def give_what_is_due(table: Table) -> None:
    due = None if table.halt else table.state.status.due
    if due and table.clock.monotonic() >= due[0]:
        # A screen's command may have got in first; the next turn looks again.
        with suppress(Refused, Halted):
            table.submit(Order(due[1]))
