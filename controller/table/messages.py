"""Every command and event that the journal may hold, and those that are the table's own."""

from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, get_args

from msgspec import field, json

from controller import throw
from controller.devices.faults import Fault
from controller.floor import commands as floor_commands
from controller.floor import events as floor_events
from controller.games.game import AnyGame
from controller.games.registry import GAMES
from controller.journal.zone import Zone
from controller.messages import Internal, Message
from controller.money.ledger import Posted
from controller.table.house import House
from controller.table.state import GameName
from controller.throw import SeenOnBoard


class SwitchGame(Message, frozen=True, tag="switch_game"):
    """Change games, when none is in progress."""

    game: GameName


class Start(Internal, frozen=True, tag="start"):
    """The controller has started with these settings."""

    house: House
    simulated: bool
    zone: Zone = ()
    """For the rows of format 1 before it. Only the first start after them gives it."""


class ChangeHouse(Internal, frozen=True, tag="change_house"):
    """New settings from the screen. It is kept out of the API, which would not check them."""

    supervised = True
    house: House


class NoteFault(Internal, frozen=True, tag="note_fault"):
    """A fault has appeared, or has cleared."""

    fault: Fault
    present: bool


class NoteUpkeep(Internal, frozen=True, tag="note_upkeep"):
    """A supervisor has done something to the table's computer, such as take a backup."""

    supervised = True
    what: str


class TableFounded(Message, frozen=True, tag="table_founded"):
    table_id: str
    simulated: bool


class Started(Message, frozen=True, tag="started"):
    next_house: House | None = None
    editions: dict[str, int] = field(default_factory=dict)
    """Of each game's rules, where it is not 1."""


class HouseChanged(Message, frozen=True, tag="house_changed"):
    house: House
    changes: tuple[str, ...] = ()
    """A line on each rule that changed. A table's first settings have none."""


class GameSwitched(Message, frozen=True, tag="game_switched"):
    game: GameName


class FaultNoted(Message, frozen=True, tag="fault_noted"):
    fault: Fault
    present: bool


class UpkeepNoted(Message, frozen=True, tag="upkeep_noted"):
    what: str


TableCommand = SwitchGame | Start | ChangeHouse | NoteFault | NoteUpkeep
TableEvent = (
    TableFounded
    | Started
    | HouseChanged
    | GameSwitched
    | FaultNoted
    | UpkeepNoted
    | Posted
    | SeenOnBoard
)

_GAME_OF = {kind: game for game in GAMES.values() for kind in (*game.commands, *game.events)}

COMMANDS: tuple[type[Message], ...] = (
    *(kind for game in GAMES.values() for kind in game.commands),
    *get_args(floor_commands.Command | throw.Command | throw.ReportThrow | TableCommand),
)
EVENTS: tuple[type[Message], ...] = (
    *(kind for game in GAMES.values() for kind in game.events),
    *get_args(floor_events.Event | throw.Event | TableEvent),
)

# The decoders need unions of every kind. A type checker knows only their base.
if TYPE_CHECKING:
    Command = Message
    StaffCommand = Message
    Event = Message
else:
    Command = reduce(or_, COMMANDS)
    StaffCommand = reduce(or_, (kind for kind in COMMANDS if not kind.internal))
    Event = reduce(or_, EVENTS)

command_decoder = json.Decoder(Command)
events_decoder = json.Decoder(tuple[Event, ...])


def game_of(message: Message, playing: AnyGame | None = None) -> AnyGame | None:
    """The game that a command or event belongs to, unless the one `playing` borrows it."""
    if playing and isinstance(message, playing.borrows):
        return playing
    return _GAME_OF.get(type(message))
