"""What each journal row is filed under, so that one round or shift is found without a scan."""

from controller import throw
from controller.floor import commands as floor
from controller.floor.tray import slip_number
from controller.games.game import AnyGame
from controller.table.messages import Command, game_of
from controller.table.state import TableState


def subject_of(game: AnyGame, number: int) -> str:
    return f"{game.unit}:{number}"


def looks_back_at(command: Command, state: TableState) -> str | None:
    """The subject whose past this command's rules need to see."""
    if game := game_of(command, state.playing):
        number = game.records.looks_back_at(command, state.of(game))
        return None if number is None else subject_of(game, number)
    if isinstance(command, floor.Fill | floor.Credit):
        return f"slip:{slip_number(command.slip)}"
    return None


def subject(command: Command, before: TableState, after: TableState) -> str:
    if looked_at := looks_back_at(command, before):
        return looked_at
    of_the_dice = isinstance(command, throw.Command | throw.ReportThrow)
    if game := before.playing if of_the_dice else game_of(command, before.playing):
        return subject_of(game, game.records.filed_under(command, before.of(game), after.of(game)))
    return f"shift:{after.floor.shifts}"
