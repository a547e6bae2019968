"""A command in its envelope, and the answer to it."""

import uuid

from msgspec import Struct, field

from controller.floor.state import TABLE
from controller.table.messages import Command, Event
from controller.throw import SeenOnBoard


class Order(Struct, frozen=True):
    command: Command
    actor: str = TABLE
    witness: str | None = None
    """A second person, whose PIN the sender has checked."""

    id: str = field(default_factory=lambda: uuid.uuid4().hex)
    """Made by the sender. An id that was accepted gets its first answer again."""

    version: int | None = None
    """The version that the sender saw. Only the controller itself leaves it out."""

    seen: SeenOnBoard | None = None
    """Given by the referee alone. What the board shows needs no supervisor's word."""


class Receipt(Struct, frozen=True):
    seq: int
    events: tuple[Event, ...]
