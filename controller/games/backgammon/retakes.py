"""Going back within a game: a misread roll, a roll that cannot count, and a wrong entry."""

from typing import NamedTuple

from controller.dice import Roll
from controller.games.backgammon import cube
from controller.games.backgammon import events as e
from controller.games.backgammon.evolve import advance, advance_all
from controller.games.backgammon.state import LastRoll, Sitting
from controller.games.backgammon.turns import roll
from controller.messages import check_text
from controller.refusal import Refused


class Retake(NamedTuple):
    """Where a take-back would go."""

    to: e.Back
    mark: LastRoll


def correct_roll(sitting: Sitting, faces: Roll) -> list[e.Event]:
    _last_roll(sitting)
    if not stands_as_rolled(sitting):
        raise Refused("Play has gone on since that roll. A supervisor can take it back.")
    return take_back(sitting, "misread", faces)


def undo(sitting: Sitting) -> list[e.Event]:
    if sitting.before_word is None:
        raise Refused("Play has gone on, so there is nothing to undo. A supervisor can rule on it.")
    return [e.Undone()]


def throw_again(sitting: Sitting, reason: str) -> list[e.Event]:
    taken_back = e.TakenBack(_last_roll(sitting).faces, check_text(reason, "a reason"), "throw")
    # He has seen one roll, so he does not get the cube back.
    return [taken_back, *cube.roll_armed(advance(sitting, taken_back))]


def take_back(sitting: Sitting, reason: str, faces: Roll | None = None) -> list[e.Event]:
    last = sitting.last_roll
    misread = faces is not None and faces != (last and last.faces)
    if faces and not misread and stands_as_rolled(sitting):
        raise Refused("That is the roll as it was read.")
    to, mark = Retake("roll", _last_roll(sitting)) if misread else retake(sitting)
    taken_back = e.TakenBack(mark.faces, check_text(reason, "a reason"), to)
    stands = faces if misread else mark.faces
    return [taken_back, *(roll(advance(sitting, taken_back), stands) if stands else [])]


def retake(sitting: Sitting) -> Retake:
    """To the last roll; or, if nothing has been done since, to the play before it."""
    last, earlier = sitting.last_roll, sitting.earlier_roll
    if last is None:
        raise Refused("There is no roll to go back to.")
    if not stands_as_rolled(sitting):
        return Retake("roll", last)
    if earlier is None or earlier.faces is None or last.before.turn is None:
        raise Refused("Nothing has been done since that roll. For an older slip, set the position.")
    if earlier.before.board is None:
        raise Refused("Nothing has been done since that roll. Correct the result at the end.")
    return Retake("play", earlier)


def stands_as_rolled(sitting: Sitting) -> bool:
    last = sitting.last_roll
    if last is None or last.faces is None:
        return False
    before = advance(sitting, e.TakenBack(last.faces, ""))
    return advance_all(before, roll(before, last.faces)).game == sitting.game


def resume(sitting: Sitting, played: list[e.Event]) -> list[e.Event]:
    """After a play that was taken back is made again, the cube and the roll that followed it."""
    kept = sitting.game and sitting.game.kept
    if not kept or any(isinstance(event, e.GameEnded) for event in played):
        return []
    sitting = advance_all(sitting, played)
    turned = cube.turn_to(sitting, kept.cube)
    return [*turned, *roll(advance_all(sitting, turned), kept.faces)]


def _last_roll(sitting: Sitting) -> LastRoll:
    if sitting.last_roll is None or sitting.last_roll.faces is None:
        raise Refused("There is no roll to go back to.")
    return sitting.last_roll
