"""What a supervisor does to the table's computer goes on the record, with their signature."""

import logging
from typing import NamedTuple

from controller.floor.state import TABLE
from controller.refusal import Halted
from controller.table.messages import NoteUpkeep
from controller.table.order import Order
from controller.table.table import Table

log = logging.getLogger(__name__)


class Signers(NamedTuple):
    actor: str = TABLE
    witness: str | None = None


def record(table: Table, what: str, signers: Signers = Signers()) -> None:  # noqa: B008
    """A halted table can write no row, and that is when a copy or a shutdown is most wanted."""
    try:
        table.submit(Order(NoteUpkeep(what), *signers))
    except Halted:
        log.warning("Not in the journal: %s Signed by %s.", what, signers.witness or signers.actor)
