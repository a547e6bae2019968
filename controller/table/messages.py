"""Every command and event that the journal may hold, and those that are the table's own."""

from msgspec import json

from controller import backgammon
from controller.casino import commands as casino_commands
from controller.casino import events as casino_events
from controller.faults import Fault
from controller.floor import commands as floor_commands
from controller.floor import events as floor_events
from controller.ledger import Posted
from controller.messages import Message
from controller.table import throw
from controller.table.house import House
from controller.table.state import Game


class SwitchGame(Message, frozen=True, tag="switch_game"):
    """Change games, when none is in progress."""

    game: Game


class Start(Message, frozen=True, tag="start"):
    """The controller has started with these settings."""

    house: House
    simulated: bool


class NoteFault(Message, frozen=True, tag="note_fault"):
    """A fault has appeared, or has cleared."""

    fault: Fault
    present: bool


class TableFounded(Message, frozen=True, tag="table_founded"):
    table_id: str
    simulated: bool


class Started(Message, frozen=True, tag="started"):
    next_house: House | None = None


class HouseChanged(Message, frozen=True, tag="house_changed"):
    house: House


class GameSwitched(Message, frozen=True, tag="game_switched"):
    game: Game


class FaultNoted(Message, frozen=True, tag="fault_noted"):
    fault: Fault
    present: bool


# What people may send. The rest comes only from the controller itself.
StaffCommand = (
    casino_commands.Command
    | backgammon.Command
    | floor_commands.Command
    | throw.Command
    | SwitchGame
)
Command = StaffCommand | Start | NoteFault | throw.ReportThrow

TableEvent = TableFounded | Started | HouseChanged | GameSwitched | FaultNoted | Posted
Event = TableEvent | throw.Event | casino_events.Event | backgammon.Event | floor_events.Event

command_decoder: json.Decoder[Command] = json.Decoder(Command)
events_decoder = json.Decoder(tuple[Event, ...])
