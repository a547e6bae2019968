"""What each journal row is filed under, so that one round or shift is found without a scan."""

from controller.casino import commands as casino
from controller.floor import commands as floor
from controller.floor.rules import slip_number
from controller.table import messages
from controller.table.messages import Command
from controller.table.state import Game, TableState


def looks_back_at(command: Command) -> str | None:
    """The subject whose past this command's rules need to see."""
    if isinstance(command, casino.Amendment):
        return f"round:{command.round}"
    if isinstance(command, floor.Fill | floor.Credit):
        return f"slip:{slip_number(command.slip)}"
    return None


def subject(command: Command, before: TableState, after: TableState) -> str:
    if isinstance(command, casino.ResolveDifference):
        return f"round:{command.round}"
    if looked_at := looks_back_at(command):
        return looked_at
    if isinstance(
        command, floor.Command | messages.Start | messages.NoteFault | messages.SwitchGame
    ):
        return f"shift:{after.floor.shifts}"
    if after.game is Game.BACKGAMMON:
        return f"sitting:{after.sittings}"
    in_play = before.casino.in_play
    return f"round:{in_play.number if in_play else before.casino.next_number}"
